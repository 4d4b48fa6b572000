#pragma once

#include "ninecell/tree.h"
#include "query/partition.h"
#include "tree/forest.h"

namespace ninecell::detail {

/// The public face of a single tree's nodes.
template <int D, class T>
class TreeView final : public Tree<D, T> {
 public:
  TreeView(Partition<D, T>& partition, Forest<D, T>& forest)
      : partition_(partition), forest_(forest) {}

  [[nodiscard]] Node<D, T> root() const override { return {&forest_, 0}; }
  void walk(WalkOrder order, Visitor<Node<D, T>> visitor) const override;
  [[nodiscard]] std::optional<Node<D, T>> locate(const Point<D, T>& at) const override;
  Status items_at(const Point<D, T>& at, Buffer<Id>& found) const override;
  void prune() override { forest_.prune(0); }
  Status rebuild() override;

 private:
  Partition<D, T>& partition_;
  Forest<D, T>& forest_;
};

}  // namespace ninecell::detail
