#pragma once

#include <cstdint>

#include "geometry/box_math.h"
#include "ninecell/config.h"
#include "storage/store.h"

namespace ninecell::detail {

using NodeIndex = std::uint32_t;

/// A node's children are consecutive. Bit a of a child's number says that it is the greater half
/// along axis a.
template <int D>
inline constexpr std::uint32_t kChildren = 1U << D;

/// What lies in and below a node is kept apart from it, in its `Family`.
template <int D, class T>
struct TreeNode {
  NodeIndex children = 0;  ///< The first of them; 0 for a leaf.
  Block block;             ///< Its own items.
  std::uint32_t total = 0;
  Box<D, T> cell;
  std::uint8_t depth = 0;
  bool pruned = false;

  [[nodiscard]] bool is_leaf() const { return children == 0; }

  /// A position on a split belongs to the greater side.
  [[nodiscard]] NINECELL_INLINE std::uint32_t child_at(const Point<D, T>& at) const {
    std::uint32_t child = 0;
    for (int axis = 0; axis < D; ++axis) {
      child |= std::uint32_t{at[axis] >= midpoint(cell.min[axis], cell.max[axis])} << axis;
    }
    return child;
  }

  /// The first child that a ray in this direction can meet.
  static std::uint32_t first_child_along(const Point<D, T>& direction) {
    std::uint32_t child = 0;
    for (int axis = 0; axis < D; ++axis) child |= std::uint32_t{direction[axis] < 0} << axis;
    return child;
  }

  [[nodiscard]] T distance_to_split(const Point<D, T>& at) const {
    T least = kInfinity<T>;
    for (int axis = 0; axis < D; ++axis) {
      least = std::min(least, std::abs(at[axis] - midpoint(cell.min[axis], cell.max[axis])));
    }
    return least;
  }

  [[nodiscard]] Box<D, T> cell_of(std::uint32_t child) const {
    Box<D, T> part = cell;
    for (int axis = 0; axis < D; ++axis) {
      ((child >> axis & 1) != 0 ? part.min : part.max)[axis] =
          midpoint(cell.min[axis], cell.max[axis]);
    }
    return part;
  }
};

/// Whether a cell may take an item whose centre leads there. A box that fits a cell fits its
/// parent.
template <int D, class T>
inline bool fits(const Box<D, T>& box, const Box<D, T>& cell, T looseness) {
  Point<D, T> margin;
  for (int axis = 0; axis < D; ++axis)
    margin[axis] = (cell.max[axis] - cell.min[axis]) * ((looseness - 1) / 2);
  return contains(inflate(cell, margin), box) || is_point(box);
}

/// When nodes split and merge.
template <int D, class T>
struct SplitRules {
  TreeConfig<T> config;
  Box<D, T> bounds;             ///< As declared: `max_node_size` splits empty nodes only here.
  std::uint32_t root_capacity;  ///< In place of the leaf capacity, at depth 0.

  [[nodiscard]] std::uint32_t capacity(const TreeNode<D, T>& node) const {
    if (config.build == TreeBuild::kOnePerLeaf) return 1;
    return node.depth == 0 ? root_capacity : config.leaf_capacity;
  }

  [[nodiscard]] bool may_split(const TreeNode<D, T>& node) const {
    bool divisible = false;
    for (int axis = 0; axis < D; ++axis) {
      const T middle = midpoint(node.cell.min[axis], node.cell.max[axis]);
      divisible |= node.cell.min[axis] < middle && middle < node.cell.max[axis];
    }
    return divisible && node.depth < config.max_depth &&
           longest_side(node.cell) / 2 >= config.min_node_size;
  }

  /// Whether it has children however few items it has.
  [[nodiscard]] bool must_split(const TreeNode<D, T>& node) const {
    if (config.build == TreeBuild::kComplete) return node.depth < config.max_depth;
    if (config.max_node_size == kInfinity<T> || longest_side(node.cell) <= config.max_node_size)
      return false;
    return may_split(node) && (node.total > 0 || contains(bounds, node.cell));
  }

  /// `reach` is the box around its items.
  [[nodiscard]] bool wants_split(const TreeNode<D, T>& node, const Box<D, T>& reach) const {
    return (node.total > capacity(node) && !is_point(reach) && may_split(node)) || must_split(node);
  }

  /// Only at half the capacity, so that a count that hovers at the threshold does not thrash.
  [[nodiscard]] bool wants_merge(const TreeNode<D, T>& node) const {
    return !node.is_leaf() && node.total <= (capacity(node) + 1) / 2 && config.merge &&
           !must_split(node);
  }
};

}  // namespace ninecell::detail
