#pragma once

#include "core/fixtures.h"

namespace ninecell::test {

inline constexpr Box2d kEight{{0, 0}, {8, 8}};

inline IndexPtr<2, double> quadtree(const Shapes<2, double>& shapes, const TreeConfig<double>& tree,
                                    bool one_by_one = false) {
  return filled<2>(Structure::kTree, shapes, {.bounds = kEight, .tree = tree}, one_by_one);
}

}  // namespace ninecell::test
