#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>

#include "geometry/box_math.h"

namespace ninecell::detail {

/// How closely a typical item has company.
struct Density {
  double spacing = 0;  ///< The side of a cube around it that holds one more. 0 if unknown.
  int dimension = 1;   ///< 1 for items along a line, 2 on a surface, 3 through a volume.
  /// The share of the items that are in hot spots, far denser than that.
  double hot_share = 0;

  [[nodiscard]] double crowd_in(double side) const {
    const double across = side / spacing;
    return dimension == 1 ? across : dimension == 2 ? across * across : across * across * across;
  }
  [[nodiscard]] double side_holding(double crowd) const {
    return spacing * (dimension == 1   ? crowd
                      : dimension == 2 ? std::sqrt(crowd)
                                       : std::cbrt(crowd));
  }
};

/// Density is measured at the scale at which an item has so many cellmates.
inline constexpr double kCellmates = 4;

/// Keeps a few significant bits, so that no choice hangs on the last bit of a root.
inline double rounded(double size) {
  constexpr std::uint64_t kDropped = std::uint64_t{1} << 46;
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(size) + kDropped / 2) &
                               ~(kDropped - 1));
}

/// The density of items spread evenly through a box. Axes thinner than a cell do not count.
template <int D, class T>
Density even_density(const Box<D, T>& box, double items) {
  std::array<double, D> sides;
  for (int axis = 0; axis < D; ++axis) sides[axis] = double{box.max[axis]} - box.min[axis];
  // Longest first. `std::sort` would add kilobytes to the WebAssembly module.
  for (auto rest = sides.begin(); rest != sides.end(); ++rest) {
    std::iter_swap(rest, std::max_element(rest, sides.end()));
  }
  Density density{sides[0] / items, 1};
  double share = 1 / items;  // of a cube as long as the box, for each item
  for (int axis = 1; axis < D && sides[axis] > density.side_holding(kCellmates); ++axis) {
    share *= sides[axis] / sides[0];
    density = {sides[0] * (axis == 1 ? std::sqrt(share) : std::cbrt(share)), axis + 1};
  }
  density.spacing = rounded(density.spacing);
  return density;
}

}  // namespace ninecell::detail
