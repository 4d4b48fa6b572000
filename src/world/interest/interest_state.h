#pragma once

#include <algorithm>
#include <span>

#include "base/owned.h"
#include "world/interest/full_update.h"
#include "world/interest/observer_lists.h"

namespace ninecell::detail {

/// All that an `Interest` holds.
template <int D, class T>
class InterestState : public Owned {
 public:
  explicit InterestState(Allocator* allocator)
      : sight(allocator),
        events(allocator),
        observers(allocator),
        departed_(allocator),
        copied_sets_(allocator),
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
    if (const Status status = update_fully(options.executor); !status) return status;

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
    return true;
  }

  Sight<D, T> sight;
  Events events;
  ObserverLists observers;

 private:
  void copy(const InterestState& from, Copier& copier) {
    using Self = InterestState;
    copier.members(sight, from.sight, &Sight<D, T>::table, &Sight<D, T>::parity,
                   &Sight<D, T>::ranges);
    copier.members(events, from.events, &Events::leaves, &Events::enters);
    copier.members(*this, from, &Self::observers, &Self::departed_, &Self::views_,
                   &Self::views_revision_, &Self::id_end_);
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

  Status update_fully(Executor* executor) {
    if (!sight.table.compact()) return kOutOfMemory;
    if (std::exchange(views_revision_, sight.table.revision()) != sight.table.revision())
      views_ = ViewSummary<D, T>(sight.table.watchers());
    const Status status = full_.run(sight, views_, id_end_, false, executor, sorter_, next_events_);
    if (status) sight.parity.flip();
    return status;
  }

  Buffer<Id> departed_;  // by `remove`, since the last update
  ViewSummary<D, T> views_;
  std::uint64_t views_revision_ = 0;  // of the table, when `views_` was worked out
  std::size_t id_end_ = 0;            // past every id that was ever seen
  Buffer<Id> copied_sets_;

  FullUpdate<D, T> full_;
  EventSorter sorter_;
  Events next_events_;
};

}  // namespace ninecell::detail
