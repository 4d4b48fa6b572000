#pragma once

// All that this folder knows about what an item is.

#include <algorithm>
#include <span>

#include "analysis/scratch.h"
#include "index/engine.h"
#include "index/index_access.h"
#include "ninecell/layers.h"

namespace ninecell::detail {

/// Whether a search with these options need look at nothing but positions.
template <int D, class T>
bool admits_every_pair(const PairOptions<D, T>& options) {
  return MaskFilter::of(options).admits_all() && MaskFilter::of_others(options).admits_all() &&
         !names_ids(options);
}

/// Replaces `found` by the items within `radius` of one, which may be among them.
template <int D, class T>
Status find_near(const Index<D, T>& index, const Item<D, T>& item, T radius,
                 const QueryOptions<D, T>& options, Buffer<Id>& found) {
  if (is_bare_point(item)) return index.query(Sphere<D, T>{item.box.min, radius}, found, options);
  found.clear();
  bool has_room = true;
  const auto add = [&](Id id) { return has_room = found.push_back(id); };
  const Status status = visit_near(index, item, radius, options, add);
  if (options.sorted) std::ranges::sort(found);
  return has_room ? status : kOutOfMemory;
}

/// The one structure that stores the items as they are, if there is one.
template <int D, class T>
const Engine<D, T>* storing_engine(const Index<D, T>& index) {
  if (const Engine<D, T>* engine = IndexAccess::engine(index)) return engine;
  const Index<D, T>* inner = static_cast<const Composite<D, T>&>(index).inner();
  return inner != nullptr ? IndexAccess::engine(*inner) : nullptr;
}

/// `Index::for_each`, without a call for each item where that can be spared.
template <int D, class T, class Visit>
void for_each_item(const Index<D, T>& index, const Visit& visit) {
  const auto go_on = [&](const Item<D, T>& item) {
    visit(item);
    return true;
  };
  const Engine<D, T>* engine = storing_engine(index);
  if (engine == nullptr) return index.for_each(go_on);
  engine->contents().for_each_item(
      [&](Slot, const Item<D, T>& item) { return go_on(engine->rounds().true_shape(item)); });
}

/// More than any id in use.
template <int D, class T>
std::size_t id_end(const Index<D, T>& index) {
  if (const auto* engine = storing_engine(index)) return engine->contents().store.id_end();
  std::size_t end = 0;
  for_each_item(index, [&](const auto& item) { end = std::max<std::size_t>(end, item.id + 1); });
  return end;
}

/// An index in the same space that has no layers.
template <int D, class T>
const Index<D, T>& layer_of(const Index<D, T>& index) {
  const bool has_layers = composition_of(index) == Composition::kLayers;
  return has_layers ? static_cast<const Layers<D, T>&>(index).movers() : index;
}

/// Whether to find so many items by id would cost more than to `tabulate` them all.
template <int D, class T>
bool repays_table(const Index<D, T>& index, std::uint64_t lookups) {
  constexpr std::uint64_t kCopiesPerLookup = 16;
  return lookups >= index.size() / kCopiesPerLookup;
}

/// `entry(item)` for each id. Null if the ids are sparse, or memory ran out.
template <class Entry, int D, class T, class ToEntry>
const Entry* tabulate(const Index<D, T>& index, Pages& pages, const ToEntry& entry) {
  constexpr std::size_t kMostIdsPerItem = 16;
  const std::size_t ids = id_end(index);
  Entry* const table = ids / kMostIdsPerItem <= index.size() ? take<Entry>(pages, ids) : nullptr;
  if (table == nullptr) return nullptr;
  for_each_item(index, [&](const Item<D, T>& item) { table[item.id] = entry(item); });
  return table;
}

/// `place(position)` for each id. Null also if an item is no point.
template <class Place, int D, class T, class ToPlace>
const Place* tabulate_points(const Index<D, T>& index, Pages& pages, const ToPlace& place) {
  bool all_are_points = true;
  const Place* table = tabulate<Place>(index, pages, [&](const Item<D, T>& item) {
    all_are_points &= is_bare_point(item);
    return place(item.box.min);
  });
  return all_are_points ? table : nullptr;
}

/// A copy of the items, near ones mostly together, that threads can share out. Null if memory ran
/// out.
template <int D, class T>
const Item<D, T>* list_items(const Index<D, T>& index, Pages& pages) {
  auto* const items = take<Item<D, T>>(pages, index.size());
  Item<D, T>* next = items;
  if (items != nullptr) for_each_item(index, [&](const Item<D, T>& item) { *next++ = item; });
  return items;
}

}  // namespace ninecell::detail
