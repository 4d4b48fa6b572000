#pragma once

#include <cstddef>

#include "tree/jump_table.h"
#include "tree/tree_partition.h"

namespace ninecell::detail {

/// A coarse grid in which every cell is the root of a tree. Most stay a single leaf; a crowded one
/// splits.
///
/// The cells are the nodes of one size in a single tree. A `JumpTable` takes a query straight to
/// its cell, and the few nodes above the cells sum up what is occupied, hold the boxes that are
/// larger than a cell, and let the grid grow without moving an item.
template <int D, class T>
class Hybrid final : public TreePartition<D, T> {
 public:
  explicit Hybrid(const Config<D, T>& config);

  /// Refuses bounds and a cell size that together make too many cells.
  static Status check(const Config<D, T>& config);

  bool build(const Source<D, T>& source, Executor* executor) override;
  void clear() override;
  void maintain(std::size_t updates) override;
  void copy(const Partition<D, T>& from, Copier& copier) override;

  [[nodiscard]] Box<D, T> ring_bounds(const Point<D, T>& at, std::uint32_t rings) const override;
  void for_each_cell(Visitor<Cell<D, T>> visitor) const override;
  void describe(Stats<D, T>& stats) const override;
  [[nodiscard]] Tree<D, T>* tree() override { return nullptr; }

 private:
  using Base = TreePartition<D, T>;
  using Base::store_;
  using Base::tree_;

  [[nodiscard]] int levels_for(std::size_t items) const;
  void size_cells(const Box<D, T>& root, std::size_t items);
  void restart_jumps();

  JumpTable<D, T> jumps_;
  // What the cells and the jump table were made for.
  Box<D, T> planned_root_;
  std::size_t planned_items_ = 0;
};

}  // namespace ninecell::detail
