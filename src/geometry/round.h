#pragma once

// Circles and spheres as items. A structure holds the box around each, which the kernels test as
// they test any box. What passes then takes an exact test of its own.

#include <algorithm>
#include <cmath>

#include "geometry/checks.h"
#include "geometry/distance.h"
#include "ninecell/item.h"

namespace ninecell::detail {

template <int D, class T>
NINECELL_INLINE bool is_bare_point(const Item<D, T>& item) {
  return is_point(item.box) && item.radius == 0;
}

/// The distance between two items, from that between their boxes and the sum of their radii.
template <class T>
inline T less_radii(T distance, T radii) {
  const T rest = distance - radii;
  return rest >= kUnderflowingGap<T> || radii == 0 ? rest : 0;
}

template <int D, class T>
inline T distance_between(const Item<D, T>& a, const Item<D, T>& b) {
  return less_radii(std::sqrt(squared_distance(a.box, b.box)), a.radius + b.radius);
}

template <int D, class T>
inline T distance_between(const Box<D, T>& box, const Sphere<D, T>& sphere) {
  return less_radii(std::sqrt(squared_distance(box, box_at(sphere.center))), sphere.radius);
}

/// What a box query asks.
template <int D, class T>
inline bool touches(const Box<D, T>& box, const Item<D, T>& item) {
  if (item.radius == 0) return overlaps(box, item.box);
  return distance_between(box, Sphere<D, T>{item.box.min, item.radius}) == 0;
}

/// The box around an item. For a round one it is wider by more than the rounding of any exact test,
/// so far as that depends on the item.
template <int D, class T>
NINECELL_INLINE Box<D, T> hull_of(const Item<D, T>& item) {
  if (item.radius == 0) [[likely]]
    return item.box;
  T magnitude = item.radius;
  for (int axis = 0; axis < D; ++axis)
    magnitude += std::max(-item.box.min[axis], item.box.max[axis]);
  return inflate(item.box, item.radius + 2 * slack(magnitude) + 2 * kUnderflowingGap<T>);
}

template <int D, class T>
NINECELL_INLINE Status check_shape(const Item<D, T>& item) {
  const Status status = check_box(item.box);
  if (item.radius == 0 || !status) [[likely]]
    return status;
  if (!(item.radius > 0)) return check_radius(item.radius);
  if (!is_point(item.box)) return invalid("a box has a radius; only a point can");
  return check_box(hull_of(item));
}

}  // namespace ninecell::detail
