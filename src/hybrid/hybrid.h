#pragma once

#include <cstddef>

#include "grid/planner.h"
#include "tree/forest_partition.h"

namespace ninecell::detail {

/// A coarse grid in which every cell is the root of a tree. Most stay a single leaf; a crowded one
/// splits. What is outside the grid or larger than a cell goes to root 0, a tree over all of space.
template <int D, class T>
class Hybrid final : public ForestPartition<D, T> {
 public:
  explicit Hybrid(const Config<D, T>& config);

  static Status check(const Config<D, T>& config) {
    return Planner<D, T>::check(config, wish_for(config));
  }

  bool arrange(const Source<D, T>& source, bool growing, Executor* executor) override;
  bool add(const Item<D, T>& item) override;
  void erase(Slot slot) override;
  bool overwrite(Slot slot, const Box<D, T>& box) override;
  void settle() override;
  void set_usual_radius(T radius) override { planner_.set_radius(radius); }

  void collect(const Probe<D, T>& probe, RunBatch& batch) const override;
  void seek(NearestSearch<D, T>& search) const override;
  void cast(Caster<D, T>& caster) const override;
  void collect_rings(const Point<D, T>& at, std::uint32_t rings, const Probe<D, T>& probe,
                     RunBatch& batch) const override;
  [[nodiscard]] Box<D, T> ring_bounds(const Point<D, T>& at, std::uint32_t rings) const override {
    return roots_.layout.hull_of(roots_.layout.rings_around(at, rings), 0);
  }

  void for_each_cell(Visitor<Cell<D, T>> visitor) const override;
  void describe(Stats<D, T>& stats) const override;
  [[nodiscard]] const char* find_fault() const override;

 private:
  using Base = ForestPartition<D, T>;
  using Base::forest_;
  using Base::store_;

  /// The coarse cells, numbered row by row from root 1.
  struct Roots {
    Layout<D, T> layout;
    CellRange cells;
    Box<D, T> space;

    Roots() = default;
    explicit Roots(const Layout<D, T>& from)
        : layout(from), cells(from.all_cells()), space(from.box_of(cells, 0)) {}

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(cells.count()) + 1; }
    [[nodiscard]] NodeIndex root_at(const CellAt& cell) const {
      return static_cast<NodeIndex>(1 + cell[0] +
                                    cells.width(0) * (cell[1] + cells.width(1) * cell[2]));
    }
    [[nodiscard]] NodeIndex root_for(const Box<D, T>& box) const {
      const Point<D, T> at = center(box);
      const bool in_grid = contains(space, box_at(at)) && longest_side(box) <= layout.cell_size;
      return in_grid ? root_at(layout.cell_of(at)) : 0;
    }
  };

  static CellWish wish_for(const Config<D, T>& config) {
    return {.crowd = config.crowd_threshold / 3.0,
            .box_crowd = config.crowd_threshold / 3.0,
            .cells_per_item = 0.125,
            .max_cells = kMaxFixedNodes,
            .row_multiple = 1};
  }

  [[nodiscard]] NodeIndex root_for(const Box<D, T>& box) const override {
    return roots_.root_for(box);
  }
  void note_used(NodeIndex root, const CellAt& cell);
  template <class Guide>
  bool descend_cells(const CellRange& range, Guide& guide) const;
  template <class Guide>
  bool descend_outside(Guide& guide) const;

  Roots roots_;
  Point<D, T> reach_;    // how far the items in cells extend from their centres
  Buffer<CellAt> used_;  // the cells that have held an item since the last build
  Buffer<bool> is_used_;
  Planner<D, T> planner_;
};

}  // namespace ninecell::detail
