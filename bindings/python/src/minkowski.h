#pragma once

#include <algorithm>
#include <cmath>

#include "ninecell/geometry.h"

namespace ninecell::python {

/// The p-norm of the gaps between two points, for `KDTree`. An index searches a Euclidean ball that
/// holds this norm's ball, and this has the last word.
template <int D>
class Minkowski {
 public:
  /// `period` is 0 on an open axis.
  Minkowski(double p, const Point<D, double>& period) : p_(p), period_(period) {}

  [[nodiscard]] bool is_euclidean() const { return p_ == 2; }

  /// A Euclidean radius that reaches all that is within `radius`. It passes on what is invalid.
  [[nodiscard]] double reach(double radius) const {
    return is_euclidean() ? radius : radius * stretch_;
  }

  [[nodiscard]] double distance(const Point<D, double>& a, const Point<D, double>& b) const {
    double gaps[D];
    double longest = 0;
    for (int axis = 0; axis < D; ++axis) {
      gaps[axis] = gap(a[axis], b[axis], period_[axis]);
      longest = std::max(longest, gaps[axis]);
    }
    if (std::isinf(p_) || longest == 0) return longest;
    double sum = 0;
    if (p_ == 1 || p_ == 2) {
      for (const double each : gaps) sum += p_ == 1 ? each : each * each;
      return p_ == 1 ? sum : std::sqrt(sum);
    }
    // In units of the longest, so that no power overflows.
    for (const double each : gaps) sum += each == longest ? 1 : std::pow(each / longest, p_);
    return longest * std::pow(sum, 1 / p_);
  }

 private:
  static double gap(double a, double b, double period) {
    if (period == 0) return std::abs(a - b);
    const double direct = std::abs(wrapped(a, period) - wrapped(b, period));
    return std::min(direct, period - direct);
  }

  static double wrapped(double x, double period) {
    if (x >= 0 && x < period) return x;
    const double rest = std::fmod(x, period);
    return rest >= 0 ? rest : rest + period < period ? rest + period : 0;
  }

  double p_;
  Point<D, double> period_;
  double stretch_ = (p_ > 2 ? std::pow(D, 0.5 - 1 / p_) : 1) * (1 + 1e-12);
};

}  // namespace ninecell::python
