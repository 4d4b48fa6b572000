#pragma once

#include <cstddef>

#include "query/partition.h"
#include "tree/forest.h"

namespace ninecell::detail {

/// What the tree and the hybrid have in common: everything that follows once an item's root is
/// known. Root 0 is a tree over all of space.
template <int D, class T>
class ForestPartition : public Partition<D, T> {
 public:
  bool add(const Item<D, T>& item) override {
    note_position(item.box);
    return forest_.add(root_for(item.box), item);
  }

  void erase(Slot slot) override { forest_.erase(root_for(store_.columns().box(slot)), slot); }

  bool overwrite(Slot slot, const Box<D, T>& box) override {
    const NodeIndex root = root_for(box);
    return (root != 0 || within_root(box)) && forest_.overwrite(root, slot, box);
  }

  void set_mask(Slot slot, Mask mask) override {
    Partition<D, T>::set_mask(slot, mask);
    const Box<D, T> box = store_.columns().box(slot);
    forest_.widen(root_for(box), box, mask);
  }

  void settle() override {
    if (!std::exchange(outgrown_, false) || !this->rebuild(true)) forest_.settle();
  }

  [[nodiscard]] std::size_t block_count() const override { return forest_.nodes().size(); }

  void for_each_group(std::size_t first_block, std::size_t last_block,
                      Visitor<Run> visitor) const override {
    for (const TreeNode<D, T>& node :
         forest_.nodes().subspan(first_block, last_block - first_block)) {
      if (node.block.size() > 0 && !visitor(node.block.run())) return;
    }
  }

  [[nodiscard]] Box<D, T> cell_for(const Box<D, T>& box) const override {
    return forest_.nodes()[forest_.home_of(root_for(box), box)].cell;
  }

 protected:
  using Partition<D, T>::store_;

  ForestPartition(const Config<D, T>& config, const SplitRules<D, T>& rules)
      : Partition<D, T>(config.allocator), forest_(store_, rules, config.observer) {}

  [[nodiscard]] virtual NodeIndex root_for(const Box<D, T>& box) const = 0;

  /// Visits a node and those below it, except the pruned. False if the visitor stopped.
  [[nodiscard]] bool visit_cells(NodeIndex index, Visitor<Cell<D, T>> visitor) const {
    const TreeNode<D, T>& node = forest_.nodes()[index];
    if (!visitor(
            {node.cell, node.depth, node.is_leaf(), store_.columns().ids_of(node.block.run())}))
      return false;
    for (NodeIndex child = node.children; !node.is_leaf() && child < node.children + kChildren<D>;
         ++child) {
      if (forest_.shows(child) && !visit_cells(child, visitor)) return false;
    }
    return true;
  }

  Forest<D, T> forest_;
  bool outgrown_ = false;

 private:
  [[nodiscard]] bool within_root(const Box<D, T>& box) const {
    return contains(forest_.nodes()[0].cell, box_at(center(box)));
  }

  /// An item outside root 0 is found all the same, but `settle` should grow the root for it.
  void note_position(const Box<D, T>& box) { outgrown_ |= !within_root(box) && root_for(box) == 0; }
};

}  // namespace ninecell::detail
