#pragma once

#include <cmath>

#include "ninecell/shapes.h"
#include "shapes/sphere.h"

namespace ninecell::detail {

/// An item's nearest point is within the outer radius, and its farthest is not within the inner.
template <int D, class T>
struct RingTest {
  static constexpr bool kJudgesNodes = true;
  static constexpr bool kTestsDistance = true;

  Ring<D, T> ring;
  SphereTest<D, T> outer;
  T hollow;  ///< The greatest square whose root is below the inner radius.

  explicit RingTest(const Ring<D, T>& from)
      : ring(from),
        outer({from.center, from.outer}),
        hollow(from.inner > 0 ? squared_limit(std::nextafter(from.inner, T{0})) : -1) {}

  [[nodiscard]] Box<D, T> bounds() const { return outer.bounds(); }
  /// Turning a box inside out gives the distance to its far corner.
  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    return outer.may_touch(items) &&
           squared_distance(Box<D, T>(items.max, items.min), outer.core) > hollow;
  }
  [[nodiscard]] bool encloses(const Box<D, T>& items) const {
    return outer.encloses(items) && squared_distance(items, outer.core) > hollow;
  }
  [[nodiscard]] bool touches(const Sphere<D, T>& item) const {
    const T to_center = std::sqrt(squared_distance(outer.core, box_at(item.center)));
    return less_radii(to_center, item.radius) <= ring.outer &&
           to_center + item.radius >= ring.inner;
  }
};

template <int D, class T>
Status check_query(const Ring<D, T>& ring) {
  if (Status status = check_query(Sphere<D, T>{ring.center, ring.inner}); !status) return status;
  if (Status status = check_radius(ring.outer); !status) return status;
  return ring.inner <= ring.outer ? Status() : invalid("a ring's inner radius exceeds its outer");
}

template <int D, class T>
RingTest<D, T> test_for(const Ring<D, T>& ring, bool /*boxes*/) {
  return RingTest<D, T>(ring);
}

template <int D, class T>
Point<D, T> place_of(const Ring<D, T>& ring) {
  return ring.center;
}

template <int D, class T>
Ring<D, T> shifted(const Ring<D, T>& ring, const Point<D, T>& by) {
  return {shifted(ring.center, by), ring.inner, ring.outer};
}

}  // namespace ninecell::detail

#ifdef NINECELL_TARGET
#include "simd/lanes.h"
HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T, bool kBoxes, class Lanes>
HWY_INLINE Bits passes(const RingTest<D, T>& test, const LaneBoxes<D, T, kBoxes, Lanes>& items) {
  LaneBoxes<D, T, kBoxes, Lanes> inside_out;
  for (int axis = 0; axis < D; ++axis) {
    inside_out.min[axis] = items.max[axis];
    inside_out.max[axis] = items.min[axis];
  }
  const auto farthest =
      squared_distances(inside_out, LaneBoxes<D, T, kBoxes, Lanes>::repeat(test.outer.core));
  return passes(test.outer, items) &
         bits_of(Lanes(), hn::Gt(farthest, hn::Set(Lanes(), test.hollow)));
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
