#pragma once

#include <cmath>

#include "base/errors.h"
#include "geometry/box_math.h"

namespace ninecell::detail {

template <class T>
inline bool in_range(T coordinate) {
  return std::abs(coordinate) <= kMaxCoordinate<T>;
}

template <class T>
inline Status check_coordinate(T coordinate) {
  if (in_range(coordinate)) [[likely]]
    return {};
  if (!std::isfinite(coordinate)) return invalid("a coordinate is NaN or infinite");
  return out_of_range(sizeof(T) == 4 ? "a coordinate is beyond 1e18, the limit for float"
                                     : "a coordinate is beyond 1e150, the limit for double");
}

template <class T>
inline Status check_radius(T radius) {
  return radius >= 0 ? Status() : invalid("a radius or distance is negative or NaN");
}

/// For a radius or extent that must be finite.
template <class T>
inline Status check_size(T size) {
  return size >= 0 ? check_coordinate(size) : invalid("a radius or extent is negative or NaN");
}

template <int D, class T>
inline Status check_point(const Point<D, T>& point) {
  for (int axis = 0; axis < D; ++axis) {
    if (!in_range(point[axis])) [[unlikely]]
      return check_coordinate(point[axis]);
  }
  return {};
}

inline constexpr Status kInsideOut = invalid("a box has a minimum greater than its maximum");

/// For an item, or anything else that must be finite.
template <int D, class T>
NINECELL_NOINLINE Status fault_of(const Box<D, T>& box) {
  if (Status status = check_point(box.min); !status) return status;
  if (Status status = check_point(box.max); !status) return status;
  return kInsideOut;
}

template <int D, class T>
NINECELL_INLINE Status check_box(const Box<D, T>& box) {
  if (contains(all_valid_space<D, T>(), box) && overlaps(box, box)) [[likely]]
    return {};
  return fault_of(box);
}

template <int D, class T>
inline Status check_direction(const Point<D, T>& direction) {
  return direction == Point<D, T>{} ? invalid("a direction is zero") : check_point(direction);
}

}  // namespace ninecell::detail
