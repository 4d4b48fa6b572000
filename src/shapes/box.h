#pragma once

#include <cmath>

#include "geometry/round.h"

namespace ninecell::detail {

template <int D, class T>
struct BoxTest {
  static constexpr bool kJudgesNodes = true;

  Box<D, T> box;

  [[nodiscard]] Box<D, T> bounds() const { return box; }
  [[nodiscard]] bool may_touch(const Box<D, T>& items) const { return overlaps(box, items); }
  [[nodiscard]] bool encloses(const Box<D, T>& items) const { return contains(box, items); }
  [[nodiscard]] bool touches(const Sphere<D, T>& item) const {
    return distance_between(box, item) == 0;
  }
};

template <int D, class T>
inline Status check_query(const Box<D, T>& box) {
  if (overlaps(box, box)) [[likely]]
    return {};
  for (int axis = 0; axis < D; ++axis) {
    if (std::isnan(box.min[axis]) || std::isnan(box.max[axis]))
      return invalid("a coordinate is NaN");
  }
  return kInsideOut;
}

template <int D, class T>
BoxTest<D, T> test_for(const Box<D, T>& box, bool /*boxes*/) {
  return {box};
}

template <int D, class T>
Point<D, T> place_of(const Box<D, T>& box) {
  return box.min;
}

}  // namespace ninecell::detail

#ifdef NINECELL_TARGET
#include "simd/lanes.h"
HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T, bool kBoxes, class Lanes>
HWY_INLINE Bits passes(const BoxTest<D, T>& test, const LaneBoxes<D, T, kBoxes, Lanes>& items) {
  const auto box = LaneBoxes<D, T, true, Lanes>::repeat(test.box);
  auto inside = hn::And(hn::Le(items.min[0], box.max[0]), hn::Le(box.min[0], items.max[0]));
  for (int axis = 1; axis < D; ++axis) {
    inside = hn::And(inside, hn::And(hn::Le(items.min[axis], box.max[axis]),
                                     hn::Le(box.min[axis], items.max[axis])));
  }
  return bits_of(Lanes(), inside);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
