#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/region_tests.h"
#include "ninecell/ray.h"

namespace ninecell::detail {

/// A stretch of a ray. Empty if `enter > exit`.
template <class T>
struct Stretch {
  T enter;
  T exit;
};

/// A ray or sweep, prepared for testing.
template <int D, class T>
struct SweepTest {
  Sweep<D, T> sweep;
  Box<D, T> hull;  ///< Around the moving shape at t = 0; the shape itself if it has no radius.

  explicit SweepTest(const Sweep<D, T>& from) : sweep(from), hull(from.start) {
    if (sweep.radius == 0) return;
    for (int axis = 0; axis < D; ++axis) {
      const T magnitude = std::abs(hull.min[axis]) + std::abs(hull.max[axis]);
      const T by = reach_of(sweep.radius) + slack(magnitude);
      hull.min[axis] -= by;
      hull.max[axis] += by;
    }
  }

  /// The part of `within` during which the hull touches `box`. Each step is monotonic, so the
  /// stretch for a box holds the stretch for any box inside it. The kernel repeats this formula.
  [[nodiscard]] NINECELL_INLINE Stretch<T> clip(const Box<D, T>& box, Stretch<T> within) const {
    for (int axis = 0; axis < D; ++axis) {
      const T speed = sweep.direction[axis];
      const T low = box.min[axis] - hull.max[axis];
      const T high = box.max[axis] - hull.min[axis];
      if (speed != 0) {
        within.enter = std::max(within.enter, std::min(low / speed, high / speed));
        within.exit = std::min(within.exit, std::max(low / speed, high / speed));
      } else if (low > 0 || high < 0) {
        within.exit = -1;
      }
    }
    return within;
  }

  /// A box that touches every item whose hit falls in `stretch`.
  [[nodiscard]] NINECELL_INLINE Box<D, T> bounds(Stretch<T> stretch) const {
    Box<D, T> swept = hull;
    for (int axis = 0; axis < D; ++axis) {
      const T speed = sweep.direction[axis];
      const T from = speed * stretch.enter;
      const T to = speed * stretch.exit;
      const T error = slack(std::abs(to) + std::abs(hull.min[axis]) + std::abs(hull.max[axis])) +
                      std::abs(speed) * std::numeric_limits<T>::min();
      if (error == kInfinity<T>) return everywhere<D, T>();
      swept.min[axis] += std::min(from, to) - error;
      swept.max[axis] += std::max(from, to) + error;
    }
    return swept;
  }

  /// When a shape with a radius first touches `box`; infinity if it never does.
  [[nodiscard]] T rounded_hit(const Box<D, T>& box) const;
};

// The squared distance to the box is a quadratic in t between the moments when the shape starts
// or stops overlapping it on some axis, so solve those pieces in order.
template <int D, class T>
T SweepTest<D, T>::rounded_hit(const Box<D, T>& box) const {
  if (std::sqrt(squared_distance(box, sweep.start)) <= sweep.radius) return 0;
  const int exponent = unit_exponent(sweep.direction);
  std::array<double, D> speed{}, near{}, far{}, arrives{}, leaves{};
  for (int axis = 0; axis < D; ++axis) {
    const double low = double{box.min[axis]} - sweep.start.max[axis];
    const double high = double{box.max[axis]} - sweep.start.min[axis];
    const bool backward = sweep.direction[axis] < 0;  // mirrored, so that every speed is positive
    speed[axis] = std::ldexp(std::abs(double{sweep.direction[axis]}), exponent);
    near[axis] = backward ? -high : low;
    far[axis] = backward ? -low : high;
    const bool still = speed[axis] == 0;
    arrives[axis] = still ? (near[axis] > 0 ? kInfinity<double> : 0) : near[axis] / speed[axis];
    leaves[axis] = still ? (far[axis] < 0 ? 0 : kInfinity<double>) : far[axis] / speed[axis];
  }

  for (double begin = 0; begin < kInfinity<double>;) {
    double end = kInfinity<double>;
    std::array<double, D> gap{}, closing{};
    double rate = 0;
    double approach = 0;
    for (int axis = 0; axis < D; ++axis) {
      const bool before = begin < arrives[axis];
      if (begin < leaves[axis]) end = std::min(end, before ? arrives[axis] : leaves[axis]);
      if (!before && begin < leaves[axis]) continue;
      gap[axis] = before ? near[axis] : far[axis];
      closing[axis] = speed[axis];
      rate += speed[axis] * speed[axis];
      approach += gap[axis] * speed[axis];
    }
    const double closest = rate > 0 ? approach / rate : 0;
    double spare = double{sweep.radius} * sweep.radius;
    for (int axis = 0; axis < D; ++axis) {
      const double miss = gap[axis] - closest * closing[axis];
      spare -= miss * miss;
    }
    if (spare >= 0) {
      const double half = rate > 0 ? std::sqrt(spare) / std::sqrt(rate) : kInfinity<double>;
      if (closest - half <= end && closest + half >= begin) {
        const double t = std::ldexp(std::max(closest - half, begin), exponent);
        return t <= std::numeric_limits<T>::max() ? static_cast<T>(t) : kInfinity<T>;
      }
    }
    begin = end;
  }
  return kInfinity<T>;
}

}  // namespace ninecell::detail
