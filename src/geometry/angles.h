#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ninecell::detail {

/// Exact at multiples of 90°, and the same at 45° as at 135°.
inline double sine_of(double degrees) {
  const double turned = std::remainder(degrees, 360);
  const double acute = std::min(std::abs(turned), 180 - std::abs(turned));
  return std::copysign(std::sin(acute * (std::numbers::pi / 180)), turned);
}

inline double cosine_of(double degrees) { return sine_of(90 - std::remainder(degrees, 360)); }

}  // namespace ninecell::detail
