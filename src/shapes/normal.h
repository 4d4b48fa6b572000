#pragma once

// Which way an item faces where a sweep touches it.

#include <cmath>
#include <tuple>

#include "shapes/sweep.h"

namespace ninecell::detail {

/// From the item's box to the sweep's, once that has travelled for `t`. Zero if they touch.
template <int D, class T>
Point<D, double> gap_at(const Sweep<D, T>& sweep, const Box<D, T>& box, T t) {
  Point<D, double> gap;
  for (int axis = 0; axis < D; ++axis) {
    const double travel = double{t} * sweep.direction[axis];
    gap[axis] = std::max(double{sweep.start.min[axis]} - box.max[axis] + travel, 0.0) +
                std::min(double{sweep.start.max[axis]} - box.min[axis] + travel, 0.0);
  }
  return gap;
}

/// The face that a sweep enters a box by or, if it starts inside, is least deep behind. Of equal
/// faces it takes the one that it moves most away from, so that sliding past a corner is no hit.
template <int D, class T>
Point<D, double> face_at(const Sweep<D, T>& sweep, const Box<D, T>& box, T t) {
  Point<D, double> face;
  std::tuple best(-kInfinity<T>, -kInfinity<T>);
  for (int axis = 0; axis < D; ++axis) {
    for (const T side : {T{-1}, T{1}}) {
      const T away = side * sweep.direction[axis];
      const T gap =
          side > 0 ? sweep.start.min[axis] - box.max[axis] : box.min[axis] - sweep.start.max[axis];
      if (t > 0 && away >= 0) continue;
      const std::tuple rank(t > 0 ? gap / -away : gap, away);
      if (rank <= best) continue;
      best = rank;
      face = {};
      face[axis] = side;
    }
  }
  return face;
}

/// Points out of an item that a sweep hits at `t`. It has no particular length.
template <int D, class T>
Point<D, double> outward_at(const Sweep<D, T>& sweep, const Item<D, T>& item, T t) {
  const bool is_round = sweep.radius + item.radius > 0;
  Point<D, double> gap = is_round ? gap_at(sweep, item.box, t) : Point<D, double>{};
  if (gap == Point<D, double>{}) return face_at(sweep, item.box, t);
  const int exponent = unit_exponent(gap);
  for (int axis = 0; axis < D; ++axis) gap[axis] = std::ldexp(gap[axis], exponent);
  return gap;
}

template <int D, class T>
Point<D, T> normal_at(const Sweep<D, T>& sweep, const Item<D, T>& item, T t) {
  const Point<D, double> outward = outward_at(sweep, item, t);
  const double length = std::sqrt(dot(outward, outward));
  Point<D, T> normal;
  for (int axis = 0; axis < D; ++axis) normal[axis] = static_cast<T>(outward[axis] / length);
  return normal;
}

/// When a sweep hits an item within its length, if that counts; otherwise infinity.
template <int D, class T>
NINECELL_INLINE T counted_hit(const SweepTest<D, T>& test, const Item<D, T>& item,
                              bool skips_starting_overlaps) {
  const Sweep<D, T>& sweep = test.sweep;
  const T t = test.hit(item);
  const bool is_skipped =
      skips_starting_overlaps && t == 0 &&
      dot(outward_at(sweep, item, t), offset_of<double>(sweep.direction, {})) >= 0;
  return t > sweep.max_t || is_skipped ? kInfinity<T> : t;
}

}  // namespace ninecell::detail
