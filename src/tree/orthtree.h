#pragma once

#include <cstddef>
#include <span>

#include "base/paged_array.h"
#include "storage/store.h"
#include "tree/split_rules.h"

namespace ninecell::detail {

/// The nodes of a quadtree or octree whose items are in a store. `TreeBuilder` and `TreeEditor`
/// change it, and `TreeSearch` walks it.
///
///     group 0   [ bounds | root  -     -     -    ]
///     group 1   [ bounds | node  node  node  node ]   the children of the root
///     store     | block of a node: items, holes | block of a node | ...
///
/// Invariants:
/// - A point is in the leaf that the splits lead it to. A box is in the deepest node on its way
///   that it fits, or in one above that.
/// - The bounds of a node hold all that is in and below it. Queries prune by those rather than by
///   cells, so they are right wherever an item is. Bounds only grow, until the node is empty.
/// - A block has no hole before its last item, and a node with no items has no block.
/// - An item's `IdEntry::cell` is `kFirstCell` plus a guess at its node.
template <int D, class T>
class Orthtree {
 public:
  using Node = TreeNode<D, T>;

  /// Lesser cells are free for a grid that shares the store.
  static constexpr std::uint32_t kFirstCell = 0xE000'0000;
  static constexpr std::size_t kMaxNodes = std::size_t{1} << 28;

  Orthtree(Store<D, T>& store, const SplitRules<D, T>& rules)
      : store_(store), rules_(rules), groups_(store.allocator()) {}

  [[nodiscard]] Store<D, T>& store() { return store_; }
  [[nodiscard]] const Store<D, T>& store() const { return store_; }
  [[nodiscard]] SplitRules<D, T>& rules() { return rules_; }
  [[nodiscard]] const SplitRules<D, T>& rules() const { return rules_; }

  // Nodes. A reference to one lasts until the next `add_children`.

  /// Past the last node. Some before it are unused, and look like empty leaves.
  [[nodiscard]] std::size_t node_count() const { return group_count_ * kChildren<D>; }
  [[nodiscard]] NodeGroup<D, T>& group_of(NodeIndex index) const {
    assert(index < node_count());
    return groups_[index / kChildren<D>];
  }
  Node& operator[](NodeIndex index) const { return group_of(index).nodes[index % kChildren<D>]; }
  [[nodiscard]] std::size_t size() const { return group_count_ == 0 ? 0 : (*this)[kRoot].total; }
  [[nodiscard]] NodeIndex parent_of(NodeIndex index) const { return group_of(index).parent; }
  [[nodiscard]] int depth_of(NodeIndex index) const;
  /// False for a child that counts as pruned. Its storage stays while it has siblings.
  [[nodiscard]] bool shows(NodeIndex index) const {
    const Node& node = (*this)[index];
    return node.total > 0 || !(node.pruned || rules_.config.build == TreeBuild::kOnePerLeaf);
  }
  /// The leaf that the splits lead a point to.
  [[nodiscard]] NodeIndex leaf_at(const Point<D, T>& at) const;
  /// The node that holds an item.
  [[nodiscard]] NodeIndex home_of(IdEntry entry) const;

  // Bounds.

  [[nodiscard]] Box<D, T> bounds(NodeIndex index) const {
    return group_of(index).bounds.box(index % kChildren<D>);
  }
  [[nodiscard]] Mask mask(NodeIndex index) const {
    return group_of(index).bounds.masks[index % kChildren<D>];
  }
  void set_bounds(NodeIndex index, const Box<D, T>& box, Mask masks) {
    group_of(index).bounds.set(index % kChildren<D>, box, masks);
  }
  /// Sets a node's bounds to those of its own items.
  void measure(NodeIndex index);
  /// Shrinks the bounds of a node, and of those above it, to what they now hold. Updates only widen
  /// bounds, so this runs when the first item of a block leaves, which shares out its cost.
  void tighten(NodeIndex index);
  /// Makes a node and those above it include a box and its masks.
  void widen(NodeIndex index, const Box<D, T>& box, Mask masks);

  // Changing its shape.

  [[nodiscard]] bool reserve_nodes(std::size_t count) {
    return count <= kMaxNodes && groups_.reserve(0, (count + kChildren<D> - 1) / kChildren<D>);
  }
  /// Drops all nodes but an empty root, which must have been reserved.
  void reset(const Box<D, T>& root_cell);
  /// Gives a leaf empty children. False if memory ran out.
  bool add_children(NodeIndex index, const Point<D, T>& split);
  /// Their blocks must have been released or taken over.
  void drop_children(NodeIndex index);
  /// Gives `to` all that `from` has, children included.
  void move_node(NodeIndex from, NodeIndex to);
  /// Corrects the heights of a node and those above it.
  void update_heights(NodeIndex index);

  // For the store.

  void compact(NodeIndex index);
  /// Moves a node's items to a new block.
  void move_block(NodeIndex index, Run to);

  /// Of the nodes alone: the store is not its own.
  void copy(const Orthtree& from, Copier& copier) {
    copier.members(*this, from, &Orthtree::rules_, &Orthtree::groups_, &Orthtree::group_count_,
                   &Orthtree::free_groups_);
  }

  /// Visits a node and those below it, except the pruned. False if the visitor stopped.
  bool for_each_cell(NodeIndex index, int depth, Visitor<Cell<D, T>> visitor) const;
  [[nodiscard]] const char* find_fault(NodeIndex index = kRoot) const;
  [[nodiscard]] std::size_t bytes() const { return groups_.bytes(); }

 private:
  static constexpr NodeIndex kNowhere = UINT32_MAX;

  [[nodiscard]] NodeIndex search_for(NodeIndex index, Slot slot, const Box<D, T>& box) const;
  void clear_group(NodeIndex first, NodeIndex parent);

  Store<D, T>& store_;
  SplitRules<D, T> rules_;
  PagedArray<NodeGroup<D, T>> groups_;
  std::size_t group_count_ = 0;
  NodeIndex free_groups_ = 0;  // linked through the first mask of each
};

}  // namespace ninecell::detail
