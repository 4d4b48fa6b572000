#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/round.h"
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

  /// Multiplying by these in place of dividing by the direction gives an earlier entry and a later
  /// exit. They are 0 on an axis along which it hardly moves.
  Point<D, T> entry_scale;
  Point<D, T> exit_scale;

  explicit SweepTest(const Sweep<D, T>& from) : sweep(from), hull(from.start) {
    for (int axis = 0; axis < D; ++axis) {
      if (std::abs(sweep.direction[axis]) < 1 / kMaxCoordinate<T>) continue;
      constexpr T kError = 4 * std::numeric_limits<T>::epsilon();
      const T inverse = 1 / sweep.direction[axis];
      entry_scale[axis] = inverse * (1 - kError);
      exit_scale[axis] = inverse * (1 + kError);
    }
    if (sweep.radius == 0) return;
    for (int axis = 0; axis < D; ++axis) {
      const T magnitude = std::abs(hull.min[axis]) + std::abs(hull.max[axis]);
      const T by = margin_for(sweep.radius) + slack(magnitude);
      hull.min[axis] -= by;
      hull.max[axis] += by;
    }
  }

  /// The part of `within` during which the hull touches `box`. Each step is monotonic, so the
  /// stretch for a box holds the stretch for any box inside it.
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

  /// When the shape first touches `box`; infinity if it never does.
  [[nodiscard]] T hit(const Box<D, T>& box) const { return hit(Item<D, T>{0, box}); }
  /// Keeping a round hit inside the stretch of the two hulls makes all pruning safe.
  [[nodiscard]] T hit(const Item<D, T>& item) const {
    const T radius = sweep.radius + item.radius;
    const T rounded = radius > 0 ? rounded_hit(item.box, radius) : 0;
    const Stretch<T> part = clip(hull_of(item), {rounded, kInfinity<T>});
    return part.enter <= part.exit ? part.enter : kInfinity<T>;
  }

 private:
  [[nodiscard]] T rounded_hit(const Box<D, T>& box, T radius) const;
};

// The squared distance to the box is a quadratic in t between the moments when the shape starts
// or stops overlapping it on some axis, so solve those pieces in order.
template <int D, class T>
T SweepTest<D, T>::rounded_hit(const Box<D, T>& box, T radius) const {
  if (std::sqrt(squared_distance(box, sweep.start)) <= radius) return 0;
  if (sweep.direction == Point<D, T>{}) return kInfinity<T>;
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
    double spare = double{radius} * radius;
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

template <int D, class T>
Status check_query(const Sweep<D, T>& sweep) {
  if (Status status = check_box(sweep.start); !status) return status;
  if (Status status = check_radius(sweep.radius); !status) return status;
  if (sweep.max_t >= 0) return check_point(sweep.direction);
  return invalid("a ray's length is negative or NaN");
}

template <int D, class T>
Sweep<D, T> shifted(Sweep<D, T> sweep, const Point<D, T>& by) {
  sweep.start = shifted(sweep.start, by);
  return sweep;
}

}  // namespace ninecell::detail

#ifdef NINECELL_TARGET
#include "simd/lanes.h"
HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// The boxes that the hull may touch `within` a stretch, and no later than when it first does. It
/// errs on the safe side, which spares it six divisions.
template <int D, class T, bool kBoxes, class Lanes>
HWY_INLINE Bits may_hit(const SweepTest<D, T>& test, const LaneBoxes<D, T, kBoxes, Lanes>& boxes,
                        Stretch<T> within, hn::Vec<Lanes>& enter) {
  const Lanes lanes;
  const auto zero = hn::Zero(lanes);
  auto exit = hn::Set(lanes, within.exit);
  enter = hn::Set(lanes, within.enter);
  Bits level = ~Bits{0};
  for (int axis = 0; axis < D; ++axis) {
    const auto low = hn::Sub(boxes.min[axis], hn::Set(lanes, test.hull.max[axis]));
    const auto high = hn::Sub(boxes.max[axis], hn::Set(lanes, test.hull.min[axis]));
    const T speed = test.sweep.direction[axis];
    if (HWY_UNLIKELY(test.exit_scale[axis] == 0)) {
      if (speed == 0) level &= bits_of(lanes, hn::And(hn::Le(low, zero), hn::Ge(high, zero)));
      continue;
    }
    enter = hn::Max(enter, hn::Mul(speed > 0 ? low : high, hn::Set(lanes, test.entry_scale[axis])));
    exit = hn::Min(exit, hn::Mul(speed > 0 ? high : low, hn::Set(lanes, test.exit_scale[axis])));
  }
  // A product that underflows has no relative error to speak of.
  enter = hn::Sub(enter, hn::Set(lanes, 4 * std::numeric_limits<T>::min()));
  return level & bits_of(lanes, hn::Le(enter, exit));
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
