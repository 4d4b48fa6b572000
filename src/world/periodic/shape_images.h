#pragma once

#include <array>
#include <cmath>

#include "ninecell/status.h"
#include "world/periodic/torus.h"

namespace ninecell::detail {

/// The copies of a shape, whole periods apart, that may touch an item in a periodic space. An item
/// is in the shape if it is in any of them.
template <int D, class T>
class ShapeImages {
 public:
  static constexpr int kMost = 1024;
  static constexpr Status kTooMany{
      Code::kUnsupported,
      "in periodic space a shape or ray must be finite, and reach into at most 1024 periods"};

  /// `bounds` are the shape's. Items stick out of the period by at most `overhang`.
  ShapeImages(const Torus<D, T>& torus, const Box<D, T>& bounds, T overhang)
      : periods_(torus.periods()) {
    const double margin = torus.widen(overhang);
    for (int axis = 0; axis < D; ++axis) {
      counts_[axis] = 1;
      if (!torus.wraps(axis)) continue;
      first_[axis] = std::floor((bounds.min[axis] - margin) / periods_[axis]);
      const double count = std::floor((bounds.max[axis] + margin) / periods_[axis]) - first_[axis];
      counts_[axis] = count < kMost ? static_cast<int>(count) + 1 : kMost + 1;
      size_ *= counts_[axis];
    }
  }

  /// At least 1. Above `kMost` it is not exact, and none may be asked for.
  [[nodiscard]] int size() const { return size_; }

  /// From the shape to one of its images.
  [[nodiscard]] Point<D, T> offset(int image) const {
    Point<D, T> by;
    for (int axis = 0; axis < D; image /= counts_[axis++])
      by[axis] = static_cast<T>(-(first_[axis] + image % counts_[axis]) * periods_[axis]);
    return by;
  }

 private:
  Point<D, T> periods_;
  std::array<double, D> first_{};
  std::array<int, D> counts_{};
  int size_ = 1;
};

}  // namespace ninecell::detail
