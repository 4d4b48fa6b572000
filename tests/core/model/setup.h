#pragma once

#include <algorithm>
#include <cmath>

#include "core/model/sampler.h"
#include "ninecell/config.h"

namespace ninecell::test {

template <int D, class T>
TreeConfig<T> random_tree_config(Sampler<D, T>& draw, Structure structure) {
  TreeConfig<T> tree;
  tree.leaf_capacity = draw.template one_of<std::uint32_t>({1, 1, 2, 4, 16, 96});
  tree.max_depth = draw.one_of({0, 1, 3, 8, 64, 64, 64, kMaxTreeDepth});
  tree.looseness = draw.template one_of<T>({1, 1, 1.25, 2, 2, 4});
  tree.merge = !draw.one_in(4);
  if (draw.one_in(6)) tree.min_node_size = draw.size() / 20;
  if (structure != Structure::kTree) return tree;

  if (draw.one_in(5)) {
    tree.build = TreeBuild::kOnePerLeaf;
  } else if (draw.one_in(5)) {
    tree.build = TreeBuild::kComplete;
    tree.max_depth = draw.between(0, 6 - D);
  } else if (draw.one_in(5) && !draw.has_strays()) {
    tree.max_node_size = std::max(draw.size() / 2, tree.min_node_size);
  }
  return tree;
}

/// A valid configuration, and more often than not a foolish one: no answer may depend on it.
template <int D, class T>
Config<D, T> random_config(Sampler<D, T>& draw, Structure structure) {
  Config<D, T> config;
  if (draw.one_in(6)) return config;

  const T low = draw.low();
  const T size = draw.size();
  const Box<D, T> fitting = draw.cube(low, low + size);
  const Box<D, T> a_speck = draw.cube(low + size / 2, low + size / 2 + size / 64);
  const Box<D, T> elsewhere = draw.cube(low + size * 2, low + size * 3);
  config.bounds = draw.template one_of<Box<D, T>>({{}, {}, fitting, fitting, a_speck, elsewhere});
  config.tree = random_tree_config(draw, structure);
  config.crowd_threshold = draw.template one_of<std::uint32_t>({1, 2, 8, 48});
  if (draw.one_in(3)) config.radius = draw.length();

  const T declared = config.bounds.max.x - config.bounds.min.x;
  // Without bounds, a dense grid would spend millions of such cells on reaching the strays.
  const bool too_many_cells = structure != Structure::kHash && declared == 0 && draw.has_strays();
  if (!too_many_cells && !draw.one_in(3)) {
    T across = draw.template one_of<T>({0.001F, 1, 3, 8, 16, D == 2 ? 100 : 20});
    if (structure == Structure::kHash && draw.one_in(4))
      across = draw.template one_of<T>({1e3, 1e9});
    config.cell_size = draw.legal((declared > 0 ? declared : size) / across);
  }
  return config;
}

}  // namespace ninecell::test
