#pragma once

// Short cuts for trees of points. A point lies on its own side of every split above it, and only
// leaves hold points, so the way down needs no test of what the children hold.

#include <array>

#include "tree/descent.h"

namespace ninecell::detail {

template <int D, class T, class Guide>
bool has_short_cuts(const Forest<D, T>& forest, const Guide& guide) {
  return !forest.store().columns().boxes && guide.observer == nullptr;
}

/// `descend` for a region, from the deepest node below `root` that holds all of it.
template <int D, class T>
bool descend_to_region(const Forest<D, T>& forest, NodeIndex root, RegionGuide<D, T>& guide) {
  if (!has_short_cuts(forest, guide)) return descend(forest, root, guide);
  const TreeNode<D, T>* nodes = forest.nodes().data();
  const Box<D, T> bounds = guide.probe.bounds;
  const TreeNode<D, T>* node = nodes + root;
  while (!node->is_leaf()) {
    const std::uint32_t child = node->child_at(bounds.min);
    if (child != node->child_at(bounds.max)) {
      return descend(forest, node->children, Family<D, T>::kAll, 0, guide);
    }
    node = nodes + node->children + child;
  }
  return guide.take(node->block.run());
}

/// `descend` for the nearest: straight down to the query's leaf, then back up, looking at the
/// siblings only where a split is within the limit.
template <int D, class T>
bool descend_to_nearest(const Forest<D, T>& forest, NodeIndex root, NearestGuide<D, T>& guide) {
  if (!has_short_cuts(forest, guide)) return descend(forest, root, guide);
  struct Step {
    NodeIndex child;
    T to_split;
  };
  std::array<Step, kMaxTreeDepth> path;
  Step* step = path.data();
  const TreeNode<D, T>* nodes = forest.nodes().data();
  const Point<D, T> at = guide.search.at();
  const TreeNode<D, T>* node = nodes + root;
  for (; !node->is_leaf(); node = nodes + step++->child) {
    *step = {node->children + node->child_at(at), node->distance_to_split(at)};
  }
  if (step != path.data()) NINECELL_PREFETCH(&forest.family_of(step[-1].child));
  if (!guide.take(node->block.run())) return false;

  while (step != path.data()) {
    --step;
    if (!guide.still_wants(step->to_split * step->to_split)) continue;
    const std::uint32_t home = step->child % kChildren<D>;
    if (!descend(forest, step->child - home, Family<D, T>::kAll ^ 1U << home, home, guide)) {
      return false;
    }
  }
  return true;
}

}  // namespace ninecell::detail
