#pragma once

#include "geometry/round.h"

namespace ninecell::detail {

/// Within a distance of a point or a box.
template <int D, class T>
struct NearTest {
  static constexpr bool kJudgesNodes = true;
  static constexpr bool kTestsDistance = true;

  Box<D, T> core;
  T margin;
  T limit;  ///< On the squared distance.

  NearTest(const Box<D, T>& from, T radius)
      : core(from), margin(margin_for(radius)), limit(squared_limit(radius)) {}

  [[nodiscard]] Box<D, T> bounds() const { return inflate(core, margin); }
  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    return squared_distance(items, core) <= limit;
  }
  /// Turning a box inside out gives the distance to its far corner.
  [[nodiscard]] bool encloses(const Box<D, T>& items) const {
    return squared_distance(Box<D, T>(items.max, items.min), core) <= limit;
  }
};

/// A `NearTest` around a point, which takes half the steps.
template <int D, class T>
struct SphereTest : NearTest<D, T> {
  explicit SphereTest(const Sphere<D, T>& sphere)
      : NearTest<D, T>(box_at(sphere.center), sphere.radius) {}
};

template <int D, class T>
inline Status check_query(const Sphere<D, T>& sphere) {
  if (Status status = check_point(sphere.center); !status) return status;
  return check_radius(sphere.radius);
}

template <int D, class T>
SphereTest<D, T> test_for(const Sphere<D, T>& sphere, bool /*boxes*/) {
  return SphereTest<D, T>(sphere);
}

template <int D, class T>
Point<D, T> place_of(const Sphere<D, T>& sphere) {
  return sphere.center;
}

}  // namespace ninecell::detail

#ifdef NINECELL_TARGET
#include "simd/lanes.h"
HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T, class Boxes>
HWY_INLINE auto squares_between(const NearTest<D, T>& /*test*/, const Boxes& a, const Boxes& b) {
  return squared_distances(a, b);
}

template <int D, class T, bool kBoxes, class Lanes>
HWY_INLINE Bits passes(const NearTest<D, T>& test, const LaneBoxes<D, T, kBoxes, Lanes>& items) {
  const auto squares = squared_distances(items, LaneBoxes<D, T, true, Lanes>::repeat(test.core));
  return bits_of(Lanes(), hn::Le(squares, hn::Set(Lanes(), test.limit)));
}

template <int D, class T, bool kBoxes, class Lanes>
HWY_INLINE Bits passes(const SphereTest<D, T>& test, const LaneBoxes<D, T, kBoxes, Lanes>& items) {
  const auto squares = squared_distances(items, LaneBoxes<D, T, false, Lanes>::repeat(test.core));
  return bits_of(Lanes(), hn::Le(squares, hn::Set(Lanes(), test.limit)));
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
