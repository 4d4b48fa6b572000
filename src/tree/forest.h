#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "storage/family.h"
#include "tree/node.h"

namespace ninecell::detail {

/// The nodes of some quadtrees or octrees over one store. The first nodes are the roots: one for a
/// plain tree, and one for each cell of a hybrid.
///
/// An item lives in the deepest node that its centre leads to and that it fits.
template <int D, class T>
class Forest {
 public:
  using Node = TreeNode<D, T>;

  Forest(Store<D, T>& store, const SplitRules<D, T>& rules, Observer<D, T>* observer)
      : store_(store),
        rules_(rules),
        observer_(observer),
        nodes_(store.allocator()),
        families_(store.allocator()),
        unsettled_(store.allocator()) {}

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  /// What a node and its siblings reach. Queries prune by that, not by their cells, so they are
  /// right wherever an item is put. A reach only grows until the node is empty or rebuilt.
  [[nodiscard]] const Family<D, T>& family_of(NodeIndex index) const {
    return families_[index / kChildren<D>];
  }
  [[nodiscard]] const Store<D, T>& store() const { return store_; }
  [[nodiscard]] const SplitRules<D, T>& rules() const { return rules_; }
  /// False for a child that counts as pruned. Its storage stays while it has siblings.
  [[nodiscard]] bool shows(NodeIndex index) const {
    return nodes_[index].total > 0 ||
           !(nodes_[index].pruned || rules_.config.build == TreeBuild::kOnePerLeaf);
  }
  [[nodiscard]] std::size_t bytes() const {
    return nodes_.capacity() * sizeof(Node) + families_.capacity() * sizeof(Family<D, T>) +
           unsettled_.capacity() * sizeof(Unsettled);
  }

  // Bulk builds, in forest_build.h. Once the reservations succeed nothing fails: if memory for
  // more nodes runs out, leaves just stay large.

  [[nodiscard]] bool reserve_nodes(std::size_t count) {
    const std::size_t families = (count + kChildren<D> - 1) / kChildren<D>;
    return families_.reserve(families) && nodes_.reserve(families * kChildren<D>);
  }
  [[nodiscard]] bool reserve_keys(std::size_t items, bool boxes, Executor* executor);
  /// Drops all nodes and makes `count` roots, each of which must then be planted.
  void reset(std::size_t count);
  /// Sorts `source` into the store, as the tree of `root`.
  void plant(NodeIndex root, const Box<D, T>& cell, const Source<D, T>& source, Executor* executor);
  /// Makes a leaf of items that are in the store already. `split_crowded` should follow.
  void plant(NodeIndex root, const Box<D, T>& cell, Run items);
  /// Splits every leaf from `index` down that wants to. It uses the store's sorter and staging.
  void split_crowded(NodeIndex index);

  // Single updates, in forest_updates.h.

  [[nodiscard]] NodeIndex home_of(NodeIndex root, const Box<D, T>& box) const;
  [[nodiscard]] bool add(NodeIndex root, const Item<D, T>& item);
  void erase(NodeIndex root, Slot slot);
  [[nodiscard]] bool overwrite(NodeIndex root, Slot slot, const Box<D, T>& box);
  /// Makes the nodes on the way to `box` include it and its `categories`.
  void widen(NodeIndex root, const Box<D, T>& box, Mask categories);
  /// Splits and merges where the updates since the last call asked for it.
  void settle();
  void prune(NodeIndex index);

  [[nodiscard]] const char* find_fault(NodeIndex root, NodeIndex index) const;

 private:
  /// The way to a node that wants to split or merge. Its index might be stale by then.
  struct Unsettled {
    NodeIndex root;
    Box<D, T> box;
  };

  /// The nodes from a root to the home of a box.
  struct Path {
    std::array<NodeIndex, kMaxTreeDepth + 1> nodes;
    std::size_t length;

    [[nodiscard]] NodeIndex home() const { return nodes[length - 1]; }
  };

  [[nodiscard]] Box<D, T> reach(NodeIndex index) const {
    return family_of(index).box(index % kChildren<D>);
  }
  [[nodiscard]] Mask mask(NodeIndex index) const {
    return family_of(index).masks[index % kChildren<D>];
  }
  void set_reach(NodeIndex index, const Box<D, T>& box, Mask categories) {
    families_[index / kChildren<D>].set(index % kChildren<D>, box, categories);
  }
  void include(NodeIndex index, Box<D, T> box, Mask categories) {
    enclose(box, reach(index));
    set_reach(index, box, mask(index) | categories);
  }
  [[nodiscard]] bool wants_split(NodeIndex index) const {
    return rules_.wants_split(nodes_[index], reach(index));
  }

  template <class Visit>
  NodeIndex follow(NodeIndex root, const Box<D, T>& box, const Visit& visit) const;
  [[nodiscard]] Path path_to(NodeIndex root, const Box<D, T>& box) const;
  void widen(const Path& path, const Box<D, T>& box, Mask categories);

  void grow(NodeIndex index, const Source<D, T>& source, Slot first, Executor* executor);
  void hang(NodeIndex index, const std::uint32_t* starts, int levels, Slot first);
  void measure(NodeIndex index, Run items);
  void clear_node(NodeIndex index);
  bool add_children(NodeIndex index);
  void drop_children(NodeIndex index);

  bool make_room(Block& block, std::size_t extra);
  void merge(NodeIndex index);
  void pull_up(NodeIndex from, Block& into);
  void report_splits(NodeIndex index) const;

  Store<D, T>& store_;
  SplitRules<D, T> rules_;
  Observer<D, T>* observer_;
  Buffer<Node> nodes_;
  Buffer<Family<D, T>> families_;
  NodeIndex free_children_ = 0;  // a list of unused families, linked through `children`
  Buffer<Unsettled> unsettled_;
};

/// The space of a root that holds `centers`: `declared` if there is one, doubled towards them as
/// often as it takes; or else a cube around them, with a margin if the data is `growing`.
template <int D, class T>
Box<D, T> root_cell(const Box<D, T>& declared, const Box<D, T>& centers, bool growing);

}  // namespace ninecell::detail
