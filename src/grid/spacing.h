#pragma once

#include "geometry/box_math.h"
#include "ninecell/item.h"

namespace ninecell::detail {

/// How closely a typical item has company, judged from a sample. Medians keep outliers, and crowds
/// at a single position, from swaying it.
template <int D, class T>
struct Spacing {
  double side = 0;      ///< Of the cube around a typical item that holds one more. 0 if unknown.
  int dimension = D;    ///< 1 for items along a line, 2 on a surface, 3 through a volume.
  T box_side = 0;       ///< The longest side that most boxes do not exceed.
  Box<D, T> heartland;  ///< Holds most items, and no far outlier.

  /// The cell size at which a typical item's cell holds about `crowd` items.
  [[nodiscard]] double cell_for(double crowd) const {
    return side * std::pow(crowd, 1.0 / dimension);
  }
};

/// Takes O(√n) time and does not allocate. `shapes` is not empty, and need not be valid.
template <int D, class T>
Spacing<D, T> estimate_spacing(const Shapes<D, T>& shapes);

}  // namespace ninecell::detail
