#pragma once

#include <algorithm>
#include <span>

#include "index/editor.h"
#include "world/periodic/torus.h"

namespace ninecell::detail {

/// Copies the input of a bulk update into the period. A copy lasts until the next call.
template <int D, class T>
class InputWrapper {
 public:
  template <class Input>
  struct Wrapped {
    Input input;
    T overhang = 0;  ///< The most that a box sticks out of the period.
  };
  using WrappedShapes = Wrapped<Shapes<D, T>>;
  using WrappedChanges = Wrapped<std::span<const Change<D, T>>>;

  InputWrapper(const Torus<D, T>& torus, Allocator* allocator)
      : torus_(torus), corners_(allocator), changes_(allocator) {}

  Status wrap(const Shapes<D, T>& shapes, const BulkOptions& options, WrappedShapes& wrapped) {
    if (const Status status = check_lengths(shapes, options); !status) return status;
    const std::size_t count = shapes.size();
    wrapped = {shapes};
    if (count > kMaxIdLimit) return {};  // The inner index refuses so many at once.

    corners_.clear();
    if (!corners_.resize(shapes.are_boxes() ? 2 * count : count)) return kOutOfMemory;
    Point<D, T>* const mins = corners_.data();
    const Torus<D, T> torus = torus_;
    if (!shapes.are_boxes()) {
      for (std::size_t row = 0; row < count; ++row) mins[row] = torus.wrap(shapes.min()[row]);
      wrapped.input = corners_;
    } else {
      for (std::size_t row = 0; row < count; ++row) {
        const Box<D, T> box = torus.wrap(shapes[row]);
        mins[row] = box.min;
        mins[count + row] = box.max;
      }
      wrapped.input = {{mins, count}, {mins + count, count}};
    }
    wrapped.input = wrapped.input.with_radii(shapes.radii());
    if (!shapes.are_boxes() && shapes.radii().empty()) return {};
    for (std::size_t row = 0; row < count; ++row) {
      const T overhang = torus.overhang({.box = wrapped.input[row], .radius = shapes.radius(row)});
      wrapped.overhang = std::max(wrapped.overhang, overhang);
    }
    return {};
  }

  Status wrap(std::span<const Change<D, T>> changes, WrappedChanges& wrapped) {
    changes_.clear();
    if (!changes_.append(changes)) return kOutOfMemory;
    wrapped = {changes_};
    for (Change<D, T>& change : changes_) {
      if (change.action == Action::kRemove) continue;
      change.item.box = torus_.wrap(change.item.box);
      wrapped.overhang = std::max(wrapped.overhang, torus_.overhang(change.item));
    }
    return {};
  }

  [[nodiscard]] std::size_t bytes() const {
    return corners_.capacity() * sizeof(Point<D, T>) + changes_.capacity() * sizeof(Change<D, T>);
  }

 private:
  Torus<D, T> torus_;
  Buffer<Point<D, T>> corners_;
  Buffer<Change<D, T>> changes_;
};

}  // namespace ninecell::detail
