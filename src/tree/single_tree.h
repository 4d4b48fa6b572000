#pragma once

#include "tree/forest_partition.h"
#include "tree/tree_view.h"

namespace ninecell::detail {

/// The quadtree and the octree.
template <int D, class T>
class SingleTree final : public ForestPartition<D, T> {
 public:
  explicit SingleTree(const Config<D, T>& config)
      : ForestPartition<D, T>(config, {config.tree, config.bounds, config.tree.leaf_capacity}),
        view_(*this, forest_) {}

  /// Refuses settings that force too many nodes.
  static Status check(const Config<D, T>& config);

  bool arrange(const Source<D, T>& source, bool growing, Executor* executor) override;
  void collect(const Probe<D, T>& probe, RunBatch& batch) const override;
  void seek(NearestSearch<D, T>& search) const override;
  void cast(Caster<D, T>& caster) const override;
  [[nodiscard]] Box<D, T> ring_bounds(const Point<D, T>& at, std::uint32_t rings) const override;

  void for_each_cell(Visitor<Cell<D, T>> visitor) const override {
    static_cast<void>(this->visit_cells(0, visitor));
  }
  void describe(Stats<D, T>& stats) const override {
    stats.structure = Structure::kTree;
    stats.bytes += forest_.bytes();
  }
  [[nodiscard]] const char* find_fault() const override { return forest_.find_fault(0, 0); }
  [[nodiscard]] Tree<D, T>* tree() override { return &view_; }

 private:
  using ForestPartition<D, T>::forest_;
  using ForestPartition<D, T>::store_;

  [[nodiscard]] NodeIndex root_for(const Box<D, T>& /*box*/) const override { return 0; }

  TreeView<D, T> view_;
};

}  // namespace ninecell::detail
