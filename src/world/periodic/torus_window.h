#pragma once

#include <array>
#include <cassert>

#include "ninecell/index.h"
#include "world/periodic/torus.h"

namespace ninecell::detail {

/// A query box in a periodic space, as the plain boxes that it amounts to. Each end is wrapped as
/// a point would be, so a point that was given exactly on an edge is still on it.
template <int D, class T>
class TorusWindow {
 public:
  /// `has_overhang` says whether any item sticks out of [0, period].
  TorusWindow(const Torus<D, T>& torus, const Box<D, T>& box, bool has_overhang) {
    for (int axis = 0; axis < D; ++axis) {
      const T length = torus.period(axis);
      const T width = box.max[axis] - box.min[axis];
      const T low = torus.wrap(box.min[axis], axis);
      const T high = torus.wrap(box.max[axis], axis);
      if (!torus.wraps(axis) || !(width >= 0)) {
        add(axis, box.min[axis], box.max[axis]);
      } else if (width >= length || (low <= high && high - low < width - length / 2)) {
        // The second test catches a box so nearly a period wide that its ends wrap to one place.
        add(axis, -kInfinity<T>, kInfinity<T>);
      } else if (low > high) {
        add(axis, low - length, high);
        add(axis, low, high + length);
      } else {
        add(axis, low, high);
        if (!has_overhang) continue;
        add(axis, low - length, high - length);
        add(axis, low + length, high + length);
      }
    }
  }

  [[nodiscard]] Box<D, T> first_piece() const { return piece({}); }

  /// Visits, once each, the items of `inner` that touch the box but not its first piece.
  Status visit_the_rest(const Index<D, T>& inner, const QueryOptions<D, T>& options,
                        Visitor<Id> visitor) const {
    Status status;
    bool goes_on = true;
    for_each_combination(counts_, [&](const Picks& picks) {
      if (picks == Picks{}) return true;
      const auto if_new = [&](Id id) {
        return first_touched(*inner.find(id)) != picks || (goes_on = visitor(id));
      };
      status = inner.query(piece(picks), if_new, options);
      return status.ok() && goes_on;
    });
    return status;
  }

 private:
  using Picks = std::array<int, D>;

  struct Interval {
    T low;
    T high;
  };

  void add(int axis, T low, T high) {
    assert(counts_[axis] < 3);
    intervals_[axis][counts_[axis]++] = {low, high};
  }

  [[nodiscard]] Box<D, T> piece(const Picks& picks) const {
    Box<D, T> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = intervals_[axis][picks[axis]].low;
      box.max[axis] = intervals_[axis][picks[axis]].high;
    }
    return box;
  }

  [[nodiscard]] Picks first_touched(const Item<D, T>& item) const {
    Picks first{};
    for_each_combination(counts_, [&](const Picks& picks) {
      first = picks;
      return !touches(piece(picks), item);
    });
    return first;
  }

  std::array<std::array<Interval, 3>, D> intervals_{};
  Picks counts_{};
};

}  // namespace ninecell::detail
