#include "hybrid/hybrid.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/errors.h"
#include "base/stamp.h"

namespace ninecell::detail {
namespace {

template <int D, class T>
SplitRules<D, T> rules_for(const Config<D, T>& config) {
  SplitRules<D, T> rules{config.tree, config.bounds, config.cell_size.value_or(1),
                         config.crowd_threshold, config.cell_size.has_value()};
  rules.config.build = TreeBuild::kAdaptive;
  rules.config.max_node_size = kInfinity<T>;
  if (!rules.has_bounds()) return rules;
  // A cube of 2^k cells, so that halving it arrives at them.
  T side = config.cell_size.value_or(longest_side(config.bounds));
  while (side < longest_side(config.bounds)) side *= 2;
  for (int axis = 0; axis < D; ++axis) {
    rules.bounds.max[axis] = std::max(rules.bounds.max[axis], rules.bounds.min[axis] + side);
  }
  return rules;
}

}  // namespace

template <int D, class T>
Hybrid<D, T>::Hybrid(const Config<D, T>& config)
    : Base(config.allocator, rules_for(config)), jumps_(tree_) {
  this->search_.set_jump_table(jumps_);
}

template <int D, class T>
Status Hybrid<D, T>::check(const Config<D, T>& config) {
  if (!config.cell_size || count_cells(config.bounds, *config.cell_size, 1) <= kMaxFixedNodes)
    return {};
  return out_of_range(
      "the bounds and cell size make too many cells (the limit is 2^24 for a hybrid); use larger "
      "cells or a hash");
}

/// How often to halve the root, for cells that an even spread leaves short of the threshold.
template <int D, class T>
int Hybrid<D, T>::levels_for(std::size_t items) const {
  const std::size_t least_crowd =
      std::max<std::size_t>(tree_.rules().crowd_threshold * 3 / 4 >> D, 4);
  return std::min((static_cast<int>(std::bit_width(items / least_crowd | 1)) - 1) / D, 24 / D);
}

template <int D, class T>
void Hybrid<D, T>::size_cells(const Box<D, T>& root, std::size_t items) {
  planned_root_ = root;
  planned_items_ = items;
  SplitRules<D, T>& rules = tree_.rules();
  if (rules.grid_is_fixed || longest_side(root) == 0) return;
  rules.grid_cell_size =
      std::max(std::ldexp(longest_side(root), -levels_for(items)), std::numeric_limits<T>::min());
}

template <int D, class T>
void Hybrid<D, T>::restart_jumps() {
  const double cells = double{longest_side(planned_root_)} / tree_.rules().grid_cell_size;
  jumps_.reset(cells < 1 ? 0 : std::min(std::ilogb(1.5 * cells), levels_for(planned_items_)));
}

template <int D, class T>
bool Hybrid<D, T>::build(const Source<D, T>& source, Executor* executor) {
  const T old_cell_size = tree_.rules().grid_cell_size;
  size_cells(tree_.rules().root_cell(source.survey.centers, false), source.size());
  if (!Base::build(source, executor)) {
    tree_.rules().grid_cell_size = old_cell_size;
    return false;
  }
  planned_root_ = tree_[kRoot].cell;
  restart_jumps();
  jumps_.fill(SIZE_MAX);
  return true;
}

template <int D, class T>
void Hybrid<D, T>::clear() {
  Base::clear();
  size_cells(tree_[kRoot].cell, 0);
  jumps_.reset(0);
}

/// New cells take effect as their nodes are next touched.
template <int D, class T>
void Hybrid<D, T>::maintain(std::size_t updates) {
  constexpr std::size_t kEntriesPerUpdate = 32;
  const std::size_t items = store_.size();
  if (tree_[kRoot].cell != planned_root_ || items > 2 * planned_items_ ||
      4 * items < planned_items_) {
    size_cells(tree_[kRoot].cell, items);
    restart_jumps();
  }
  jumps_.fill(updates * kEntriesPerUpdate);
}

template <int D, class T>
void Hybrid<D, T>::copy(const Partition<D, T>& from, Copier& copier) {
  Base::copy(from, copier);
  copier.members(*this, static_cast<const Hybrid&>(from), &Hybrid::jumps_, &Hybrid::planned_root_,
                 &Hybrid::planned_items_);
}

template <int D, class T>
Box<D, T> Hybrid<D, T>::ring_bounds(const Point<D, T>& at, std::uint32_t rings) const {
  const Lattice<D, T> cells{tree_[kRoot].cell.min, splat<D>(tree_.rules().grid_cell_size)};
  return cells.hull_of(cells.rings_around(at, rings));
}

template <int D, class T>
void Hybrid<D, T>::for_each_cell(Visitor<Cell<D, T>> visitor) const {
  if (store_.size() > 0) Base::for_each_cell(visitor);
}

template <int D, class T>
void Hybrid<D, T>::describe(Stats<D, T>& stats) const {
  stats.structure = Structure::kHybrid;
  stats.cell_size = tree_.rules().grid_cell_size;
  stats.bytes += tree_.bytes() + jumps_.bytes();
}

NINECELL_STAMP_CLASS(Hybrid)

}  // namespace ninecell::detail
