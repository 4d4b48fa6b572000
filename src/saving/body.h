#pragma once

#include <cstdint>

#include "ninecell/config.h"
#include "saving/header.h"

// The fields of a saved body, in order. `transfer` is a `ByteReader` or a `ByteWriter`.

namespace ninecell::detail {

template <int D, class T>
void transfer_point(auto& transfer, Point<D, T>& point) {
  for (int axis = 0; axis < D; ++axis) transfer(point[axis]);
}

/// False if a field holds a value that its type lacks. `make_like` checks the rest.
template <int D, class T>
bool transfer_config(auto& transfer, Config<D, T>& config) {
  TreeConfig<T>& tree = config.tree;
  T cell_size = config.cell_size.value_or(0);
  auto max_depth = static_cast<std::int32_t>(tree.max_depth);
  auto build = static_cast<std::uint32_t>(tree.build);
  std::uint32_t merge = tree.merge ? 1 : 0;
  std::uint32_t geographic = config.geographic ? 1 : 0;

  transfer_point(transfer, config.bounds.min);
  transfer_point(transfer, config.bounds.max);
  transfer_point(transfer, config.period);
  transfer(cell_size, config.radius, tree.min_node_size, tree.max_node_size, tree.looseness);
  transfer(geographic, config.crowd_threshold, config.id_limit);
  transfer(build, tree.leaf_capacity, max_depth, merge);

  if (cell_size != 0) config.cell_size = cell_size;
  tree.max_depth = max_depth;
  tree.build = static_cast<TreeBuild>(build);
  tree.merge = merge != 0;
  config.geographic = geographic != 0;
  return build <= static_cast<int>(TreeBuild::kOnePerLeaf) && merge <= 1 && geographic <= 1;
}

/// Leaves alone the parts that the layer does not store.
template <int D, class T>
void transfer_item(auto& transfer, const SavedLayer& layer, Item<D, T>& item) {
  transfer(item.id, item.mask);
  transfer_point(transfer, item.box.min);
  if (layer.has_boxes) transfer_point(transfer, item.box.max);
  if (layer.has_radii) transfer(item.radius);
}

}  // namespace ninecell::detail
