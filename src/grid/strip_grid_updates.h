#pragma once

#include <algorithm>

#include "grid/reach.h"
#include "grid/strip_grid.h"

namespace ninecell::detail {

template <int D, class T, class Directory>
Strip* StripGrid<D, T, Directory>::add_strip(const StripKey& key) {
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

/// A strip with room for one more item. Null if memory ran out.
template <int D, class T, class Directory>
NINECELL_INLINE Strip* StripGrid<D, T, Directory>::open_strip(const StripKey& key) {
  const StripIndex index = directory_.find(key);
  Strip* strip = index != kNoStrip ? &strips_[index] : add_strip(key);
  return strip == nullptr || (strip->block().full() && !make_room(*strip)) ? nullptr : strip;
}

template <int D, class T, class Directory>
NINECELL_INLINE void StripGrid<D, T, Directory>::add_to(Strip& strip, int cell,
                                                        const Item<D, T>& item) {
  if (strip.run().size() == 0) --empty_strips_;
  store_.add(strip.carry_gap(strip.edges.back(), Strip::kSpare, cell, store_), item);
  levels_ |= 1U << strip.key.level();
  if (store_.columns().boxes) extend_reach(reach_[strip.key.level()], item.box);
  planner_.note_added(center(item.box));
}

template <int D, class T, class Directory>
NINECELL_INLINE void StripGrid<D, T, Directory>::erase_from(const Home& home, Slot slot) {
  Strip& strip = strips_[directory_.find(home.strip)];
  tags_.forget(store_.columns().ids[slot]);
  store_.forget(slot);
  strip.carry_gap(slot, home.cell, Strip::kSpare, store_);
  if (strip.run().size() == 0) ++empty_strips_;
  planner_.note_erased();
}

template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::add(const Item<D, T>& item) {
  const Home home = home_of(item.box);
  Strip* strip = open_strip(home.strip);
  if (strip != nullptr) add_to(*strip, home.cell, item);
  return strip != nullptr;
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::erase(Slot slot) {
  erase_from(home_of(store_.columns().box(slot)), slot);
}

template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::nudge(Id id, const Box<D, T>& to) {
  if (id >= tags_.id_end()) return false;
  // Both reads, and the writes, miss the cache. Starting them first lets them overlap.
  const std::uint32_t tag = tags_[id];
  const Slot slot = store_.listed_slot(id);
  const Columns<D, T>& columns = store_.columns();
  for (const T* column : columns.min) NINECELL_PREFETCH(column + slot);
  if (!tags_.matches(tag, to)) return false;
  columns.set_box(slot, to);
  return true;
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::tag_points() {
  const Columns<D, T>& columns = store_.columns();
  if (!tags_.open(layout_, store_.extent(), columns.boxes ? 0 : store_.id_end())) return;
  for (const Strip& strip : strips_) {
    for (Slot slot = strip.edges.front(); slot < strip.edges.back(); ++slot) {
      tags_.set(columns.ids[slot], columns.box(slot));
    }
  }
}

/// It asks the new cell whether it holds the slot, since that read need not wait for the id table.
template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::overwrite(Slot slot, const Box<D, T>& box) {
  const Home home = home_of(box);
  const StripIndex strip = directory_.find(home.strip);
  if (strip == kNoStrip) return false;
  NINECELL_PREFETCH(&strips_[strip].limit);
  if (!strips_[strip].run(home.cell, home.cell).holds(slot)) return false;
  if (store_.columns().boxes) extend_reach(reach_[home.strip.level()], box);
  store_.columns().set_box(slot, box);
  return true;
}

template <int D, class T, class Directory>
bool StripGrid<D, T, Directory>::relocate(Id id, const Box<D, T>& to) {
  if (!tags_.is_open()) [[unlikely]]
    tag_points();
  const Slot slot = store_.listed_slot(id);
  const Item<D, T> item{id, to, store_.columns().masks[slot]};
  const Home from = home_of(store_.columns().box(slot));
  const Home home = home_of(to);
  Strip& old_strip = strips_[directory_.find(from.strip)];
  NINECELL_PREFETCH(&old_strip.edges[from.cell]);
  NINECELL_PREFETCH(&old_strip.key);
  if (home.strip == from.strip) {
    store_.put(old_strip.carry_gap(slot, from.cell, home.cell, store_), item);
    if (store_.columns().boxes) extend_reach(reach_[home.strip.level()], to);
    planner_.note_added(center(to));
  } else {
    Strip* strip = open_strip(home.strip);
    if (strip == nullptr) return false;
    store_.columns().prefetch(strip->edges[home.cell + 1]);
    store_.columns().prefetch(strip->edges.back());
    erase_from(from, store_.listed_slot(id));  // making room may have moved it
    add_to(*strip, home.cell, item);
  }
  tags_.set(id, to);
  return true;
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::settle() {
  // A crowd that drifts leaves a trail of empty strips.
  const bool littered = empty_strips_ > strips_.size() / 2 + store_.size() / 16 + 16;
  if (littered || planner_.stale(store_.size())) [[unlikely]]
    static_cast<void>(this->rebuild(true));
}

}  // namespace ninecell::detail
