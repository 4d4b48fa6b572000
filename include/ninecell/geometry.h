#pragma once

#include <limits>
#include <type_traits>

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

/// The largest magnitude a coordinate may have. Below it, no squared distance overflows.
template <class T>
inline constexpr T kMaxCoordinate = static_cast<T>(std::is_same_v<T, float> ? 1e18 : 1e150);

template <class T>
inline constexpr T kInfinity = std::numeric_limits<T>::infinity();

/// A position or a direction. `D` is 2 or 3, and `T` is `float` or `double`.
template <int D, class T>
struct Point;

template <class T>
struct Point<2, T> {
  T x = 0;
  T y = 0;

  constexpr T& operator[](int axis) { return axis == 0 ? x : y; }
  constexpr const T& operator[](int axis) const { return axis == 0 ? x : y; }
  friend constexpr bool operator==(const Point&, const Point&) = default;
};

template <class T>
struct Point<3, T> {
  T x = 0;
  T y = 0;
  T z = 0;

  constexpr T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr const T& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  friend constexpr bool operator==(const Point&, const Point&) = default;
};

/// A closed, axis-aligned box. It may be flat, and a point is the box with `min == max`.
template <int D, class T>
struct Box {
  Point<D, T> min;
  Point<D, T> max;

  constexpr Box() = default;
  constexpr Box(const Point<D, T>& low, const Point<D, T>& high) : min(low), max(high) {}
  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// A closed disc or ball. The radius may be 0 or infinite.
template <int D, class T>
struct Sphere {
  Point<D, T> center;
  T radius = 0;
};

using Point2f = Point<2, float>;
using Point3f = Point<3, float>;
using Point2d = Point<2, double>;
using Point3d = Point<3, double>;
using Box2f = Box<2, float>;
using Box3f = Box<3, float>;
using Box2d = Box<2, double>;
using Box3d = Box<3, double>;
using Sphere2f = Sphere<2, float>;
using Sphere3f = Sphere<3, float>;
using Sphere2d = Sphere<2, double>;
using Sphere3d = Sphere<3, double>;

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
