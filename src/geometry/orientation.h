#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

#include "base/hints.h"
#include "ninecell/geometry.h"

namespace ninecell::detail {

/// A sum that loses nothing: its terms do not overlap, and grow in size. After Shewchuk, "Adaptive
/// Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates" (1997).
class Expansion {
 public:
  /// Takes up to six products.
  void add_product(double a, double b) {
    const double rounded = a * b;
    add(std::fma(a, b, -rounded));
    add(rounded);
  }

  [[nodiscard]] int sign() const {
    for (std::size_t i = size_; i-- > 0;) {
      if (terms_[i] != 0) return terms_[i] > 0 ? 1 : -1;
    }
    return 0;
  }

 private:
  void add(double carry) {
    for (std::size_t i = 0; i < size_; ++i) {
      const double sum = carry + terms_[i];
      const double taken = sum - carry;
      terms_[i] = (carry - (sum - taken)) + (terms_[i] - taken);
      carry = sum;
    }
    terms_[size_++] = carry;
  }

  std::array<double, 12> terms_{};
  std::size_t size_ = 0;
};

NINECELL_NOINLINE inline int exact_orientation(Point2d a, Point2d b, Point2d c) {
  Expansion area;
  for (const auto& [from, to] : {std::array{a, b}, std::array{b, c}, std::array{c, a}}) {
    area.add_product(from.x, to.y);
    area.add_product(-from.y, to.x);
  }
  return area.sign();
}

/// The most by which rounding changes `left - right`, two products of differences, relative to the
/// sum of their sizes.
template <class T>
inline constexpr T kOrientationError = 2 * std::numeric_limits<T>::epsilon();

/// 1 if `c` is to the left of the line from `a` to `b`, -1 if to the right, and 0 if on it. Exact
/// for any floats, and for doubles that are 0 or above 1e-140 in size.
template <class T>
inline int orientation(const Point<2, T>& a, const Point<2, T>& b, const Point<2, T>& c) {
  const double left = (double{b.x} - a.x) * (double{c.y} - a.y);
  const double right = (double{b.y} - a.y) * (double{c.x} - a.x);
  const double error = kOrientationError<double> * (std::abs(left) + std::abs(right));
  if (std::abs(left - right) > error) [[likely]]
    return left > right ? 1 : -1;
  return exact_orientation({a.x, a.y}, {b.x, b.y}, {c.x, c.y});
}

}  // namespace ninecell::detail
