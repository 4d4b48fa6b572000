#pragma once

// The tests again, on the bounds of sibling nodes. A node passes if any item below it would.

#include "kernels/kernels.h"
#include "simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// Shows `step` each vector of siblings, and returns a bit for each that it and `mask` admit.
template <int D, class T, class Step>
HWY_INLINE Bits scan_nodes(const SiblingBounds<D, T>& bounds, MaskFilter mask, const Step& step) {
  using Lanes = hn::CappedTag<T, kChildren<D>>;
  const Lanes lanes;
  const hn::Rebind<std::uint32_t, Lanes> words;
  Bits passed = 0;
  for (std::uint32_t first = 0; first < kChildren<D>; first += hn::MaxLanes(lanes)) {
    LaneBoxes<D, T, true, Lanes> siblings;
    for (int axis = 0; axis < D; ++axis) {
      siblings.min[axis] = hn::LoadU(lanes, &bounds.min[axis][first]);
      siblings.max[axis] = hn::LoadU(lanes, &bounds.max[axis][first]);
    }
    // A node knows the bits that some item has, and so cannot tell if all have one.
    const auto bits = hn::LoadU(words, &bounds.masks[first]);
    const auto has_none = hn::Eq(hn::And(bits, hn::Set(words, mask.any)), hn::Zero(words));
    const auto has_all = hn::Eq(hn::AndNot(bits, hn::Set(words, mask.wanted)), hn::Zero(words));
    passed |= (step(first, siblings) & bits_of(words, hn::AndNot(has_none, has_all))) << first;
  }
  return passed;
}

template <class Test>
struct FilterNodeStep {
  const Test& test;

  template <class Boxes>
  HWY_INLINE Bits operator()(std::uint32_t /*first*/, const Boxes& siblings) const {
    return passes(test, siblings);
  }
};

template <int D, class T, class Test>
Bits filter_nodes(const SiblingBounds<D, T>& bounds, const Test& test, MaskFilter mask) {
  if constexpr (JudgesNodes<Test>) {
    return scan_nodes(bounds, mask, FilterNodeStep<Test>{test});
  } else {
    Bits passed = filter_nodes(bounds, BoxTest<D, T>{test.bounds()}, mask);
    for (Bits left = passed; left != 0; left &= left - 1) {
      const int sibling = std::countr_zero(left);
      if (!test.may_touch(bounds.box(sibling))) passed ^= 1U << sibling;
    }
    return passed;
  }
}

template <int D, class T>
struct MeasureNodeStep {
  const Point<D, T>& from;
  T limit;
  T* squares;

  template <class Lanes>
  HWY_INLINE Bits operator()(std::uint32_t first,
                             const LaneBoxes<D, T, true, Lanes>& siblings) const {
    const Lanes lanes;
    const auto found =
        squared_distances(siblings, LaneBoxes<D, T, false, Lanes>::repeat({from, from}));
    hn::StoreU(found, lanes, squares + first);
    return bits_of(lanes, hn::Le(found, hn::Set(lanes, limit)));
  }
};

template <int D, class T>
Bits measure_nodes(const SiblingBounds<D, T>& bounds, const Point<D, T>& from, T limit,
                   MaskFilter mask, T* squares) {
  return scan_nodes(bounds, mask, MeasureNodeStep<D, T>{from, limit, squares});
}

template <int D, class T>
struct SweepNodeStep {
  const SweepTest<D, T>& test;
  Stretch<T> within;
  T* ts;

  template <class Lanes>
  HWY_INLINE Bits operator()(std::uint32_t first,
                             const LaneBoxes<D, T, true, Lanes>& siblings) const {
    hn::Vec<Lanes> enter;
    const Bits touched = may_hit(test, siblings, within, enter);
    hn::StoreU(enter, Lanes(), ts + first);
    return touched;
  }
};

template <int D, class T>
Bits sweep_nodes(const SiblingBounds<D, T>& bounds, const SweepTest<D, T>& test, Stretch<T> within,
                 MaskFilter mask, T* ts) {
  return scan_nodes(bounds, mask, SweepNodeStep<D, T>{test, within, ts});
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
