#pragma once

// Geometry in long double, by other methods than the library's. All of it is in 3D, where a 2D
// shape lies at z = 0. `slack` makes a shape larger by that much, or smaller if it is negative.

#include <array>
#include <vector>

#include "ninecell/item.h"

namespace ninecell::test::wide {

using Real = long double;
using Vector = std::array<Real, 3>;

/// More than the rounding here, and less than any gap on a small lattice.
inline constexpr Real kTiny = 1e-16L;
inline constexpr Real kNever = kInfinity<Real>;

/// What lies within `radius` of a box.
struct Solid {
  Vector min{};
  Vector max{};
  Real radius = 0;
};

struct TurnedBox {
  Vector center{};
  Vector half_extents{};
  std::array<Vector, 3> axes{};
};

using Outlines = std::vector<std::vector<Vector>>;

template <int D, class T>
Vector of(const Point<D, T>& point) {
  return {point.x, point.y, D == 3 ? point[D - 1] : 0};
}

template <int D, class T>
Solid of(const Item<D, T>& item) {
  return {of(item.box.min), of(item.box.max), item.radius};
}

/// `a + scale * b`.
Vector plus(const Vector& a, Real scale, const Vector& b);
Real dot(const Vector& a, const Vector& b);
Real norm(const Vector& a);
/// Where the rotation with this quaternion takes the three axes.
std::array<Vector, 3> axes_of(const Vector& imaginary, Real real);

Real nearest_distance(const Vector& point, const Solid& item);
Real farthest_distance(const Vector& point, const Solid& item);
Real segment_distance(const Vector& a, const Vector& b, const Solid& item);
bool touches(const TurnedBox& box, const Solid& item, Real slack);
/// From a polygon to an item, which is 0 or less if they touch.
Real polygon_distance(const Outlines& outlines, const Solid& item);
/// From a cone at the origin to a point.
Real cone_distance(const Vector& direction, Real degrees, Real range, const Vector& point);

/// All the offsets of `mover` at which it touches `item`.
Solid obstacle(const Solid& mover, const Solid& item);
/// The distance to the surface of a solid in the first `dimensions` axes, negative inside it.
Real signed_distance(const Vector& point, const Solid& solid, int dimensions);
/// The least t up to `max_t` at which `t * direction` is in the solid.
Real entry_time(const Vector& direction, Real max_t, const Solid& solid, int dimensions,
                Real slack);

/// The item, moved by whole periods in each way that brings it near to `center`.
std::vector<Solid> images(const Solid& item, const Vector& period, const Vector& center,
                          Real reach);

}  // namespace ninecell::test::wide
