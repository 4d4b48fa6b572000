#pragma once

#include <array>
#include <cmath>
#include <span>

#include "geometry/checks.h"
#include "ninecell/sight.h"
#include "shapes/frustum_bounds.h"
#include "shapes/polytope.h"

namespace ninecell::detail {

template <int D, class T>
class FrustumTest {
 public:
  static constexpr bool kJudgesNodes = true;

  explicit FrustumTest(const Frustum<D, T>& frustum) {
    for (const Plane<D, T>& plane : frustum.planes) {
      if (plane.normal != Point<D, T>{} || plane.offset < 0) planes_[count_++] = plane;
    }
  }

  /// Without those that admit everything.
  [[nodiscard]] std::span<const Plane<D, T>> planes() const { return {planes_.data(), count_}; }

  /// A box off a corner may pass, however far from the frustum it ends.
  [[nodiscard]] Box<D, T> bounds() const { return everywhere<D, T>(); }
  [[nodiscard]] Box<D, T> centers(const Box<D, T>& extent, const Point<D, T>& half_extent) const {
    return FrustumBounds<D, T>(planes(), extent)(half_extent);
  }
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
  [[nodiscard]] bool touches(const Sphere<D, T>& item) const {
    return Polytope<D>(planes(), item.center).comes_within(item.radius);
  }

 private:
  std::array<Plane<D, T>, 6> planes_;
  std::size_t count_ = 0;
};

template <int D, class T>
Status check_query(const Frustum<D, T>& frustum) {
  for (const Plane<D, T>& plane : frustum.planes) {
    if (Status status = check_point(plane.normal); !status) return status;
    if (!std::isfinite(plane.offset)) return invalid("a plane's offset is NaN or infinite");
  }
  return {};
}

template <int D, class T>
FrustumTest<D, T> test_for(const Frustum<D, T>& frustum, bool /*boxes*/) {
  return FrustumTest<D, T>(frustum);
}

template <int D, class T>
Point<D, T> place_of(const Frustum<D, T>& /*frustum*/) {
  return {};
}

}  // namespace ninecell::detail

#ifdef NINECELL_TARGET
#include "simd/lanes.h"
HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T, bool kBoxes, class Lanes>
HWY_INLINE Bits passes(const FrustumTest<D, T>& test, const LaneBoxes<D, T, kBoxes, Lanes>& items) {
  const Lanes lanes;
  auto least = hn::Zero(lanes);
  for (const Plane<D, T>& plane : test.planes()) {
    auto side = hn::Zero(lanes);
    for (int axis = 0; axis < D; ++axis) {
      const auto normal = hn::Set(lanes, plane.normal[axis]);
      auto furthest = items.min[axis];
      if constexpr (kBoxes) furthest = hn::IfNegativeThenElse(normal, furthest, items.max[axis]);
      side = axis == 0 ? hn::Mul(normal, furthest) : hn::Add(side, hn::Mul(normal, furthest));
    }
    least = hn::Min(least, hn::Add(side, hn::Set(lanes, plane.offset)));
  }
  return bits_of(lanes, hn::Ge(least, hn::Zero(lanes)));
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
