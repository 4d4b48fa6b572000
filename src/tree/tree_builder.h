#pragma once

#include <cstddef>

#include "tree/orthtree.h"

namespace ninecell::detail {

/// Splits leaves, many levels at a time, by sorting their items on the paths that they take. If
/// memory for more nodes runs out, leaves just stay large.
template <int D, class T>
class TreeBuilder {
 public:
  explicit TreeBuilder(Orthtree<D, T>& tree) : tree_(tree), store_(tree.store()) {}

  /// Gets all the memory that `build` cannot do without. It changes no item.
  [[nodiscard]] bool reserve(const Source<D, T>& source, Executor* executor);
  /// Sorts `source` into the store, which was just reset for it.
  void build(const Source<D, T>& source, const Box<D, T>& root_cell, Executor* executor);
  /// Makes the tree of items that are in the store already.
  void adopt(Run items);
  /// Splits every leaf from `index` down that wants to. It uses the store's sorter and staging.
  void split_crowded(NodeIndex index, int depth);

 private:
  [[nodiscard]] bool reserve_sort(std::size_t items, bool boxes, Executor* executor);
  void split(NodeIndex index, int depth);
  void make_heap(NodeIndex index);
  bool stage(Run items);
  void sort_below(NodeIndex index, int depth, const Source<D, T>& source, Slot first,
                  Executor* executor);
  void hang(NodeIndex index, int depth, const std::uint32_t* starts, int levels, Slot first);
  void give(NodeIndex index, Run items);

  Orthtree<D, T>& tree_;
  Store<D, T>& store_;
};

}  // namespace ninecell::detail
