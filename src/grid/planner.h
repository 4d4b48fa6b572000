#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "grid/plan.h"
#include "grid/sample.h"
#include "ninecell/config.h"
#include "storage/source.h"

namespace ninecell::detail {

/// Chooses what the caller left open: the cell size, the window, and for `make_auto` whether to
/// have cells at all. It goes by a sample and counts alone, so the same history gives the same
/// plan.
template <int D, class T>
class Planner {
 public:
  Planner(Structure structure, const Config<D, T>& config);

  /// Refuses bounds and a cell size that together make too many cells.
  static Status check(const Config<D, T>& config);

  [[nodiscard]] Sample<D, T>& sample() { return sample_; }
  [[nodiscard]] bool has_fixed_cells() const { return cell_size_.has_value(); }
  void set_radius(T radius) {
    if (std::exchange(radius_, radius) != radius) forget();
  }

  /// The plan for a bulk build: `current`, if that is from the last call and little has changed.
  /// Nothing if memory ran out.
  [[nodiscard]] std::optional<GridPlan<D, T>> plan_for(const Source<D, T>& source,
                                                       const GridPlan<D, T>& current);
  /// Says that the last plan for a build is not in use, or that its sample is gone.
  void forget() { planned_.reset(); }
  /// The plan for an index that is empty, and expects so many items.
  [[nodiscard]] GridPlan<D, T> plan_ahead(std::size_t items) const;
  /// A new plan, if the sampled items have changed so much that it is worth moving them all.
  [[nodiscard]] std::optional<GridPlan<D, T>> review(const GridPlan<D, T>& current);

  void copy(const Planner& from, Copier& copier) {
    copier.members(*this, from, &Planner::radius_, &Planner::sample_, &Planner::planned_);
  }

  [[nodiscard]] std::size_t bytes() const { return sample_.bytes(); }

 private:
  /// A cube, cut into slices along x.
  struct CellShape {
    double side;
    int slices;
  };

  /// The plan for the sampled items, of which `survey` is true, in place of `current`.
  [[nodiscard]] GridPlan<D, T> plan(const Survey<D, T>& survey, const GridPlan<D, T>& current);
  [[nodiscard]] T side_for_large_boxes(const Density& density);
  [[nodiscard]] CellShape best_cell(const Density& density, T box_side, T overhang) const;
  [[nodiscard]] std::optional<CellShape> affordable_cell(CellShape cell, const Density& density,
                                                         const Box<D, T>& space,
                                                         double items) const;
  [[nodiscard]] GridPlan<D, T> lay_out(CellShape cell, const Density& density,
                                       const Box<D, T>& space, bool has_window) const;
  [[nodiscard]] static double window_cells(CellShape cell, const Box<D, T>& space);

  bool may_choose_tree_;
  std::optional<T> cell_size_;
  std::optional<Box<D, T>> bounds_;
  T radius_;
  Sample<D, T> sample_;
  std::optional<Survey<D, T>> planned_;  // the items of the last plan for a build
};

}  // namespace ninecell::detail
