#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "geometry/box_math.h"

namespace ninecell::detail {

/// Squaring `max(gap, 0)` would compile to a branch, which is seldom foreseen.
template <class T>
NINECELL_INLINE T square_if_positive(T gap) {
  return std::max(gap, -T{0}) * std::max(gap, T{0});
}

/// The one distance formula. The kernels repeat it operation for operation.
template <int D, class T>
inline T squared_distance(const Box<D, T>& a, const Box<D, T>& b) {
  T sum = 0;
  for (int axis = 0; axis < D; ++axis) {
    const T gap = std::max(a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]);
    sum += square_if_positive(gap);
  }
  return sum;
}

/// More than the square of any distance between valid coordinates.
template <class T>
inline constexpr T kMaxSquare = 16 * kMaxCoordinate<T> * kMaxCoordinate<T>;

/// The order of neighbours: by distance, then by id.
inline constexpr auto kNearer = [](const auto& a, const auto& b) {
  return a.distance < b.distance || (a.distance == b.distance && a.id < b.id);
};

/// The largest square whose root is at most `radius`: comparing squares with it gives the same
/// answer as comparing reported distances with the radius. It is always finite.
template <class T>
NINECELL_INLINE T squared_limit(T radius) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
  const auto step = [](T value, Bits by) {
    return std::bit_cast<T>(std::bit_cast<Bits>(value) + by);
  };
  if (radius >= 4 * kMaxCoordinate<T>) return kMaxSquare<T>;
  if (sizeof(T) == sizeof(float) && radius >= 1 / kMaxCoordinate<T>) [[likely]] {
    // Roots below the midpoint to the next float round to the radius. A double holds its square.
    constexpr std::uint64_t kHalfUlp = std::uint64_t{1} << 28;
    const auto middle =
        std::bit_cast<double>(std::bit_cast<std::uint64_t>(double{radius}) | kHalfUlp);
    return static_cast<T>(
        std::bit_cast<double>(std::bit_cast<std::uint64_t>(middle * middle) & -(2 * kHalfUlp)));
  }
  const T limit = radius * radius;
  // The root of a rounded square is the radius itself, unless the square underflowed.
  if (limit < std::numeric_limits<T>::min() && std::sqrt(limit) > radius) return step(limit, -1);
  // At most three squares share a root.
  return step(
      limit, Bits{std::sqrt(step(limit, 1)) <= radius} + Bits{std::sqrt(step(limit, 2)) <= radius});
}

/// Smaller gaps have squares that underflow, and so count as less than they are.
template <class T>
inline constexpr T kUnderflowingGap = static_cast<T>(sizeof(T) == 4 ? 2e-19 : 2e-154);

/// How far along one axis an item can be, if its reported distance is at most `radius`.
template <class T>
inline T margin_for(T radius) {
  return radius + slack(radius) + kUnderflowingGap<T>;
}

/// The power of two that brings the longest component of `direction` into [0.5, 1). Scaling by it
/// is exact, and keeps products from overflowing. 0 for a zero direction.
template <int D, class T>
int unit_exponent(const Point<D, T>& direction) {
  T longest = 0;
  for (int axis = 0; axis < D; ++axis) longest = std::max(longest, std::abs(direction[axis]));
  return longest == 0 ? 0 : -std::ilogb(longest) - 1;
}

}  // namespace ninecell::detail
