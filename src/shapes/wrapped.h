#pragma once

#include "shapes/sphere.h"

namespace ninecell::detail {

/// Within a distance of a point or a box, in a space that wraps around. It repeats
/// `Torus::separation` operation for operation. Like the plain formula, that gives no more for a
/// box than for anything inside it.
template <int D, class T>
struct WrappedTest {
  static constexpr bool kJudgesNodes = true;

  Box<D, T> core;
  T margin;
  T limit;
  Point<D, T> period;  ///< Infinite on an axis that does not wrap.

  WrappedTest(const NearTest<D, T>& plain, const Point<D, T>& periods)
      : core(plain.core), margin(plain.margin), limit(plain.limit), period(periods) {
    for (int axis = 0; axis < D; ++axis)
      period[axis] = period[axis] > 0 ? period[axis] : kInfinity<T>;
  }

  [[nodiscard]] Box<D, T> bounds() const {
    Box<D, T> box = inflate(core, margin);
    for (int axis = 0; axis < D; ++axis) {
      if (period[axis] == kInfinity<T>) continue;
      box.min[axis] = -kInfinity<T>;
      box.max[axis] = kInfinity<T>;
    }
    return box;
  }
  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    T sum = 0;
    for (int axis = 0; axis < D; ++axis) {
      const T direct = std::max(core.min[axis] - items.max[axis], items.min[axis] - core.max[axis]);
      const T span =
          std::max(core.max[axis], items.max[axis]) - std::min(core.min[axis], items.min[axis]);
      sum += square_if_positive(std::min(direct, period[axis] - span));
    }
    return sum <= limit;
  }
  [[nodiscard]] bool encloses(const Box<D, T>& items) const {
    return may_touch({items.max, items.min});
  }
};

}  // namespace ninecell::detail

#ifdef NINECELL_TARGET
#include "simd/lanes.h"
HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T, bool kA, bool kB, class Lanes>
HWY_INLINE hn::Vec<Lanes> squares_between(const WrappedTest<D, T>& test,
                                          const LaneBoxes<D, T, kA, Lanes>& a,
                                          const LaneBoxes<D, T, kB, Lanes>& b) {
  auto sum = hn::Zero(Lanes());
  for (int axis = 0; axis < D; ++axis) {
    const auto period = hn::Set(Lanes(), test.period[axis]);
    auto gap = hn::Sub(a.min[axis], b.max[axis]);
    if constexpr (kA || kB) {
      const auto span =
          hn::Sub(hn::Max(a.max[axis], b.max[axis]), hn::Min(a.min[axis], b.min[axis]));
      gap = hn::Max(gap, hn::Sub(b.min[axis], a.max[axis]));
      gap = hn::Max(hn::Min(gap, hn::Sub(period, span)), hn::Zero(Lanes()));
    } else {  // points are less than a period apart
      gap = hn::Min(hn::Abs(gap), hn::Sub(period, hn::Abs(gap)));
    }
    sum = axis == 0 ? hn::Mul(gap, gap) : hn::Add(sum, hn::Mul(gap, gap));
  }
  return sum;
}

template <int D, class T, bool kBoxes, class Lanes>
HWY_INLINE Bits passes(const WrappedTest<D, T>& test, const LaneBoxes<D, T, kBoxes, Lanes>& items) {
  const auto squares =
      squares_between(test, items, LaneBoxes<D, T, true, Lanes>::repeat(test.core));
  return bits_of(Lanes(), hn::Le(squares, hn::Set(Lanes(), test.limit)));
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
