#pragma once

#include "partition/partition.h"
#include "tree/tree_builder.h"
#include "tree/tree_editor.h"
#include "tree/tree_search.h"
#include "tree/tree_view.h"

namespace ninecell::detail {

/// The quadtree and the octree as a structure. `Orthtree` describes the layout.
template <int D, class T>
class TreePartition : public Partition<D, T> {
 public:
  TreePartition(Allocator* allocator, const SplitRules<D, T>& rules);
  explicit TreePartition(const Config<D, T>& config)
      : TreePartition(config.allocator, {config.tree, config.bounds}) {}

  /// Refuses settings that force too many nodes.
  static Status check(const Config<D, T>& config);
  /// Must succeed before anything else is called.
  [[nodiscard]] bool open();

  /// Gets all the memory that `build` cannot do without.
  [[nodiscard]] bool reserve_build(const Source<D, T>& source) {
    return TreeBuilder<D, T>(tree_).reserve(source, nullptr);
  }
  bool build(const Source<D, T>& source, Executor* executor) override;
  void clear() override;
  bool prepare(std::size_t count) override;
  void insert(const Item<D, T>& item, Observer<D, T>* observer) override {
    TreeEditor(tree_, observer).insert(item);
  }
  void move(Id id, const Box<D, T>& to, Observer<D, T>* observer) override {
    TreeEditor(tree_, observer).move(id, to);
  }
  void erase(Id id, Observer<D, T>* observer) override { TreeEditor(tree_, observer).erase(id); }
  void set_mask(Id id, Mask mask) override { TreeEditor(tree_).set_mask(id, mask); }

  void copy(const Partition<D, T>& from, Copier& copier) override {
    const auto& other = static_cast<const TreePartition&>(from);
    copier.copy(store_, other.store_);  // Clang 16 rejects a pointer to this member
    copier.copy(tree_, other.tree_);
  }

  [[nodiscard]] std::size_t block_count() const override { return tree_.node_count(); }
  void compact(std::size_t block) override { tree_.compact(static_cast<NodeIndex>(block)); }

  [[nodiscard]] Box<D, T> ring_bounds(const Point<D, T>& at, std::uint32_t rings) const override;
  void collect_rings(const Point<D, T>& /*at*/, std::uint32_t /*rings*/, const Probe<D, T>& probe,
                     RunBatch& batch) const override {
    search_.collect(probe, batch);
  }
  void for_each_cell(Visitor<Cell<D, T>> visitor) const override {
    tree_.for_each_cell(kRoot, 0, visitor);
  }
  void describe(Stats<D, T>& stats) const override;
  [[nodiscard]] const char* find_fault() const override { return tree_.find_fault(); }
  [[nodiscard]] Tree<D, T>* tree() override { return &view_; }

  [[nodiscard]] const Orthtree<D, T>& nodes() const { return tree_; }
  [[nodiscard]] Orthtree<D, T>& nodes() { return tree_; }

 protected:
  using Partition<D, T>::store_;

  Orthtree<D, T> tree_;
  TreeSearch<D, T> search_;

 private:
  TreeView<D, T> view_;
};

/// The leaf at `at`, and `rings` rings of its like around it.
template <int D, class T>
Box<D, T> rings_in_tree(const Orthtree<D, T>& tree, const Point<D, T>& at, std::uint32_t rings) {
  const Box<D, T> leaf = tree[tree.leaf_at(at)].cell;
  Box<D, T> block = leaf;
  enclose(block, box_at(at));
  Point<D, T> margin;
  for (int axis = 0; axis < D; ++axis) {
    margin[axis] = (leaf.max[axis] - leaf.min[axis]) * static_cast<T>(rings);
  }
  return inflate(block, margin);
}

}  // namespace ninecell::detail
