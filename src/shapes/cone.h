#pragma once

#include <cmath>

#include "geometry/angles.h"
#include "ninecell/sight.h"
#include "shapes/sphere.h"

namespace ninecell::detail {

/// A point is inside if `sine * along >= cosine * across`, where those are the dot and cross
/// products of its offset with the direction. Unlike a test of the cosine alone, this is exact on
/// the boundary at multiples of 45°, and stays accurate near 0° and 180°.
template <int D, class T>
struct ConeTest {
  static constexpr bool kTestsDistance = true;

  SphereTest<D, T> range;
  Point<D, T> direction;
  T length = 0;
  T radius;
  T sine;
  T cosine;
  /// How far the sphere around an item reaches from the middle of a box that holds it, in diagonals
  /// of that box: half for a point, and up to √2 times that for a box.
  T bulge;

  ConeTest(const Cone<D, T>& cone, bool boxes)
      : range({cone.apex, cone.range}),
        radius(cone.range),
        sine(static_cast<T>(sine_of(cone.half_angle_degrees))),
        cosine(static_cast<T>(cosine_of(cone.half_angle_degrees))),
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
    const T margin = -length * (diagonal * bulge + 4 * (slack(magnitude) + margin_for(T{0})));
    const T along = offset.x * heading.x + offset.y * heading.y + offset.z * heading.z;
    const Point<3, T> cross{offset.y * heading.z - offset.z * heading.y,
                            offset.z * heading.x - offset.x * heading.z,
                            offset.x * heading.y - offset.y * heading.x};
    const T across = std::sqrt(cross.x * cross.x + cross.y * cross.y + cross.z * cross.z);
    return sine * along - cosine * across >= margin && (cosine <= 0 || along >= margin);
  }

  /// Outside the angle, the nearest point of the cone is on its side.
  [[nodiscard]] bool touches(const Sphere<D, T>& item) const {
    const auto offset = offset_of<double>(item.center, range.core.min);
    const auto heading = offset_of<double>(direction, {});
    const double along = dot(offset, heading) / length;
    const double across = std::sqrt(squared_cross(offset, heading)) / length;
    const double outward = cosine * across - sine * along;
    if (outward <= 0 && (cosine <= 0 || along >= 0))
      return distance_between(range.core, item) <= radius;
    const double on_side = cosine * along + sine * across;
    const double past_end = on_side - std::clamp<double>(on_side, 0, radius);
    return outward * outward + past_end * past_end <= double{item.radius} * item.radius;
  }
};

template <int D, class T>
Status check_query(const Cone<D, T>& cone) {
  if (Status status = check_query(Sphere<D, T>{cone.apex, cone.range}); !status) return status;
  if (cone.half_angle_degrees >= 0 && cone.half_angle_degrees <= 180) {
    return check_direction(cone.direction);
  }
  return invalid("a cone's half-angle is not between 0 and 180 degrees");
}

template <int D, class T>
ConeTest<D, T> test_for(const Cone<D, T>& cone, bool boxes) {
  return {cone, boxes};
}

template <int D, class T>
Point<D, T> place_of(const Cone<D, T>& cone) {
  return cone.apex;
}

template <int D, class T>
Cone<D, T> shifted(Cone<D, T> cone, const Point<D, T>& by) {
  cone.apex = shifted(cone.apex, by);
  return cone;
}

}  // namespace ninecell::detail

#ifdef NINECELL_TARGET
#include "simd/lanes.h"
HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T, bool kBoxes>
HWY_INLINE Bits passes(const ConeTest<D, T>& test, const LaneBoxes<D, T, kBoxes>& items) {
  const Tag<T> lanes;
  const Vec<T> half = hn::Set(lanes, T{0.5});
  Vec<T> offset[D];
  Vec<T> direction[D];
  Vec<T> along = hn::Zero(lanes);
  Vec<T> diagonal = hn::Zero(lanes);
  for (int axis = 0; axis < D; ++axis) {
    const Vec<T> middle = hn::Mul(hn::Add(items.min[axis], items.max[axis]), half);
    const Vec<T> side = hn::Sub(items.max[axis], items.min[axis]);
    offset[axis] = hn::Sub(middle, hn::Set(lanes, test.range.core.min[axis]));
    direction[axis] = hn::Set(lanes, test.direction[axis]);
    along = hn::Add(along, hn::Mul(offset[axis], direction[axis]));
    diagonal = hn::Add(diagonal, hn::Mul(side, side));
  }
  Vec<T> across = hn::Zero(lanes);
  for (int axis = 0; axis < (D == 2 ? 1 : 3); ++axis) {
    const int next = (axis + 1) % D;
    const Vec<T> cross =
        hn::Sub(hn::Mul(offset[axis], direction[next]), hn::Mul(offset[next], direction[axis]));
    across = D == 2 ? hn::Abs(cross) : hn::Add(across, hn::Mul(cross, cross));
  }
  if constexpr (D == 3) across = hn::Sqrt(across);

  Vec<T> margin = hn::Zero(lanes);
  if constexpr (kBoxes) margin = hn::Mul(hn::Sqrt(diagonal), hn::Set(lanes, -test.length / 2));
  const Vec<T> depth = hn::Sub(hn::Mul(hn::Set(lanes, test.sine), along),
                               hn::Mul(hn::Set(lanes, test.cosine), across));
  const Vec<T> least = test.cosine > 0 ? hn::Min(depth, along) : depth;
  return bits_of(lanes, hn::Ge(least, margin)) & passes(test.range, items);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
