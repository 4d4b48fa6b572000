#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/round.h"

namespace ninecell::detail {

/// The arithmetic of a space that wraps around on some axes. Invalid input is left as it is, for
/// the index inside to refuse.
template <int D, class T>
class Torus {
 public:
  /// By how many periods an image is moved along each axis: -1, 0 or 1.
  using Shift = std::array<int, D>;

  struct Separation {
    T squared = 0;
    Shift shift{};  ///< Which image of the first box is nearest to the second.
  };

  explicit Torus(const Point<D, T>& period) : period_(period) {}

  [[nodiscard]] bool wraps(int axis) const { return period_[axis] > 0; }
  [[nodiscard]] T period(int axis) const { return period_[axis]; }
  [[nodiscard]] const Point<D, T>& periods() const { return period_; }

  /// Into [0, period).
  [[nodiscard]] T wrap(T x, int axis) const {
    const T length = period_[axis];
    if ((x >= 0 && x < length) || length == 0 || !in_range(x)) [[likely]]
      return x;
    return modulo(x, length);
  }

  [[nodiscard]] Point<D, T> wrap(Point<D, T> point) const {
    for (int axis = 0; axis < D; ++axis) point[axis] = wrap(point[axis], axis);
    return point;
  }

  /// A box that meets [0, period) stays where it is, so that its edges are not rounded.
  [[nodiscard]] Box<D, T> wrap(Box<D, T> box) const {
    for (int axis = 0; axis < D; ++axis) {
      T& low = box.min[axis];
      T& high = box.max[axis];
      if ((high >= 0 && low < period_[axis]) || !wraps(axis)) [[likely]]
        continue;
      if (!(low <= high && in_range(low) && in_range(high))) continue;
      const T width = high - low;
      low = wrap(low, axis);
      high = low + width;
    }
    return box;
  }

  /// The one formula, for wrapped boxes. On each axis the gap is the direct one or, if less, what
  /// the two leave of the period: for points, min(|a - b|, period - |a - b|).
  [[nodiscard]] Separation separation(const Box<D, T>& a, const Box<D, T>& b) const {
    Separation result;
    for (int axis = 0; axis < D; ++axis) {
      T gap = std::max({a.min[axis] - b.max[axis], b.min[axis] - a.max[axis], T{0}});
      const T span = std::max(a.max[axis], b.max[axis]) - std::min(a.min[axis], b.min[axis]);
      const T around = std::max(period_[axis] - span, T{0});
      if (wraps(axis) && around < gap) {
        gap = around;
        result.shift[axis] = a.min[axis] < b.min[axis] ? 1 : -1;
      }
      result.squared += gap * gap;
    }
    return result;
  }

  [[nodiscard]] Box<D, T> image(Box<D, T> box, const Shift& shift) const {
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] += static_cast<T>(shift[axis]) * period_[axis];
      box.max[axis] += static_cast<T>(shift[axis]) * period_[axis];
    }
    return box;
  }

  /// A radius that allows for the rounding in `image` and in `separation`.
  [[nodiscard]] T widen(T radius) const {
    return margin_for(radius) + slack(2 * longest_side(Box<D, T>({}, period_)));
  }

  /// How far a wrapped item sticks out of [0, period].
  [[nodiscard]] T overhang(const Item<D, T>& item) const {
    const Box<D, T> box = hull_of(item);
    T most = 0;
    for (int axis = 0; axis < D; ++axis) {
      if (wraps(axis)) most = std::max({most, -box.min[axis], box.max[axis] - period_[axis]});
    }
    return most;
  }

 private:
  // If this is inlined, GCC may call `fmod` before the test: slow, and a trap for a length of 0.
  NINECELL_NOINLINE static T modulo(T x, T length) {
    const T rest = std::fmod(x, length);
    const T wrapped = rest < 0 ? rest + length : rest;
    return wrapped < length ? wrapped : 0;  // A tiny negative number rounds up to the period.
  }

  Point<D, T> period_;
};

/// Calls `visit` with each way to pick one of `counts[axis]` choices on every axis, starting from
/// all zeros, until it returns false.
template <std::size_t D, class Visit>
void for_each_combination(const std::array<int, D>& counts, const Visit& visit) {
  std::array<int, D> picks{};
  while (visit(picks)) {
    std::size_t axis = 0;
    while (axis < D && ++picks[axis] == counts[axis]) picks[axis++] = 0;
    if (axis == D) return;
  }
}

}  // namespace ninecell::detail
