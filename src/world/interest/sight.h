#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "storage/mask_filter.h"
#include "world/interest/item_lookup.h"
#include "world/interest/range_table.h"
#include "world/interest/view_summary.h"
#include "world/interest/watcher_table.h"

namespace ninecell::detail {

/// All that decides who sees what, and the rule by which it does. Each step of an update works on
/// this.
template <int D, class T>
struct Sight {
  explicit Sight(Allocator* allocator)
      : table(allocator), ranges(allocator), items(allocator), reused(allocator) {}

  WatcherTable<T> table;
  Parity parity;
  RangeTable<T> ranges;
  ItemLookup<D, T> items;

  // For the update under way.
  Buffer<Id> reused;  ///< In order, the ids that are no longer the items they were.
  Callback<bool(Id, Id)> filter;

  [[nodiscard]] VisibleSet& seen_by(Watcher<T>& watcher) const {
    return watcher.visible[parity.last()];
  }
  [[nodiscard]] bool is_reused(Id id) const { return std::ranges::binary_search(reused, id); }
  /// How many changes the index knows nothing of.
  [[nodiscard]] std::size_t edit_count() const {
    return table.edited().size() + ranges.edits().size() + reused.size();
  }
  /// Whether no view can go by its basic fields alone.
  [[nodiscard]] bool all_are_picky() const { return filter || !ranges.entries().empty(); }

  /// The item's distance, if it qualifies for the view of `own` before the filter and the cap.
  [[nodiscard]] NINECELL_INLINE std::optional<T> measure(const View<T>& view, const Item<D, T>& own,
                                                         const Item<D, T>& item,
                                                         std::optional<T> range,
                                                         bool is_seen) const {
    if (item.id == own.id || !MaskFilter::of(view).admits(item.mask)) return std::nullopt;
    T limit = range.value_or(view.radius);
    if (is_seen && view.leave_radius > view.radius)
      limit = range ? *range + (view.leave_radius - view.radius) : view.leave_radius;
    const T distance = items.distance(own, item);
    return distance <= limit ? std::optional(distance) : std::nullopt;
  }

  /// The same for an item as it is now, with the filter.
  [[nodiscard]] NINECELL_INLINE std::optional<T> qualify(const View<T>& view, const Item<D, T>& own,
                                                         Id id, bool is_seen) const {
    const std::optional<T> distance = measure(view, own, items[id], ranges[id], is_seen);
    return distance && (!filter || filter(own.id, id)) ? distance : std::nullopt;
  }
};

}  // namespace ninecell::detail
