#pragma once

#include "query/traversal.h"
#include "tree/jump_table.h"

namespace ninecell::detail {

/// The traversals of a tree.
///
/// A point lies on its own side of every split above it, and only leaves hold points. So in a tree
/// of points, the way down to a query needs no test of what the children hold.
template <int D, class T>
class TreeSearch final : public Traversal<D, T> {
 public:
  explicit TreeSearch(const Orthtree<D, T>& tree) : tree_(tree) {}

  /// Where to start in a hybrid.
  void set_jump_table(const JumpTable<D, T>& jumps) { jumps_ = &jumps; }

  [[nodiscard]] Box<D, T> extent() const override { return tree_.bounds(kRoot); }
  void collect(const Probe<D, T>& probe, RunBatch& batch) const override;
  void seek(NearestSearch<D, T>& search) const override;
  void cast(Caster<D, T>& caster) const override;

  [[nodiscard]] std::size_t block_count() const override { return tree_.node_count(); }
  [[nodiscard]] Run block(std::size_t number) const override {
    return tree_[static_cast<NodeIndex>(number)].block.run();
  }

 private:
  [[nodiscard]] NodeIndex deepest_around(const Box<D, T>& box, NodeIndex index) const;
  void report_way_to(NodeIndex index, Observer<D, T>& observer, bool prunes) const;
  void report_siblings_pruned(NodeIndex index, Observer<D, T>& observer) const;

  const Orthtree<D, T>& tree_;
  const JumpTable<D, T>* jumps_ = nullptr;
};

}  // namespace ninecell::detail
