#include "hybrid/hybrid.h"

#include <algorithm>

#include "base/stamp.h"
#include "base/tasks.h"
#include "grid/reach.h"
#include "tree/point_descent.h"

namespace ninecell::detail {
namespace {

template <int D, class T>
SplitRules<D, T> rules_for(const Config<D, T>& config) {
  SplitRules<D, T> rules{config.tree, {}, config.crowd_threshold};
  rules.config.build = TreeBuild::kAdaptive;
  rules.config.max_node_size = kInfinity<T>;
  return rules;
}

template <class Visit>
bool for_each_cell_of(const CellRange& range, const Visit& visit) {
  for (std::int32_t z = range.min[2]; z <= range.max[2]; ++z) {
    for (std::int32_t y = range.min[1]; y <= range.max[1]; ++y) {
      for (std::int32_t x = range.min[0]; x <= range.max[0]; ++x) {
        if (!visit(CellAt{x, y, z})) return false;
      }
    }
  }
  return true;
}

}  // namespace

template <int D, class T>
Hybrid<D, T>::Hybrid(const Config<D, T>& config)
    : Base(config, rules_for(config)),
      used_(config.allocator),
      is_used_(config.allocator),
      planner_(config, wish_for(config)) {}

template <int D, class T>
bool Hybrid<D, T>::arrange(const Source<D, T>& source, bool growing, Executor* executor) {
  const Roots roots(planner_.plan(source, growing, roots_.layout));
  KeySorter& sorter = store_.sorter();
  if (!sorter.reserve_keys(roots.count(), executor) || !forest_.reserve_nodes(roots.count()) ||
      !used_.reserve(roots.count()) || !is_used_.reserve(roots.count())) {
    return false;
  }
  for_each_share(executor, task_count(executor, source.size(), kBuildGrain), source.size(),
                 [roots, shapes = source.shapes, keys = sorter.keys()](Share rows) {
                   for (std::size_t row = rows.begin; row < rows.end; ++row)
                     keys[row] = roots.root_for(shapes[row]);
                 });
  roots_ = roots;
  store_.reset(source);
  store_.fill(source, 0, executor);

  const std::uint32_t* starts = sorter.starts();
  used_.clear();
  is_used_.set_size(roots.count());
  std::fill(is_used_.begin(), is_used_.end(), false);
  forest_.reset(roots.count());
  forest_.plant(0, root_cell({}, source.survey.centers, growing), {starts[0], starts[1]});
  for_each_cell_of(roots.cells, [&](const CellAt& cell) {
    const NodeIndex root = roots.root_at(cell);
    forest_.plant(root, roots.layout.box_of({cell, cell}, 0), {starts[root], starts[root + 1]});
    if (starts[root] != starts[root + 1]) note_used(root, cell);
    return true;
  });
  reach_ = reach_of(store_.columns(), {starts[1], static_cast<Slot>(store_.size())});

  forest_.split_crowded(0);
  for (const CellAt& cell : used_) forest_.split_crowded(roots.root_at(cell));
  return true;
}

template <int D, class T>
void Hybrid<D, T>::note_used(NodeIndex root, const CellAt& cell) {
  if (!std::exchange(is_used_[root], true)) static_cast<void>(used_.push_back(cell));  // reserved
}

template <int D, class T>
bool Hybrid<D, T>::add(const Item<D, T>& item) {
  if (const NodeIndex root = root_for(item.box); root != 0) {
    note_used(root, roots_.layout.cell_of(center(item.box)));
    extend_reach(reach_, item.box);
  }
  planner_.note_added(center(item.box));
  return Base::add(item);
}

template <int D, class T>
void Hybrid<D, T>::erase(Slot slot) {
  planner_.note_erased();
  Base::erase(slot);
}

template <int D, class T>
bool Hybrid<D, T>::overwrite(Slot slot, const Box<D, T>& box) {
  if (store_.columns().boxes && root_for(box) != 0) extend_reach(reach_, box);
  return Base::overwrite(slot, box);
}

template <int D, class T>
void Hybrid<D, T>::settle() {
  this->outgrown_ |= planner_.stale(store_.size());
  Base::settle();
}

/// Descends the trees of the cells in `range`. Roots are siblings, a few at a time along each row.
template <int D, class T>
template <class Guide>
bool Hybrid<D, T>::descend_cells(const CellRange& range, Guide& guide) const {
  if (range.empty()) return true;
  if (range.count() > 4 * static_cast<double>(used_.size())) {
    // A huge query costs no more than the occupied cells.
    return std::all_of(used_.begin(), used_.end(), [&](const CellAt& cell) {
      return !range.holds(cell) || descend(forest_, roots_.root_at(cell), guide);
    });
  }
  CellRange row_starts = range;
  row_starts.max[0] = range.min[0];
  return for_each_cell_of(row_starts, [&](const CellAt& start) {
    const NodeIndex first = roots_.root_at(start);
    const auto end = static_cast<NodeIndex>(first + range.width(0));
    for (NodeIndex eldest = first - first % kChildren<D>; eldest < end; eldest += kChildren<D>) {
      const std::uint32_t siblings =
          (1U << std::min(end - eldest, kChildren<D>)) - (1U << (std::max(first, eldest) - eldest));
      if (!descend(forest_, eldest, siblings, 0, guide)) return false;
    }
    return true;
  });
}

template <int D, class T>
template <class Guide>
bool Hybrid<D, T>::descend_outside(Guide& guide) const {
  return forest_.nodes()[0].total == 0 || descend(forest_, 0, guide);
}

template <int D, class T>
void Hybrid<D, T>::collect(const Probe<D, T>& probe, RunBatch& batch) const {
  RegionGuide<D, T> guide{probe, batch};
  if (!descend_outside(guide)) return;
  const CellRange range = roots_.layout.range_of(probe.centers(reach_));
  if (range.min == range.max) {
    descend_to_region(forest_, roots_.root_at(range.min), guide);
  } else {
    descend_cells(range, guide);
  }
}

/// Starts in the cell of the query, and widens the block until the k-th best lies inside it.
template <int D, class T>
void Hybrid<D, T>::seek(NearestSearch<D, T>& search) const {
  NearestGuide<D, T> guide{search};
  CellRange done = roots_.layout.rings_around(search.at(), 0);
  if (!descend_to_nearest(forest_, roots_.root_at(done.min), guide) || !descend_outside(guide))
    return;
  const auto visit = [&](const CellRange& part) { return descend_cells(part, guide); };
  for (std::int64_t rings = 1;; rings *= 2) {
    const Box<D, T> near = inflate(box_at(search.at()), search.reach());
    const CellRange wanted = roots_.layout.range_of(inflate(near, reach_));
    if (done.holds(wanted.min) && done.holds(wanted.max)) return;
    const CellRange block = roots_.layout.rings_around(search.at(), rings);
    const bool last = block.count() > 4 * static_cast<double>(used_.size());
    if (!for_each_part(last ? wanted : wanted.within(block), done, visit) || last) return;
    done = block;
  }
}

template <int D, class T>
void Hybrid<D, T>::cast(Caster<D, T>& caster) const {
  RayGuide<D, T> guide{caster};
  if (!descend_outside(guide)) return;
  caster.march(store_.extent(), 2 * roots_.layout.cell_size, used_.size() / 8 + 4,
               [&](const Box<D, T>& path) {
                 descend_cells(roots_.layout.range_of(inflate(path, reach_)), guide);
               });
}

template <int D, class T>
void Hybrid<D, T>::collect_rings(const Point<D, T>& at, std::uint32_t rings,
                                 const Probe<D, T>& probe, RunBatch& batch) const {
  if (store_.columns().boxes) return collect(probe, batch);
  RegionGuide<D, T> guide{probe, batch};
  if (descend_outside(guide)) descend_cells(roots_.layout.rings_around(at, rings), guide);
}

template <int D, class T>
void Hybrid<D, T>::for_each_cell(Visitor<Cell<D, T>> visitor) const {
  const auto visit = [&](NodeIndex root) {
    return forest_.nodes()[root].total == 0 || this->visit_cells(root, visitor);
  };
  if (!visit(0)) return;
  for (const CellAt& cell : used_) {
    if (!visit(roots_.root_at(cell))) return;
  }
}

template <int D, class T>
void Hybrid<D, T>::describe(Stats<D, T>& stats) const {
  stats.structure = Structure::kHybrid;
  stats.cell_size = roots_.layout.cell_size;
  stats.bytes += forest_.bytes() + used_.capacity() * sizeof(CellAt) + is_used_.capacity();
}

template <int D, class T>
const char* Hybrid<D, T>::find_fault() const {
  const char* fault = forest_.find_fault(0, 0);
  std::size_t total = forest_.nodes()[0].total;
  for (const CellAt& cell : used_) {
    const NodeIndex root = roots_.root_at(cell);
    total += forest_.nodes()[root].total;
    if (fault == nullptr) fault = forest_.find_fault(root, root);
  }
  if (total != store_.size()) return "an occupied cell is not listed";
  this->for_each_group(0, this->block_count(), [&](Run run) {
    for (Slot slot = run.begin; slot < run.end; ++slot) {
      const Box<D, T> box = store_.columns().box(slot);
      const NodeIndex root = root_for(box);
      if (!forest_.nodes()[forest_.home_of(root, box)].block.run().holds(slot))
        fault = "an item is in the wrong cell";
      if (root != 0 && !contains(inflate(box_at(center(box)), reach_), box))
        fault = "an item reaches further than the grid knows";
    }
    return fault == nullptr;
  });
  return fault;
}

#define NINECELL_STAMP(D, T) template class Hybrid<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
