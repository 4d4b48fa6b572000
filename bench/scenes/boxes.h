#pragma once

#include <cmath>
#include <cstddef>

#include "scenes/points.h"
#include "scenes/shapes.h"

namespace ninecell::bench {

/// The size that the targets for boxes are stated for.
inline constexpr std::size_t kBoxCount = 100'000;

/// Boxes of mixed sizes, placed uniformly: nine in ten have sides from 2 to 6, one in a thousand
/// from 20 to 160, and the rest in between.
template <int D>
Boxes<D> make_boxes(std::size_t n) {
  Random random(3);
  Boxes<D> boxes;
  for (const PointF<D>& center : make_points<D>(Spread::kUniform, n)) {
    const std::size_t rank = random.below(1000);
    const auto [least, most] = rank == 0    ? std::pair(20.0F, 160.0F)
                               : rank < 100 ? std::pair(6.0F, 20.0F)
                                            : std::pair(2.0F, 6.0F);
    BoxF<D>& box = boxes.emplace_back(center, center);
    for (int axis = 0; axis < D; ++axis) {
      const float side = least * std::pow(most / least, random.between(0, 1));
      box.min[axis] -= side / 2;
      box.max[axis] += side / 2;
    }
  }
  return boxes;
}

}  // namespace ninecell::bench
