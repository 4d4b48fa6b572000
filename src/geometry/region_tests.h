#pragma once

// Each query shape, prepared for testing. A test answers two conservative questions, which is all
// that a structure needs: `bounds()`, and `may_touch` for a box around some items. Its exact form
// is in kernels/lane_tests.h.

#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "geometry/distance.h"
#include "ninecell/sight.h"

namespace ninecell::detail {

template <int D, class T>
struct BoxTest {
  Box<D, T> box;

  [[nodiscard]] Box<D, T> bounds() const { return box; }
  [[nodiscard]] bool may_touch(const Box<D, T>& items) const { return overlaps(box, items); }
};

/// Within a distance of a point or a box.
template <int D, class T>
struct NearTest {
  Box<D, T> core;
  T reach;
  T limit;

  NearTest(const Box<D, T>& from, T radius)
      : core(from), reach(reach_of(radius)), limit(squared_limit(radius)) {}

  [[nodiscard]] Box<D, T> bounds() const { return inflate(core, reach); }
  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    return squared_distance(items, core) <= limit;
  }
};

template <int D, class T>
class FrustumTest {
 public:
  explicit FrustumTest(const Frustum<D, T>& frustum) {
    for (const Plane<D, T>& plane : frustum.planes) {
      if (plane.normal != Point<D, T>{} || plane.offset < 0) planes_[count_++] = plane;
    }
  }

  /// Without those that admit everything.
  [[nodiscard]] std::span<const Plane<D, T>> planes() const { return {planes_.data(), count_}; }

  /// See `FrustumBounds` for something tighter.
  [[nodiscard]] Box<D, T> bounds() const { return everywhere<D, T>(); }
  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    for (const Plane<D, T>& plane : planes()) {
      T side = 0;
      for (int axis = 0; axis < D; ++axis) {
        const T normal = plane.normal[axis];
        side += std::max(normal * items.min[axis], normal * items.max[axis]);
      }
      if (side + plane.offset < 0) return false;
    }
    return true;
  }

 private:
  std::array<Plane<D, T>, 6> planes_;
  std::size_t count_ = 0;
};

/// The power of two that brings the longest component of `direction` into [0.5, 1). Scaling by it
/// is exact, and keeps products from overflowing.
template <int D, class T>
int unit_exponent(const Point<D, T>& direction) {
  T longest = 0;
  for (int axis = 0; axis < D; ++axis) longest = std::max(longest, std::abs(direction[axis]));
  return -std::ilogb(longest) - 1;
}

/// A point is inside if `sine * along >= cosine * across`, where those are the dot and cross
/// products of its offset with the direction. Unlike a test of the cosine alone, this is exact on
/// the boundary at multiples of 45°, and stays accurate near 0° and 180°.
template <int D, class T>
struct ConeTest {
  NearTest<D, T> range;
  Point<D, T> direction;
  T length = 0;
  T sine;
  T cosine;
  /// How far the sphere around an item reaches from the middle of a box that holds it, in diagonals
  /// of that box: half for a point, and up to √2 times that for a box.
  T bulge;

  ConeTest(const Cone<D, T>& cone, bool boxes)
      : range(box_at(cone.apex), cone.range),
        sine(sine_of(cone.half_angle_degrees)),
        cosine(sine_of(90.0 - cone.half_angle_degrees)),
        bulge(static_cast<T>(boxes ? 0.75 : 0.51)) {
    const int exponent = unit_exponent(cone.direction);
    for (int axis = 0; axis < D; ++axis) {
      direction[axis] = std::ldexp(cone.direction[axis], exponent);
      length += direction[axis] * direction[axis];
    }
    length = std::sqrt(length);
  }

  [[nodiscard]] Box<D, T> bounds() const { return range.bounds(); }

  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    if (!range.may_touch(items)) return false;
    Point<3, T> offset;
    Point<3, T> heading;
    T magnitude = 0;
    for (int axis = 0; axis < D; ++axis) {
      const T middle = midpoint(items.min[axis], items.max[axis]);
      offset[axis] = middle - range.core.min[axis];
      heading[axis] = direction[axis];
      magnitude += std::abs(offset[axis]) + std::abs(middle);
    }
    const T diagonal = std::sqrt(squared_distance(box_at(items.min), box_at(items.max)));
    const T margin = -length * (diagonal * bulge + 4 * (slack(magnitude) + reach_of(T{0})));
    const T along = offset.x * heading.x + offset.y * heading.y + offset.z * heading.z;
    const Point<3, T> cross{offset.y * heading.z - offset.z * heading.y,
                            offset.z * heading.x - offset.x * heading.z,
                            offset.x * heading.y - offset.y * heading.x};
    const T across = std::sqrt(cross.x * cross.x + cross.y * cross.y + cross.z * cross.z);
    return sine * along - cosine * across >= margin && (cosine <= 0 || along >= margin);
  }

 private:
  static T sine_of(double degrees) {
    return static_cast<T>(std::sin(std::min(degrees, 180 - degrees) * (std::numbers::pi / 180)));
  }
};

// `boxes` says whether any item is more than a point.

template <int D, class T>
BoxTest<D, T> test_for(const Box<D, T>& box, bool /*boxes*/) {
  return {box};
}

template <int D, class T>
NearTest<D, T> test_for(const Sphere<D, T>& sphere, bool /*boxes*/) {
  return {box_at(sphere.center), sphere.radius};
}

template <int D, class T>
FrustumTest<D, T> test_for(const Frustum<D, T>& frustum, bool /*boxes*/) {
  return FrustumTest<D, T>(frustum);
}

template <int D, class T>
ConeTest<D, T> test_for(const Cone<D, T>& cone, bool boxes) {
  return {cone, boxes};
}

}  // namespace ninecell::detail
