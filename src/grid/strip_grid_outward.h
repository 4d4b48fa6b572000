#pragma once

// From near to far: the nearest items, and rays.

#include <optional>

#include "grid/strip_grid_regions.h"
#include "query/table_rows.h"

namespace ninecell::detail {

/// The radius that will most likely hold k items, by how crowded it is at `at`.
template <int D, class T, class Directory>
T StripGrid<D, T, Directory>::likely_radius(const Point<D, T>& at, std::size_t k) const {
  const int level = std::countr_zero(levels_);
  const Home home = Home::at(at_level(layout_.cell_of(at), level), level);
  const StripIndex strip = directory_.find(home.strip);
  const auto in_strip = static_cast<float>(strip == kNoStrip ? 0 : strips_[strip].run().size());
  // The typical crowd is the steadier guess, unless this place is plainly different.
  float crowd = crowd_;
  if (const float here = in_strip / kStripCells; here > 2.5F * crowd || here < crowd / 4) {
    crowd = std::max(in_strip, 1.0F) / kStripCells;
  }
  if (in_strip > 16 && strips_[strip].run(home.cell, home.cell).size() > 16) [[unlikely]] {
    crowd = static_cast<float>(strips_[strip].run(home.cell, home.cell).size());
  }
  return layout_.cell_size_at(level) * static_cast<T>(cells_holding<D>(k, crowd));
}

/// Searches a block of cells that should hold k items, then ever wider shells around it, until the
/// k-th best lies inside what it has searched.
template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::seek(NearestSearch<D, T>& search) const {
  const auto take = [&](Runs runs) { return search.take(runs); };
  const auto within_limit = [&](const Box<D, T>& items) { return search.may_touch(items); };
  RunBatch batch(take);
  Probe<D, T> probe{{}, search.options().observer};
  const Box<D, T> at = box_at(search.at());
  const T outside = reach_of(std::sqrt(squared_distance(at, store_.extent())));
  T step = search.k() < store_.size() ? likely_radius(search.at(), search.k()) : kInfinity<T>;
  step = std::max(step, slack(outside));

  // Gentle steps keep a block from cutting deep into a far crowd, but each costs a hash many
  // look-ups.
  const T growth = cell_tables().empty() ? 2.5F : 1.5F;
  for (std::optional<Box<D, T>> done; true; done = probe.bounds, step *= growth) {
    const T radius = std::min(outside + step, search.reach());
    probe.bounds = inflate(at, radius);
    if (search.limit() < kInfinity<T>) probe.may_touch = within_limit;
    for (std::uint32_t left = levels_; left != 0; left &= left - 1) {
      const int level = std::countr_zero(left);
      const auto visit = [&](const CellRange& part) {
        return collect_range(probe, part, level, batch);
      };
      const CellRange range = range_at(level, probe.centers(reach_[level]));
      const CellRange hole = done ? range_at(level, inflate(*done, reach_[level])) : kNoCells;
      if (!for_each_part(range, hole, visit)) return;
    }
    if (!batch.flush() || search.reach() <= radius || contains(probe.bounds, store_.extent()))
      return;
  }
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::cast(Caster<D, T>& caster) const {
  constexpr T kCellsPerStep = D == 2 ? 5 : 3;
  const auto take = [&](Runs runs) { return caster.take(runs); };
  const auto on_ray = [&](const Box<D, T>& items) { return caster.may_touch(items); };
  RunBatch batch(take);
  // All levels take each step together, so that an early hit on any of them ends the ray.
  const T step = kCellsPerStep * layout_.cell_size_at(std::countr_zero(levels_));
  caster.march(store_.extent(), step, strips_.size() / 8 + 4, [&](const Box<D, T>& path) {
    if (TableRows<D, T> rows; caster.options().observer == nullptr &&
                              rows.template find<Pace::kAlone>(cell_tables(), store_, path)) {
      caster.take(rows.runs());
      return;
    }
    collect({path, caster.options().observer, {}, on_ray}, batch);
    batch.flush();
  });
}

}  // namespace ninecell::detail
