#pragma once

// The runs that a region touches.

#include <algorithm>
#include <bit>

#include "grid/ordered_strips.h"
#include "grid/strip_grid.h"

namespace ninecell::detail {

/// The cells of a level that may hold items centred in `centers`. It may be empty.
template <int D, class T, class Directory>
NINECELL_INLINE CellRange StripGrid<D, T, Directory>::range_at(int level,
                                                               const Box<D, T>& centers) const {
  if (!cell_tables().empty())
    return at_level(level_tables_.cells().within(layout_.range_of(centers)), level);
  return at_level(layout_.range_of(intersection(centers, store_.extent())), level);
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::collect(const Probe<D, T>& probe, RunBatch& batch) const {
  if (!overlaps(probe.bounds, store_.extent())) return;
  for (std::uint32_t left = levels_; left != 0; left &= left - 1) {
    const int level = std::countr_zero(left);
    if (!collect_range(probe, range_at(level, probe.centers(reach_[level])), level, batch)) return;
  }
}

template <int D, class T, class Directory>
NINECELL_INLINE bool StripGrid<D, T, Directory>::collect_range(const Probe<D, T>& probe,
                                                               const CellRange& range, int level,
                                                               RunBatch& batch) const {
  constexpr double kFewStrips = 64;
  constexpr double kWorthHalving = 1500;
  if (range.empty()) return true;
  const double strips = strips_of(range).count();
  if (strips > kFewStrips) [[unlikely]] {
    // A huge query costs no more than the occupied cells.
    const bool sparse = sorter_.lattice().count() == 0;
    const std::size_t to_walk = sparse ? strips_.size() - ordered_strips_ : strips_.size();
    if (strips > 2 * static_cast<double>(to_walk))
      return collect_occupied(probe, range, level, batch);
  }
  if (probe.may_touch && likely_items(range) > kWorthHalving) [[unlikely]]
    return collect_halves(probe, range, level, batch);
  return collect_rows(probe, range, level, batch);
}

template <int D, class T, class Directory>
NINECELL_INLINE bool StripGrid<D, T, Directory>::collect_rows(const Probe<D, T>& probe,
                                                              const CellRange& range, int level,
                                                              RunBatch& batch) const {
  const std::int32_t first_x = range.min[0];
  const std::int32_t last_x = range.max[0];
  const bool tabled = !cell_tables().empty() && probe.observer == nullptr;
  for (std::int32_t z = D == 3 ? range.min[2] : 0; z <= (D == 3 ? range.max[2] : 0); ++z) {
    for (std::int32_t y = range.min[1]; y <= range.max[1]; ++y) {
      if (tabled) {
        const Slot* line = level_tables_.at(level).line(first_x, y, z);
        if (!batch.add({line[0], line[last_x - first_x + 1]})) return false;
        continue;
      }
      if (probe.observer != nullptr) [[unlikely]] {
        if (!batch.flush()) return false;  // so that each test follows its cells
        probe.observer->entered(layout_.box_of({{first_x, y, z}, {last_x, y, z}}, level));
      }
      for (std::int32_t x = first_x & -kStripCells; x <= last_x; x += kStripCells) {
        const StripIndex strip = directory_.find(StripKey::of({x, y, z}, level));
        if (strip == kNoStrip) continue;
        if (!batch.add(strips_[strip].run(std::max(first_x - x, 0),
                                          std::min(last_x - x, kStripCells - 1))))
          return false;
      }
    }
  }
  return true;
}

template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::may_touch(const Probe<D, T>& probe, const CellRange& range,
                                           int level) const {
  const Box<D, T> items =
      intersection(inflate(layout_.hull_of(range, level), reach_[level]), store_.extent());
  if (probe.may_touch(items)) return true;
  if (probe.observer != nullptr) probe.observer->pruned(layout_.box_of(range, level));
  return false;
}

/// For a shape that fills little of its bounds: halves the range until it is ruled out or small.
template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::collect_halves(const Probe<D, T>& probe, const CellRange& range,
                                                int level, RunBatch& batch) const {
  if (probe.observer != nullptr && !batch.flush()) return false;
  if (!may_touch(probe, range, level)) return true;
  if (likely_items(range) <= (D == 2 ? 80 : 400)) return collect_rows(probe, range, level, batch);

  int axis = D == 3 && range.width(2) >= range.width(1) ? 2 : 1;
  if (2 * range.width(0) > 3 * range.width(axis)) axis = 0;  // long rows are the cheapest to scan
  CellRange low = range;
  CellRange high = range;
  high.min[axis] = static_cast<std::int32_t>(range.min[axis] + range.width(axis) / 2);
  low.max[axis] = high.min[axis] - 1;
  return collect_halves(probe, low, level, batch) && collect_halves(probe, high, level, batch);
}

/// For a range with many more strips than items: goes through the strips that exist.
template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::collect_occupied(const Probe<D, T>& probe, const CellRange& range,
                                                  int level, RunBatch& batch) const {
  const auto visit = [&](const Strip& strip) { return collect_strip(probe, range, strip, batch); };
  const std::span<const Strip> strips(strips_);
  return for_each_strip_in(strips.first(ordered_strips_), range, level, visit) &&
         std::all_of(strips.begin() + ordered_strips_, strips.end(), [&](const Strip& strip) {
           return strip.key.level() != level || !range.touches(strip.key.cells()) || visit(strip);
         });
}

template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::collect_strip(const Probe<D, T>& probe, const CellRange& range,
                                               const Strip& strip, RunBatch& batch) const {
  constexpr std::uint32_t kWorthPruning = 48;
  const CellRange cells = range.within(strip.key.cells());
  const Run run = strip.run(cells.min[0] & (kStripCells - 1), cells.max[0] & (kStripCells - 1));
  if (run.size() >= kWorthPruning && probe.may_touch &&
      !may_touch(probe, cells, strip.key.level())) {
    return true;
  }
  if (probe.observer != nullptr) {
    if (!batch.flush()) return false;
    probe.observer->entered(layout_.box_of(cells, strip.key.level()));
  }
  return batch.add(run);
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::collect_rings(const Point<D, T>& at, std::uint32_t rings,
                                               const Probe<D, T>& probe, RunBatch& batch) const {
  if (store_.columns().boxes) return collect(probe, batch);
  if (store_.size() == 0) return;
  collect_range(probe, layout_.rings_around(at, rings).within(range_at(0, store_.extent())), 0,
                batch);
}

}  // namespace ninecell::detail
