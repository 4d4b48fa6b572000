#pragma once

#include <cstdint>
#include <span>
#include <type_traits>

#include "ninecell/geometry.h"

namespace ninecell {

/// What lies within `radius` of the segment from `a` to `b`, which may have no length.
template <int D, class T>
struct Capsule {
  Point<D, T> a;
  Point<D, T> b;
  T radius = 0;
};

/// A rotation in 3D. It need not have unit length.
template <class T>
struct Quaternion {
  T x = 0;
  T y = 0;
  T z = 0;
  T w = 1;
};

/// A box that is turned about its centre.
template <int D, class T>
struct OrientedBox {
  Point<D, T> center;
  Point<D, T> half_extents;
  /// In 2D, the degrees by which x turns towards y.
  std::conditional_t<D == 2, T, Quaternion<T>> rotation{};
};

/// What lies at a distance from `inner` to `outer` of the centre. `outer` may be infinite.
template <int D, class T>
struct Ring {
  Point<D, T> center;
  T inner = 0;
  T outer = 0;
};

/// A borrowed polygon in 2D, which may be concave, have holes, or have several parts. A point is
/// inside if it is on an edge, or if a ray from it crosses an odd number of edges.
template <class T>
struct Polygon {
  /// Of one outline after another, each of three or more. The last of each joins its first.
  std::span<const Point<2, T>> vertices;
  /// Past the last vertex of each outline. Empty if there is just one.
  std::span<const std::uint32_t> ends{};
};

using Capsule2f = Capsule<2, float>;
using Capsule3f = Capsule<3, float>;
using Capsule2d = Capsule<2, double>;
using Capsule3d = Capsule<3, double>;
using OrientedBox2f = OrientedBox<2, float>;
using OrientedBox3f = OrientedBox<3, float>;
using OrientedBox2d = OrientedBox<2, double>;
using OrientedBox3d = OrientedBox<3, double>;
using Ring2f = Ring<2, float>;
using Ring3f = Ring<3, float>;
using Ring2d = Ring<2, double>;
using Ring3d = Ring<3, double>;
using Polygon2f = Polygon<float>;
using Polygon2d = Polygon<double>;

}  // namespace ninecell
