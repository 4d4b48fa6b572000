#pragma once

#include <algorithm>
#include <bit>
#include <numbers>

#include "grid/strip_grid.h"

namespace ninecell::detail {

/// Calls `visit(level)` for each bit of `levels`, until it returns false.
template <class Visit>
NINECELL_INLINE void for_each_level(std::uint32_t levels, const Visit& visit) {
  while (levels != 0 && visit(std::countr_zero(levels))) levels &= levels - 1;
}

template <int D, class T, class Directory>
NINECELL_INLINE CellRange StripGrid<D, T, Directory>::range_at(int level,
                                                               const Box<D, T>& bounds) const {
  const Box<D, T> centers = intersection(inflate(bounds, reach_[level]), store_.extent());
  return at_level(layout_.range_of(centers), level);
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::collect(const Probe<D, T>& probe, RunBatch& batch) const {
  if (!overlaps(probe.bounds, store_.extent())) return;
  for_each_level(levels_, [&](int level) {
    return collect_range(probe, range_at(level, probe.bounds), level, batch);
  });
}

template <int D, class T, class Directory>
NINECELL_INLINE bool StripGrid<D, T, Directory>::collect_range(const Probe<D, T>& probe,
                                                               const CellRange& range, int level,
                                                               RunBatch& batch) const {
  constexpr double kFewStrips = 64;
  const double strips = strips_of(range).count();
  if (strips > kFewStrips) [[unlikely]] {
    // A huge query costs no more than the occupied cells.
    if (strips > 2 * static_cast<double>(strips_.size()))
      return collect_occupied(probe, range, level, batch);
    if (probe.may_touch) return collect_halves(probe, range, level, batch);
  }
  return collect_rows(probe, range, level, batch);
}

template <int D, class T, class Directory>
NINECELL_INLINE bool StripGrid<D, T, Directory>::collect_rows(const Probe<D, T>& probe,
                                                              const CellRange& range, int level,
                                                              RunBatch& batch) const {
  const std::int32_t first_x = range.min[0];
  const std::int32_t last_x = range.max[0];
  // The cells of points lie within the table, because the range is cut to their extent.
  const bool tabled =
      !cell_tables().empty() && !store_.columns().boxes && probe.observer == nullptr;
  for (std::int32_t z = D == 3 ? range.min[2] : 0; z <= (D == 3 ? range.max[2] : 0); ++z) {
    for (std::int32_t y = range.min[1]; y <= range.max[1]; ++y) {
      if (tabled) {
        const Slot* line = tables_[0].line(first_x, y, z);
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
  if (range.count() <= (D == 2 ? 96 : 256)) return collect_rows(probe, range, level, batch);

  int axis = D == 3 && range.width(2) >= range.width(1) ? 2 : 1;
  if (2 * range.width(0) > 3 * range.width(axis)) axis = 0;  // long rows are the cheapest to scan
  CellRange low = range;
  CellRange high = range;
  high.min[axis] = static_cast<std::int32_t>(range.min[axis] + range.width(axis) / 2);
  low.max[axis] = high.min[axis] - 1;
  return collect_halves(probe, low, level, batch) && collect_halves(probe, high, level, batch);
}

template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::collect_occupied(const Probe<D, T>& probe, const CellRange& range,
                                                  int level, RunBatch& batch) const {
  constexpr std::uint32_t kWorthPruning = 48;
  for (const Strip& strip : strips_) {
    const CellRange whole = strip.key.cells();
    if (strip.key.level() != level || !range.touches(whole)) continue;
    const int first = std::max(range.min[0], whole.min[0]) - whole.min[0];
    const int last = std::min(range.max[0], whole.max[0]) - whole.min[0];
    const Run run = strip.run(first, last);
    if (run.size() >= kWorthPruning && probe.may_touch &&
        !may_touch(probe, strip.key.cells(first, last), level))
      continue;
    if (probe.observer != nullptr) {
      if (!batch.flush()) return false;
      probe.observer->entered(layout_.box_of(strip.key.cells(first, last), level));
    }
    if (!batch.add(run)) return false;
  }
  return true;
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::collect_rings(const Point<D, T>& at, std::uint32_t rings,
                                               Observer<D, T>* observer, RunBatch& batch) const {
  const CellRange block = layout_.rings_around(at, rings);
  const Probe<D, T> probe{layout_.hull_of(block, 0), {}, kAllMasks, observer};
  if (store_.columns().boxes) return collect(probe, batch);
  const CellRange held = layout_.range_of(store_.extent());
  if (store_.size() > 0 && block.touches(held)) collect_range(probe, block.within(held), 0, batch);
}

/// The items in the strip at `at`, and in its cell alone.
template <int D, class T, class Directory>
std::pair<Run, Run> StripGrid<D, T, Directory>::surroundings(const Point<D, T>& at,
                                                             int level) const {
  if (!cell_tables().empty()) {  // what the query is about to read anyway
    const CellTable<D, T>& table = cell_tables().back();
    const std::int32_t x = table.cell_along(0, at.x);
    const Slot* edges = table.line(x & -kStripCells, table.cell_along(1, at.y),
                                   D == 3 ? table.cell_along(D - 1, at[D - 1]) : 0);
    const std::int32_t cell = x & (kStripCells - 1);
    return {{edges[0], edges[kStripCells]}, {edges[cell], edges[cell + 1]}};
  }
  const Home home = Home::at(at_level(layout_.cell_of(at), level), level);
  const StripIndex index = directory_.find(home.strip);
  if (index == kNoStrip) return {};
  return {strips_[index].run(), strips_[index].run(home.cell, home.cell)};
}

/// The radius that will most likely hold k items, by how crowded it is at `at`.
template <int D, class T, class Directory>
T StripGrid<D, T, Directory>::likely_radius(const Point<D, T>& at, std::size_t k) const {
  const int level = std::countr_zero(levels_);
  const auto [strip, cell] = surroundings(at, level);
  // The mean over all strips is the steadier guess, unless this one is plainly different.
  float in_strip =
      static_cast<float>(store_.size()) / static_cast<float>(strips_.size() - empty_strips_);
  const auto here = static_cast<float>(strip.size());
  if (here > 2.5F * in_strip || here < in_strip / 4) [[unlikely]]
    in_strip = std::max(here, 1.0F);
  if (cell.size() > 16) [[unlikely]]
    in_strip = static_cast<float>(cell.size()) * kStripCells;
  // Enough for k in all but a few cases in a hundred, if items fall at random.
  const float wanted = static_cast<float>(k) + 2 * std::sqrt(static_cast<float>(k)) + 0.5F;
  const float volume = wanted * (kStripCells / std::numbers::pi_v<float>) / in_strip;
  // Thirding the exponent gives a cube root to within a few percent.
  const float cells =
      D == 2 ? std::sqrt(volume)
             : std::bit_cast<float>(std::bit_cast<std::uint32_t>(volume * 0.75F) / 3 + 0x2A510554U);
  return layout_.cell_size_at(level) * static_cast<T>(cells);
}

/// Asks for a ball that should hold k items, and doubles it until it does.
template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::seek(NearestSearch<D, T>& search) const {
  const NearestOptions<D, T>& options = search.options();
  const auto take = [&](Runs runs) { return search.take(runs); };
  const auto within_bound = [&](const Box<D, T>& items) { return search.bound().may_touch(items); };
  RunBatch batch(take);
  const auto look_within = [&](T radius) {
    search.restart(radius);
    collect({search.bound().bounds(), within_bound, options.mask, options.observer}, batch);
    return batch.flush();
  };

  if (search.k() < store_.size()) {
    const Box<D, T> at = box_at(search.at());
    const T outside = std::sqrt(squared_distance(at, store_.extent()));
    T step = std::max(likely_radius(search.at(), search.k()), slack(outside));
    for (; outside + step < options.max_distance; step *= 2) {
      if (!look_within(outside + step) || search.full()) return;
      const Box<D, T> next = inflate(at, outside + 2 * step);
      const double strips = strips_of(range_at(std::countr_zero(levels_), next)).count();
      if (strips > static_cast<double>(strips_.size()) || contains(next, store_.extent())) break;
    }
  }
  look_within(options.max_distance);
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::cast(Caster<D, T>& caster) const {
  constexpr T kCellsPerStep = D == 2 ? 6 : 3;
  const QueryOptions<D, T>& options = caster.options();
  const auto take = [&](Runs runs) { return caster.take(runs); };
  const auto on_ray = [&](const Box<D, T>& items) { return caster.may_touch(items); };
  RunBatch batch(take);
  for_each_level(levels_, [&](int level) {
    const T step = kCellsPerStep * layout_.cell_size_at(level);
    caster.march(store_.extent(), step, strips_.size() / 8 + 4, [&](const Box<D, T>& bounds) {
      if (!overlaps(bounds, store_.extent())) return;
      collect_range({bounds, on_ray, options.mask, options.observer}, range_at(level, bounds),
                    level, batch);
      batch.flush();
    });
    return true;
  });
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::for_each_group(std::size_t first_block, std::size_t last_block,
                                                Visitor<Run> visitor) const {
  // A larger group shares the cost of its pack among more items, but is wider, and so is its pack.
  constexpr std::uint32_t kWholeStrip = 32;
  constexpr std::uint32_t kSmallestPart = 12;
  for (const Strip& strip : std::span(strips_).subspan(first_block, last_block - first_block)) {
    Run rest = strip.run();
    if (rest.size() > kWholeStrip) {
      for (const Slot edge : strip.edges) {
        if (edge - rest.begin < kSmallestPart || rest.end - edge < kSmallestPart / 2) continue;
        if (!visitor({rest.begin, edge})) return;
        rest.begin = edge;
      }
    }
    if (rest.size() > 0 && !visitor(rest)) return;
  }
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::for_each_cell(Visitor<Cell<D, T>> visitor) const {
  for (const Strip& strip : strips_) {
    const int level = strip.key.level();
    for (int cell = 0; cell < kStripCells; ++cell) {
      const std::span<const Id> items = store_.columns().ids_of(strip.run(cell, cell));
      if (!items.empty() &&
          !visitor({layout_.box_of(strip.key.cells(cell, cell), level), -level, true, items}))
        return;
    }
  }
}

}  // namespace ninecell::detail
