#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "base/hints.h"
#include "geometry/distance.h"
#include "index/index_access.h"
#include "ninecell/index.h"

namespace ninecell::detail {

/// Measures to items by id. If it will be asked about most of them, it first copies them into a
/// table, which spares two virtual calls and several cache lines for each question.
template <int D, class T>
class ItemLookup {
 public:
  explicit ItemLookup(Allocator* allocator)
      : corners_(allocator), far_corners_(allocator), masks_(allocator) {}

  /// Must be called again after the index changes. Ids from `table_size` up are looked up in the
  /// index. False if memory ran out.
  [[nodiscard]] bool open(const Index<D, T>& index, std::size_t table_size) {
    index_ = &index;
    is_plain_ = composition_of(index) == Composition::kSingle;
    has_boxes_ = false;
    if (!corners_.resize(table_size) || !masks_.resize(table_size)) return false;
    if (table_size == 0) return true;

    Point<D, T> nowhere;
    nowhere.x = std::numeric_limits<T>::quiet_NaN();
    std::ranges::fill(corners_, nowhere);
    std::ranges::fill(masks_, 0);
    index.for_each([this](const Item<D, T>& item) {
      if (item.id >= corners_.size()) return true;
      corners_[item.id] = item.box.min;
      masks_[item.id] = item.mask;
      if (!is_point(item.box)) has_boxes_ = true;
      return true;
    });
    if (!has_boxes_) return true;

    if (!far_corners_.resize(table_size)) return false;
    std::ranges::fill(far_corners_, Point<D, T>{});
    index.for_each([this](const Item<D, T>& item) {
      if (item.id < far_corners_.size()) far_corners_[item.id] = item.box.max;
      return true;
    });
    return true;
  }

  struct Entry {
    Box<D, T> box;
    Mask mask = 0;  ///< 0 if the id is absent.
  };

  [[nodiscard]] const Index<D, T>& index() const { return *index_; }

  [[nodiscard]] Entry operator[](Id id) const {
    if (id < corners_.size())
      return {{corners_[id], (has_boxes_ ? far_corners_ : corners_)[id]}, masks_[id]};
    const std::optional<Item<D, T>> item = index_->find(id);
    return item ? Entry{item->box, item->mask} : Entry{};
  }

  NINECELL_INLINE void prefetch(Id id) const {
    if (id < corners_.size()) NINECELL_PREFETCH(&corners_[id]);
  }

  [[nodiscard]] T distance(const Box<D, T>& a, const Box<D, T>& b) const {
    return is_plain_ ? std::sqrt(squared_distance(a, b)) : index_->distance(a, b);
  }

  /// Tests whether an id is present, admitted by a mask, and within a radius of some item.
  struct RangeTest {
    const ItemLookup* items;
    const Point<D, T>* points;  ///< Null unless all items are plain points in the table.
    Point<D, T> center;
    Id from;
    T radius;
    T limit;
    Mask mask;

    NINECELL_INLINE bool operator()(Id id) const {
      if (points == nullptr) [[unlikely]]
        return items->is_in_range(from, id, radius, mask);
      const bool is_close = square_between(points[id], center) <= limit;
      return mask == kAllMasks ? is_close : is_close & ((items->masks_[id] & mask) != 0);
    }
  };

  /// For ids below `id_end`.
  [[nodiscard]] NINECELL_INLINE RangeTest range_test(Id from, T radius, Mask mask,
                                                     std::size_t id_end) const {
    if (!is_plain_ || has_boxes_ || id_end > corners_.size())
      return {this, nullptr, {}, from, radius, 0, mask};
    return {this, corners_.data(), corners_[from], from, radius, squared_limit(radius), mask};
  }

 private:
  [[nodiscard]] bool is_in_range(Id from, Id id, T radius, Mask mask) const {
    const Entry item = (*this)[id];
    return (item.mask & mask) != 0 && distance((*this)[from].box, item.box) <= radius;
  }

  // Bit for bit what `squared_distance` gives for two points.
  static T square_between(const Point<D, T>& a, const Point<D, T>& b) {
    T sum = (a.x - b.x) * (a.x - b.x);
    for (int axis = 1; axis < D; ++axis) sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
    return sum;
  }

  const Index<D, T>* index_ = nullptr;
  Buffer<Point<D, T>> corners_;      // NaN for an absent id, which is thus never in range
  Buffer<Point<D, T>> far_corners_;  // only if there are boxes
  Buffer<Mask> masks_;
  bool is_plain_ = false;
  bool has_boxes_ = false;
};

}  // namespace ninecell::detail
