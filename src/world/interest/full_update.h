#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "base/hints.h"
#include "base/owned.h"
#include "base/tasks.h"
#include "world/interest/interest_search.h"
#include "world/interest/interest_task.h"

namespace ninecell::detail {

/// An update that looks at every view: it searches, and then compares on several threads.
template <int D, class T>
class FullUpdate {
 public:
  explicit FullUpdate(Allocator* allocator)
      : allocator_(allocator), search_(allocator), far_items_(allocator) {}

  /// Writes every watcher's next set, and the events. `id_end` is past every id that was ever seen,
  /// and is raised to stay so. With `copies_all`, the table of items is filled that far.
  Status run(Sight<D, T>& sight, const ViewSummary<D, T>& views, std::size_t& id_end,
             bool copies_all, Executor* executor, EventSorter& sorter, Events& events) {
    const Index<D, T>& index = sight.items.index();
    if (const Status status = search_.run(index, sight.table, views, sight.parity, executor);
        !status) {
      return status;
    }
    id_end = std::max(id_end, search_.id_end());
    if (!sight.items.fill(copies_all ? id_end : table_size(sight, id_end))) return kOutOfMemory;
    const std::size_t jobs = search_.jobs().size();
    if (const Status status = far_items_.collect(sight, views.least_radius, jobs, sorter); !status)
      return status;

    const std::size_t threads = executor == nullptr ? 1 : executor->concurrency();
    // No more tasks than threads, since each has a stamp for every id.
    const std::size_t tasks =
        std::min({task_count(executor, jobs, kGrain), std::max<std::size_t>(threads, 1), kWorkers});
    const auto workers = std::span(workers_).first(tasks);
    for (auto& worker : workers) {
      if (!worker) worker = make_owned<Worker>(allocator_, allocator_);
      if (!worker || !worker->task.begin(sight, far_items_, id_end)) return kOutOfMemory;
    }
    for_each_share(executor, tasks, jobs,
                   [&](Share share) { workers[share.task]->status = work(sight, share); });

    events.clear();
    for (const auto& worker : workers) {
      if (!worker->status) return worker->status;
      const Events& own = worker->task.events;
      if (!events.leaves.append(own.leaves) || !events.enters.append(own.enters))
        return kOutOfMemory;
      id_end = std::max(id_end, worker->task.sets.id_end());
    }
    return sorter.sort(events) ? Status() : kOutOfMemory;
  }

 private:
  static constexpr std::size_t kWorkers = 64;
  static constexpr std::size_t kGrain = 256;
  static constexpr std::size_t kWatchersAhead = 32;
  static constexpr std::size_t kSetsAhead = 8;

  struct Worker : Owned {
    explicit Worker(Allocator* allocator) : task(allocator) {}

    InterestTask<D, T> task;
    Status status;
  };

  // A few stray large ids must not size the table.
  [[nodiscard]] std::size_t table_size(const Sight<D, T>& sight, std::size_t id_end) const {
    const std::size_t items = sight.items.index().size();
    const bool pays = search_.leaves_much_to_measure(items, sight.all_are_picky());
    return pays ? std::min(id_end, 2 * items) : 0;
  }

  Status work(Sight<D, T>& sight, Share share) {
    InterestTask<D, T>& task = workers_[share.task]->task;
    const std::span<const Row<Id>> jobs = search_.jobs();
    const std::span<Watcher<T>> watchers = sight.table.watchers();
    for (std::size_t job = share.begin; job < share.end; ++job) {
      if (job + kWatchersAhead < share.end) prefetch_after(sight, &jobs[job], watchers.data());
      Watcher<T>& watcher = watchers[jobs[job].subject()];
      if (!watcher.watching || job >= search_.answered_jobs()) [[unlikely]] {
        if (const Status status = task.look(watcher); !status) return status;
      } else if (!task.update_view(watcher, {jobs[job], search_.excess_for(watcher.view)})) {
        return kOutOfMemory;
      }
    }
    return {};
  }

  // First a watcher, and some jobs later what it points to.
  static NINECELL_INLINE void prefetch_after(const Sight<D, T>& sight, const Row<Id>* job,
                                             const Watcher<T>* watchers) {
    NINECELL_PREFETCH(&watchers[job[kWatchersAhead].subject()]);
    const Row<Id>& soon = job[kSetsAhead];
    const Watcher<T>& watcher = watchers[soon.subject()];
    prefetch_ids(soon);
    prefetch_ids(watcher.visible[sight.parity.last()].ids());
    sight.items.prefetch(watcher.id);
  }

  Allocator* allocator_;
  InterestSearch<D, T> search_;
  FarItems<D, T> far_items_;
  std::array<std::unique_ptr<Worker>, kWorkers> workers_;
};

}  // namespace ninecell::detail
