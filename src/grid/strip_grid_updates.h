#pragma once

#include <algorithm>

#include "grid/reach.h"
#include "grid/strip_grid.h"

namespace ninecell::detail {

template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::arrange(const Source<D, T>& source, bool growing,
                                         Executor* executor) {
  const Layout<D, T> layout = planner_.plan(source, growing, layout_);
  KeySorter& keys = store_.sorter();
  if (!sorter_.sort(source, layout, keys, executor)) return false;
  std::size_t count = 0;
  sorter_.for_each_strip(keys, [&](const StripKey&, const Slot*) { ++count; });
  if (count > strips_.capacity() && !strips_.reserve(count + count / 16)) return false;
  if (!directory_.reserve(layout.all_cells(), layout.top_level, count)) return false;

  layout_ = layout;
  store_.reset(source);
  store_.fill(source, 0, executor);
  directory_.reset(layout.all_cells(), layout.top_level, count, strips_);
  strips_.set_size(count);
  empty_strips_ = levels_ = 0;
  std::array<Run, kMaxLevels> level_slots{};
  StripIndex index = 0;
  sorter_.for_each_strip(keys, [&](const StripKey& key, const Slot* edges) {
    Strip& strip = strips_[index];
    std::copy_n(edges, strip.edges.size(), strip.edges.begin());
    strip.limit = edges[kStripCells];
    strip.key = key;
    directory_.insert(key, index++);
    levels_ |= 1U << key.level();
    Run& level = level_slots[key.level()];
    level = {level.size() == 0 ? edges[0] : level.begin, strip.limit};
  });
  for (int level = 0; level < kMaxLevels; ++level)
    reach_[level] = reach_of(store_.columns(), level_slots[level]);
  list_tables(source.survey.centers);
  return true;
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::list_tables(const Box<D, T>& centers) {
  table_count_ = 0;
  if (sorter_.lattice().count() == 0) return;
  const CellRange cells = layout_.range_of(centers);
  for (int level = kMaxLevels - 1; level >= 0; --level) {
    if ((levels_ >> level & 1) == 0) continue;
    CellTable<D, T>& table = tables_[table_count_++];
    table.origin = layout_.origin;
    table.cell_size = layout_.cell_size;
    for (int axis = 0; axis < D; ++axis) {
      table.limits.min[axis] = static_cast<T>(cells.min[axis]);
      table.limits.max[axis] = static_cast<T>(cells.max[axis]);
    }
    table.shift = kLevelShift * level;
    table.reach = reach_[level];
    sorter_.lattice().describe(level, store_.sorter().starts(), table);
  }
}

template <int D, class T, class Directory>
Strip* StripGrid<D, T, Directory>::find_or_add_strip(const StripKey& key) {
  if (const StripIndex index = directory_.find(key); index != kNoStrip) return &strips_[index];
  if (!directory_.make_room(strips_.size() + 1) || !strips_.push_back({{}, 0, key})) return nullptr;
  directory_.insert(key, static_cast<StripIndex>(strips_.size() - 1));
  ++empty_strips_;
  return strips_.end() - 1;
}

template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::make_room(Strip& strip) {
  Block block = strip.block();
  const bool made = store_.make_room(block, 1, [&](Callback<void(Block&)> visit) {
    for (Strip& each : strips_) {
      Block other = each.block();
      visit(&each == &strip ? block : other);
      each.move_to(other);
    }
  });
  strip.move_to(block);
  return made;
}

template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::add(const Item<D, T>& item) {
  const Home home = Home::of(layout_, item.box);
  Strip* strip = find_or_add_strip(home.strip);
  if (strip == nullptr || (strip->block().full() && !make_room(*strip))) return false;
  if (strip->run().size() == 0) --empty_strips_;
  store_.add(strip->open_slot(home.cell, store_), item);
  levels_ |= 1U << home.strip.level();
  if (store_.columns().boxes) extend_reach(reach_[home.strip.level()], item.box);
  planner_.note_added(center(item.box));
  return true;
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::erase(Slot slot) {
  const Home home = Home::of(layout_, store_.columns().box(slot));
  Strip& strip = strips_[directory_.find(home.strip)];
  store_.forget(slot);
  strip.close_slot(home.cell, slot, store_);
  if (strip.run().size() == 0) ++empty_strips_;
  planner_.note_erased();
}

template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::overwrite(Slot slot, const Box<D, T>& box) {
  const Columns<D, T>& columns = store_.columns();
  if (columns.boxes) {
    const Home home = Home::of(layout_, box);
    if (home != Home::of(layout_, columns.box(slot))) return false;
    extend_reach(reach_[home.strip.level()], box);
  } else {
    std::int32_t moved = 0;
    for (int axis = 0; axis < D; ++axis) {
      moved |= layout_.cell_along(axis, box.min[axis]) ^
               layout_.cell_along(axis, columns.min[axis][slot]);
    }
    if (moved != 0) return false;
  }
  store_.set_box(slot, box);
  return true;
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::settle() {
  // A crowd that drifts leaves a trail of empty strips.
  const bool littered = empty_strips_ > strips_.size() / 2 + store_.size() / 16 + 16;
  if (littered || planner_.stale(store_.size())) [[unlikely]]
    static_cast<void>(this->rebuild(true));
}

template <int D, class T, class Directory>
const char* StripGrid<D, T, Directory>::find_fault() const {
  std::size_t empty = 0;
  for (const Strip& strip : strips_) {
    if (directory_.find(strip.key) != &strip - strips_.data())
      return "the directory misplaces a strip";
    if (!std::is_sorted(strip.edges.begin(), strip.edges.end()) || !store_.owns(strip.block())) {
      return "a strip's slots are out of order";
    }
    if (strip.run().size() == 0) ++empty;
    const int level = strip.key.level();
    for (int cell = 0; cell < kStripCells; ++cell) {
      for (Slot slot = strip.edges[cell]; slot < strip.edges[cell + 1]; ++slot) {
        const Box<D, T> box = store_.columns().box(slot);
        if (Home::of(layout_, box) != Home{strip.key, cell}) return "an item is in the wrong cell";
        if ((levels_ >> level & 1) == 0 ||
            !contains(inflate(box_at(center(box)), reach_[level]), box)) {
          return "an item reaches further than its level knows";
        }
      }
    }
  }
  return empty == empty_strips_ ? nullptr : "the count of empty strips is wrong";
}

}  // namespace ninecell::detail
