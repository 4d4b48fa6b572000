#pragma once

#include <algorithm>
#include <span>

#include "base/owned.h"
#include "world/interest/full_update.h"
#include "world/interest/observer_lists.h"
#include "world/interest/partial_update.h"

namespace ninecell::detail {

/// All that an `Interest` holds. It chooses between a full update and a partial one.
///
/// The choice decides the order within visible sets. So it depends only on what a copy takes along,
/// and not on the threads.
template <int D, class T>
class InterestState : public Owned {
 public:
  explicit InterestState(Allocator* allocator)
      : sight(allocator),
        events(allocator),
        observers(allocator),
        departed_(allocator),
        copied_sets_(allocator),
        partial_(allocator),
        full_(allocator),
        sorter_(allocator),
        next_events_(allocator) {}

  Status remove(Id item) {
    if (!departed_.reserve(departed_.size() + 1) || !sight.ranges.set(item, std::nullopt))
      return kOutOfMemory;
    static_cast<void>(departed_.push_back(item));  // reserved
    sight.table.unwatch(item);
    return {};
  }

  Status update(const Index<D, T>& index, const InterestOptions& options) {
    if (!list_reused(index, options.removed)) return kOutOfMemory;
    sight.filter = options.filter;
    sight.items.attach(index);
    const Journal& journal = IndexAccess::journal(index);
    if (const Status status = find_events(journal.count_since(revision_), options.executor);
        !status)
      return status;

    // What a filter has hidden may show again without any change.
    revision_ = options.filter ? 0 : journal.revision();
    events.swap(next_events_);
    observers.play(events.leaves, events.enters);
    sight.table.settle();
    sight.ranges.settle();
    departed_.clear();
    return {};
  }

  /// False if memory ran out.
  [[nodiscard]] bool copy_from(const InterestState& from) {
    std::size_t total = 0;
    for (const Watcher<T>& watcher : from.sight.table.watchers())
      total += watcher.visible[from.sight.parity.last()].ids().size();
    // The present sets may lie in `copied_sets_`, which thus must not move before success.
    Buffer<Id> larger(copied_sets_.allocator());
    if (total > copied_sets_.capacity() && !larger.reserve(total + total / 8)) return false;
    if (!Copier::run([&](Copier& copier) { copy(from, copier); })) return false;

    if (larger.capacity() > 0) copied_sets_.swap(larger);
    Id* next = copied_sets_.data();
    for (Watcher<T>& watcher : sight.table.watchers()) {
      VisibleSet& set = sight.seen_by(watcher);
      Id* const first = std::exchange(next, std::ranges::copy(set.ids(), next).out);
      set = VisibleSet({first, next});
    }
    partial_.release_sets();
    return true;
  }

  Sight<D, T> sight;
  Events events;
  ObserverLists observers;

 private:
  // Copying so many items into the table costs about as much as one view in a full update.
  static constexpr std::int64_t kItemsPerView = 8;
  // Full updates to make after a partial one gave up, before the next try.
  static constexpr std::int64_t kPause = 8;

  void copy(const InterestState& from, Copier& copier) {
    using Self = InterestState;
    copier.members(sight, from.sight, &Sight<D, T>::table, &Sight<D, T>::parity,
                   &Sight<D, T>::ranges);
    copier.members(events, from.events, &Events::leaves, &Events::enters);
    copier.members(*this, from, &Self::observers, &Self::departed_, &Self::views_,
                   &Self::views_revision_, &Self::id_end_, &Self::revision_, &Self::credit_,
                   &Self::partial_);
    if (from.partial_.is_ready()) copier.copy(sight.items, from.sight.items);
  }

  [[nodiscard]] bool list_reused(const Index<D, T>& index, std::span<const Id> removed) {
    sight.reused.clear();
    for (const std::span<const Id> ids : {removed, std::span<const Id>(departed_)}) {
      for (const Id id : ids) {
        if (index.contains(id) && !sight.reused.push_back(id)) return false;
      }
    }
    std::ranges::sort(sight.reused);
    return true;
  }

  // `updates` is how many the index has had, or `SIZE_MAX`.
  Status find_events(std::size_t updates, Executor* executor) {
    if (updates == SIZE_MAX || sight.filter) return update_fully(0, executor);
    ViewSummary<D, T> views = views_;
    for (const Id id : sight.table.edited()) views.add(sight.table[id]);
    if (!PartialUpdate<D, T>::may_pay(sight, views, updates + sight.edit_count()))
      return update_fully(0, executor);
    const auto earned = kItemsPerView * static_cast<std::int64_t>(sight.table.watchers().size());
    if (!partial_.is_ready()) return update_fully(credit_ + earned, executor);

    const std::size_t id_end = std::max(id_end_, ChangeList<D, T>::id_end(sight, updates));
    if (!fits_table(id_end)) return update_fully(0, executor);
    const Result<bool> is_done =
        partial_.run(sight, views, updates, id_end, executor, sorter_, next_events_);
    if (!is_done.status()) return is_done.status();
    if (!is_done.value()) return update_fully(-kPause * earned, executor);
    views_ = views;
    id_end_ = id_end;
    return {};
  }

  // With enough credit, it readies the partial updates.
  Status update_fully(std::int64_t credit, Executor* executor) {
    const Index<D, T>& index = sight.items.index();
    partial_.forget();
    if (!sight.table.compact()) return kOutOfMemory;
    if (std::exchange(views_revision_, sight.table.revision()) != sight.table.revision())
      views_ = ViewSummary<D, T>(sight.table.watchers());

    std::size_t id_end = id_end_;
    bool copies_all = false;
    if (credit > static_cast<std::int64_t>(index.size())) {
      std::size_t all_end = std::max(id_end, sight.table.id_end());
      index.for_each([&](const Item<D, T>& item) {
        all_end = std::max(all_end, std::size_t{item.id} + 1);
        return true;
      });
      copies_all = fits_table(all_end);
      if (copies_all) id_end = all_end;
      if (copies_all && !partial_.reserve(id_end)) return kOutOfMemory;
      credit = copies_all ? 0 : -kPause * credit;
    }
    const Status status =
        full_.run(sight, views_, id_end, copies_all, executor, sorter_, next_events_);
    if (!status) return status;

    sight.parity.flip();
    id_end_ = id_end;
    credit_ = credit;
    partial_.release_sets();
    if (copies_all) partial_.remember(sight);
    return {};
  }

  // A few stray large ids must not size the tables.
  [[nodiscard]] bool fits_table(std::size_t id_end) const {
    return id_end <= 8 * sight.items.index().size() + 65'536;
  }

  Buffer<Id> departed_;  // by `remove`, since the last update
  ViewSummary<D, T> views_;
  std::uint64_t views_revision_ = 0;  // of the table, when `views_` was worked out
  std::size_t id_end_ = 0;            // past every id that was ever seen
  Revision revision_ = 0;             // of the index at the last update
  std::int64_t credit_ = 0;           // items that quiet updates have earned the right to copy
  Buffer<Id> copied_sets_;

  PartialUpdate<D, T> partial_;
  FullUpdate<D, T> full_;
  EventSorter sorter_;
  Events next_events_;
};

}  // namespace ninecell::detail
