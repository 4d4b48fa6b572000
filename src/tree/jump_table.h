#pragma once

#include <algorithm>
#include <cstddef>

#include "geometry/lattice.h"
#include "tree/orthtree.h"

namespace ninecell::detail {

/// A grid over a tree's root that names the node at each cell, so that a query need not descend to
/// it. Each entry is a guess that is checked, so the table may lag behind the tree.
template <int D, class T>
class JumpTable {
 public:
  explicit JumpTable(const Orthtree<D, T>& tree) : tree_(tree), nodes_(tree.store().allocator()) {}

  /// A node whose cell holds all of `box`, or else the root.
  [[nodiscard]] NINECELL_INLINE NodeIndex node_around(const Box<D, T>& box) const {
    NodeIndex index = guess_at(box.min);
    while (index != kRoot && !owns(tree_[index].cell, box)) index = tree_.parent_of(index);
    return index;
  }

  /// Writes a few nodes, none below another, whose cells together hold all of `box`, and returns
  /// how many. Where the box crosses faces, that spares the climb to an ancestor of both sides.
  NINECELL_INLINE std::size_t nodes_around(const Box<D, T>& box, NodeIndex* nodes) const {
    const Point<D, T> faces = tree_[guess_at(box.min)].cell.max;
    const std::uint32_t crossed = side_of(faces, box.max);
    bool fits = side_of(faces, box.min) == 0;
    std::size_t count = 0;
    std::uint32_t past = 0;  // goes through the subsets of `crossed`
    do {
      Point<D, T> corner;
      for (int axis = 0; axis < D; ++axis)
        corner[axis] = (past >> axis & 1) != 0 ? box.max[axis] : box.min[axis];
      const Box<D, T>& cell = tree_[nodes[count++] = guess_at(corner)].cell;
      for (int axis = 0; axis < D; ++axis) {
        fits &= (past >> axis & 1) != 0 ? cell.min[axis] == faces[axis]
                                        : cell.min[axis] <= box.min[axis];
        fits &= ((crossed ^ past) >> axis & 1) != 0 ? cell.max[axis] == faces[axis]
                                                    : box.max[axis] < cell.max[axis];
      }
      past = (past - crossed) & crossed;
    } while (past != 0);
    if (fits) return count;
    nodes[0] = node_around(box);
    return 1;
  }

  /// Starts again, with 2^levels cells along each axis. `fill` then writes the entries.
  void reset(int levels) {
    nodes_.clear();
    const Box<D, T> root = tree_[kRoot].cell;
    const bool is_usable =
        shortest_side(root) > 1 / kMaxCoordinate<T> && nodes_.reserve(1U << D * levels);
    levels_ = is_usable ? levels : 0;
    lattice_ = {};
    for (int axis = 0; is_usable && axis < D; ++axis) {
      lattice_.origin[axis] = root.min[axis];
      lattice_.cell_size[axis] = (root.max[axis] - root.min[axis]) / static_cast<T>(1 << levels);
    }
  }

  /// Writes up to `count` of the entries that are missing.
  void fill(std::size_t count) {
    for (; count > 0 && levels_ > 0 && nodes_.size() < 1U << D * levels_; --count) {
      CellAt cell{};
      for (int axis = 0; axis < D; ++axis)
        cell[axis] = nodes_.size() >> axis * levels_ & ((1 << levels_) - 1);
      const Point<D, T> at = center(lattice_.box_of({cell, cell}));
      NodeIndex index = kRoot;
      for (int level = 0; level < levels_ && !tree_[index].is_leaf(); ++level) {
        index = tree_[index].children + tree_[index].child_at(at);
      }
      static_cast<void>(nodes_.push_back(index));  // reserved
    }
  }

  void copy(const JumpTable& from, Copier& copier) {
    copier.require(nodes_.reserve(1U << D * from.levels_));
    copier.members(*this, from, &JumpTable::lattice_, &JumpTable::levels_, &JumpTable::nodes_);
  }

  [[nodiscard]] std::size_t bytes() const { return nodes_.capacity() * sizeof(NodeIndex); }

 private:
  [[nodiscard]] NINECELL_INLINE NodeIndex guess_at(const Point<D, T>& at) const {
    std::size_t key = 0;
    for (int axis = D - 1; axis >= 0; --axis) {
      const T along = std::clamp<T>(lattice_.along(axis, at[axis]), 0, (1 << levels_) - 1);
      key = key << levels_ | static_cast<std::uint32_t>(along);
    }
    return key < nodes_.size() && nodes_[key] < tree_.node_count() ? nodes_[key] : kRoot;
  }

  /// A position on a far face belongs to the next cell.
  static bool owns(const Box<D, T>& cell, const Box<D, T>& box) {
    bool all = true;
    for (int axis = 0; axis < D; ++axis) {
      all &= cell.min[axis] <= box.min[axis];
      all &= box.max[axis] < cell.max[axis];
    }
    return all;
  }

  const Orthtree<D, T>& tree_;
  Lattice<D, T> lattice_;
  int levels_ = 0;
  Buffer<NodeIndex> nodes_;
};

}  // namespace ninecell::detail
