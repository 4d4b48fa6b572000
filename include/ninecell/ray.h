#pragma once

#include "ninecell/geometry.h"

namespace ninecell {

/// The points `origin + t * direction` for t in [0, max_t]. t is a distance if the direction is
/// a unit vector. With a zero direction it finds what holds the origin, at t = 0.
template <int D, class T>
struct Ray {
  Point<D, T> origin;
  Point<D, T> direction;
  T max_t = kInfinity<T>;
};

/// A point, sphere or box that travels `t * direction` for t in [0, max_t].
template <int D, class T>
struct Sweep {
  Box<D, T> start;
  T radius = 0;  ///< How far the shape reaches beyond `start`.
  Point<D, T> direction;
  T max_t = kInfinity<T>;

  constexpr Sweep() = default;
  constexpr Sweep(const Ray<D, T>& ray)
      : start(ray.origin, ray.origin), direction(ray.direction), max_t(ray.max_t) {}
  constexpr Sweep(const Sphere<D, T>& sphere, const Point<D, T>& along, T until = kInfinity<T>)
      : start(sphere.center, sphere.center),
        radius(sphere.radius),
        direction(along),
        max_t(until) {}
  constexpr Sweep(const Box<D, T>& box, const Point<D, T>& along, T until = kInfinity<T>)
      : start(box), direction(along), max_t(until) {}
};

using Ray2f = Ray<2, float>;
using Ray3f = Ray<3, float>;
using Ray2d = Ray<2, double>;
using Ray3d = Ray<3, double>;
using Sweep2f = Sweep<2, float>;
using Sweep3f = Sweep<3, float>;
using Sweep2d = Sweep<2, double>;
using Sweep3d = Sweep<3, double>;

}  // namespace ninecell
