#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "base/hints.h"
#include "base/owned.h"
#include "base/tasks.h"
#include "query/pair_order.h"
#include "world/interest/interest_search.h"
#include "world/interest/interest_task.h"

namespace ninecell::detail {

/// An update in three steps: search, compare on several threads, and commit.
template <int D, class T>
class InterestState : public Owned {
 public:
  explicit InterestState(Allocator* allocator)
      : table(allocator),
        leaves(allocator),
        enters(allocator),
        allocator_(allocator),
        search_(allocator),
        items_(allocator),
        sorter_(allocator),
        spare_(allocator),
        next_leaves_(allocator),
        next_enters_(allocator),
        reused_(allocator) {}

  Status update(const Index<D, T>& index, const InterestOptions& options) {
    if (!table.compact(parity) || !list_reused(index, options.removed)) return kOutOfMemory;
    if (const Status status = search_.run(index, table, parity, options.executor); !status)
      return status;
    id_end_ = std::max(id_end_, search_.id_end());
    if (!items_.open(index, table_size(index.size()))) return kOutOfMemory;

    const std::size_t jobs = search_.jobs().size();
    const std::size_t threads = options.executor == nullptr ? 1 : options.executor->concurrency();
    // No more tasks than threads, since each has a stamp for every id.
    const std::size_t tasks = std::min(
        {task_count(options.executor, jobs, kGrain), std::max<std::size_t>(threads, 1), kWorkers});
    if (!prepare_workers(tasks)) return kOutOfMemory;
    for_each_share(options.executor, tasks, jobs,
                   [&](Share share) { workers_[share.task]->status = work(share); });
    return commit(std::span(workers_).first(tasks));
  }

  WatcherTable<T> table;
  Parity parity;
  Buffer<InterestEvent> leaves;
  Buffer<InterestEvent> enters;

 private:
  static constexpr std::size_t kWorkers = 64;
  static constexpr std::size_t kGrain = 256;
  static constexpr std::size_t kWatchersAhead = 32;
  static constexpr std::size_t kSetsAhead = 8;

  struct Worker : Owned {
    explicit Worker(Allocator* allocator) : task(allocator), found(allocator), nearest(allocator) {}

    InterestTask<D, T> task;
    Buffer<Id> found;
    Buffer<Neighbor<T>> nearest;
    Status status;
  };

  [[nodiscard]] bool list_reused(const Index<D, T>& index, std::span<const Id> removed) {
    reused_.clear();
    for (const Id id : removed) {
      if (index.contains(id) && !reused_.push_back(id)) return false;
    }
    std::ranges::sort(reused_);
    return true;
  }

  // A few stray large ids must not size the table.
  [[nodiscard]] std::size_t table_size(std::size_t items) const {
    return search_.leaves_much_to_measure(items) ? std::min(id_end_, 2 * items) : 0;
  }

  [[nodiscard]] bool prepare_workers(std::size_t tasks) {
    for (auto& worker : std::span(workers_).first(tasks)) {
      if (!worker) worker = make_owned<Worker>(allocator_, allocator_);
      if (!worker || !worker->task.sets.reserve_ids(id_end_)) return false;
      worker->task.begin(items_, reused_, parity);
    }
    return true;
  }

  Status work(Share share) {
    Worker& worker = *workers_[share.task];
    const std::span<const Row<Id>> jobs = search_.jobs();
    const std::span<Watcher<T>> watchers = table.watchers();
    for (std::size_t job = share.begin; job < share.end; ++job) {
      if (job + kWatchersAhead < share.end) prefetch_after(&jobs[job], watchers.data());
      Watcher<T>& watcher = watchers[jobs[job].subject()];
      Candidates found{jobs[job], search_.excess_for(watcher.view)};
      bool can_see = watcher.watching;
      if (!can_see || job >= search_.answered_jobs()) [[unlikely]] {
        const auto own = items_[watcher.id];
        can_see &= own.mask != 0;
        worker.found.clear();
        const Status status = can_see ? search_singly(watcher, own.box, worker) : Status();
        if (!status) return status;
        found = {worker.found, Candidates::Excess::kItself};
      }
      if (!worker.task.update_view(watcher, found, can_see)) return kOutOfMemory;
    }
    return {};
  }

  // First a watcher, and some jobs later what it points to.
  NINECELL_INLINE void prefetch_after(const Row<Id>* job, const Watcher<T>* watchers) const {
    NINECELL_PREFETCH(&watchers[job[kWatchersAhead].subject()]);
    const Row<Id>& soon = job[kSetsAhead];
    const Watcher<T>& watcher = watchers[soon.subject()];
    prefetch(soon);
    prefetch(watcher.visible[parity.last()].ids());
    items_.prefetch(watcher.id);
  }

  // Not a lambda, since GCC drops a call that does nothing but prefetch.
  static NINECELL_INLINE void prefetch(std::span<const Id> ids) {
    constexpr std::size_t kHalfLine = 8;
    NINECELL_PREFETCH(ids.data());
    if (ids.size() <= kHalfLine) return;
    NINECELL_PREFETCH(ids.data() + ids.size() / 2);
    NINECELL_PREFETCH(&ids.back());
  }

  Status search_singly(const Watcher<T>& watcher, const Box<D, T>& own, Worker& worker) const {
    const Index<D, T>& index = items_.index();
    const View<T>& view = watcher.view;
    bool has_room = true;
    const auto add = [&](Id id) {
      has_room = has_room && worker.task.sets.reserve_ids(std::size_t{id} + 1) &&
                 worker.found.push_back(id);
      return has_room;
    };
    Status status;
    if (is_point(own)) {
      // One more than it may see, since the watcher may be among them.
      status = index.nearest(own.min, std::size_t{view.max_visible} + 1, worker.nearest,
                             {.mask = view.mask, .max_distance = view.radius});
      for (const Neighbor<T>& neighbor : worker.nearest) add(neighbor.id);
    } else {
      status = visit_near(index, {0, own}, view.radius, {.mask = view.mask}, add);
    }
    return has_room ? status : kOutOfMemory;
  }

  Status commit(std::span<const std::unique_ptr<Worker>> workers) {
    next_leaves_.clear();
    next_enters_.clear();
    for (const auto& worker : workers) {
      if (!worker->status) return worker->status;
      if (!next_leaves_.append(worker->task.leaves) || !next_enters_.append(worker->task.enters)) {
        return kOutOfMemory;
      }
      id_end_ = std::max(id_end_, worker->task.sets.id_end());
    }
    if (!sort_pairs(next_leaves_, sorter_, spare_) || !sort_pairs(next_enters_, sorter_, spare_)) {
      return kOutOfMemory;
    }

    // Nothing that a caller can see has changed so far.
    leaves.swap(next_leaves_);
    enters.swap(next_enters_);
    parity.flip();
    return {};
  }

  Allocator* allocator_;
  InterestSearch<D, T> search_;
  ItemLookup<D, T> items_;
  KeySorter sorter_;
  Buffer<InterestEvent> spare_;
  Buffer<InterestEvent> next_leaves_;
  Buffer<InterestEvent> next_enters_;
  std::array<std::unique_ptr<Worker>, kWorkers> workers_;
  Buffer<Id> reused_;
  std::size_t id_end_ = 0;  // past every id that was ever seen
};

}  // namespace ninecell::detail
