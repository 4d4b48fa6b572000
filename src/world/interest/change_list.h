#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include "index/index_access.h"
#include "world/interest/sight.h"

namespace ninecell::detail {

/// An item at the last update and now. Perhaps only its view has changed.
template <int D, class T>
struct ItemChange {
  Item<D, T> before;
  Item<D, T> now;
  std::optional<T> range_before;
  std::optional<T> range_now;
  bool is_reused;

  /// Whether it is the same item with the same mask and range.
  [[nodiscard]] bool has_only_moved() const {
    return now.mask != 0 && now.mask == before.mask && range_now == range_before && !is_reused;
  }
};

/// What has changed since the last update, each id once. It relies on the table of items to hold
/// all of them as they were then, and brings that up to date.
template <int D, class T>
class ChangeList {
 public:
  explicit ChangeList(Allocator* allocator)
      : ids_(allocator), changes_(allocator), is_listed_(allocator) {}

  /// Past the ids of the index's last `updates`, and of the edits to `sight`.
  static std::size_t id_end(const Sight<D, T>& sight, std::size_t updates) {
    std::size_t end = 0;
    for_each_id(sight, updates, [&](Id id) { end = std::max(end, std::size_t{id} + 1); });
    return end;
  }

  /// All ids are below `end`. False if memory ran out. Even then, call `close` afterwards.
  [[nodiscard]] bool open(Sight<D, T>& sight, std::size_t updates, std::size_t end) {
    if (const std::size_t known = is_listed_.size(); end > known) {
      if (!is_listed_.resize(end)) return false;
      std::fill(is_listed_.begin() + known, is_listed_.end(), false);
    }
    const std::size_t most = updates + sight.edit_count();
    if (!ids_.reserve(most) || !changes_.reserve(most) || !sight.items.grow(end)) return false;
    for_each_id(sight, updates, [&](Id id) {
      sight.items.prefetch_whole(id);
      if (!std::exchange(is_listed_[id], true)) static_cast<void>(ids_.push_back(id));
    });

    // The ids with edited ranges come first, in the order of their first edits.
    auto edit = sight.ranges.edits().begin();
    const auto last_edit = sight.ranges.edits().end();
    for (const Id id : ids_) {
      while (edit != last_edit && edit->id != id) ++edit;
      const Item<D, T> now = sight.items.from_index(id);
      if (!is_bare_point(now) && !sight.items.admit_shapes()) return false;
      const std::optional<T> range = sight.ranges[id];
      static_cast<void>(
          changes_.push_back({sight.items[id], now, edit != last_edit ? edit->before : range, range,
                              sight.is_reused(id)}));
      sight.items.put(now);
    }
    return true;
  }

  /// Unless the changes are `kept`, the table of items goes back to what it was.
  void close(Sight<D, T>& sight, bool kept) {
    if (!kept) {
      for (const ItemChange<D, T>& change : changes_) sight.items.put(change.before);
    }
    for (const Id id : ids_) is_listed_[id] = false;
    ids_.clear();
    changes_.clear();
  }

  [[nodiscard]] std::span<const ItemChange<D, T>> changes() const { return changes_; }
  [[nodiscard]] bool contains(Id id) const { return is_listed_[id]; }

 private:
  template <class Visit>
  static void for_each_id(const Sight<D, T>& sight, std::size_t updates, const Visit& visit) {
    for (const auto& edit : sight.ranges.edits()) visit(edit.id);
    for (const Id id : sight.table.edited()) visit(id);
    for (const Id id : sight.reused) visit(id);
    const Journal& journal = IndexAccess::journal(sight.items.index());
    for (std::size_t age = updates; age-- > 0;) visit(journal.changed(age));
  }

  Buffer<Id> ids_;
  Buffer<ItemChange<D, T>> changes_;
  Buffer<bool> is_listed_;  // by id
};

}  // namespace ninecell::detail
