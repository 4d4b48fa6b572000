#pragma once

#include <cstring>

#include "grid/reach.h"
#include "grid/strip_grid.h"

namespace ninecell::detail {

template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::arrange(const Source<D, T>& source, bool growing,
                                         Executor* executor) {
  const Layout<D, T> layout = planner_.plan(source, growing, layout_);
  KeySorter& keys = store_.sorter();
  if (!sorter_.write_keys(source, layout, keys, executor)) return false;
  const std::size_t most = sorter_.most_strips({keys.keys(), source.size()}, strips_.capacity());
  if (most > strips_.capacity() && !strips_.reserve(most + most / 32)) return false;
  if (!directory_.reserve(layout.all_cells(), layout.top_level, most)) return false;

  layout_ = layout;
  tags_.close();
  store_.reset(source);
  if (source.size() > 0) store_.fill(source, 0, executor);
  directory_.reset(layout.all_cells(), layout.top_level, most, strips_);
  list_strips();
  this->tables_ = {};
  if (sorter_.lattice().count() > 0) {
    this->tables_ = level_tables_.list(store_, sorter_.lattice(), layout_, source.survey.centers,
                                       reach_, crowd_);
  }
  return true;
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::list_strips() {
  std::array<Run, kMaxLevels> level_slots{};
  std::uint64_t stripmates = 0;
  StripIndex count = 0;
  sorter_.for_each_strip(store_.sorter(), [&](const StripKey& key, const Slot* edges) {
    const Run run{edges[0], edges[kStripCells]};
    Strip& strip = strips_[count];
    std::memcpy(strip.edges.data(), edges, sizeof(strip.edges));
    strip.limit = run.end;
    strip.key = key;
    directory_.insert(key, count++);
    Run& level = level_slots[key.level()];
    level = {level.size() == 0 ? run.begin : level.begin, run.end};
    stripmates += std::uint64_t{run.size()} * (run.size() - 1);
  });
  strips_.set_size(count);
  ordered_strips_ = count;
  empty_strips_ = levels_ = 0;
  // Never 0, even if every item is alone.
  crowd_ = (static_cast<float>(stripmates) / static_cast<float>(store_.size() + 1) + 0.25F) /
           kStripCells;
  for (int level = 0; level < kMaxLevels; ++level) {
    if (level_slots[level].size() > 0) levels_ |= 1U << level;
    reach_[level] = reach_of(store_.columns(), level_slots[level]);
  }
}

}  // namespace ninecell::detail
