#pragma once

#include <cmath>

#include "geometry/distance.h"

namespace ninecell::detail {

/// A segment, prepared for measuring to points. It takes no root and no quotient, so it is exact on
/// a lattice of small whole numbers.
template <int D, class T>
struct Segment {
  Point<D, T> a;
  Point<D, T> b;
  Point<D, T> way;  ///< From `a` to `b`, scaled so that no product overflows.
  T way_square;
  T end;  ///< The product of `way` and the whole segment.

  Segment(const Point<D, T>& from, const Point<D, T>& to)
      : a(from), b(to), way(offset_of(to, from)) {
    const int exponent = unit_exponent(way);
    for (int axis = 0; axis < D; ++axis) way[axis] = std::ldexp(way[axis], exponent);
    way_square = dot(way, way);
    end = dot(offset_of(b, a), way);
  }

  /// `limit` is on the squared distance.
  [[nodiscard]] bool is_near(const Point<D, T>& point, T limit) const {
    const Point<D, T> from_a = offset_of(point, a);
    const Point<D, T> from_b = offset_of(point, b);
    const T along = dot(from_a, way);
    return dot(from_a, from_a) <= limit || dot(from_b, from_b) <= limit ||
           (along > 0 && along < end && squared_cross(from_a, way) <= limit * way_square);
  }
};

}  // namespace ninecell::detail
