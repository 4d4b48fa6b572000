#pragma once

#include <cmath>

#include "base/errors.h"
#include "geometry/box_math.h"
#include "ninecell/ray.h"
#include "ninecell/sight.h"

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
inline Status check_box(const Box<D, T>& box) {
  if (contains({splat<D>(-kMaxCoordinate<T>), splat<D>(kMaxCoordinate<T>)}, box) &&
      overlaps(box, box)) [[likely]] {
    return {};
  }
  if (Status status = check_point(box.min); !status) return status;
  if (Status status = check_point(box.max); !status) return status;
  return kInsideOut;
}

template <int D, class T>
inline Status check_direction(const Point<D, T>& direction) {
  return direction == Point<D, T>{} ? invalid("a direction is zero") : check_point(direction);
}

template <int D, class T>
inline Status check_query(const Box<D, T>& box) {
  if (overlaps(box, box)) [[likely]]
    return {};
  for (int axis = 0; axis < D; ++axis) {
    if (std::isnan(box.min[axis]) || std::isnan(box.max[axis]))
      return invalid("a coordinate is NaN");
  }
  return kInsideOut;
}

template <int D, class T>
inline Status check_query(const Sphere<D, T>& sphere) {
  if (Status status = check_point(sphere.center); !status) return status;
  return check_radius(sphere.radius);
}

template <int D, class T>
Status check_query(const Frustum<D, T>& frustum) {
  for (const Plane<D, T>& plane : frustum.planes) {
    if (Status status = check_point(plane.normal); !status) return status;
    if (!std::isfinite(plane.offset)) return invalid("a plane's offset is NaN or infinite");
  }
  return {};
}

template <int D, class T>
Status check_query(const Cone<D, T>& cone) {
  if (Status status = check_query(Sphere<D, T>{cone.apex, cone.range}); !status) return status;
  if (cone.half_angle_degrees >= 0 && cone.half_angle_degrees <= 180) {
    return check_direction(cone.direction);
  }
  return invalid("a cone's half-angle is not between 0 and 180 degrees");
}

template <int D, class T>
Status check_query(const Sweep<D, T>& sweep) {
  if (Status status = check_box(sweep.start); !status) return status;
  if (Status status = check_radius(sweep.radius); !status) return status;
  if (sweep.max_t >= 0) return check_direction(sweep.direction);
  return invalid("a ray's length is negative or NaN");
}

}  // namespace ninecell::detail
