#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "base/hints.h"
#include "base/tasks.h"
#include "world/interest_search.h"
#include "world/interest_task.h"
#include "world/owned.h"

namespace ninecell::detail {

/// An update in three steps: search, compare on several threads, and commit, which cannot fail.
template <int D, class T>
class InterestState : public Owned {
 public:
  explicit InterestState(Allocator* allocator)
      : roster(allocator),
        leaves(allocator),
        enters(allocator),
        allocator_(allocator),
        search_(allocator),
        renewed_(allocator) {}

  Status update(const Index<D, T>& index, const InterestOptions& options) {
    if (!roster.tidy() || !list_renewed(index, options.removed)) return kOutOfMemory;
    if (const Status status = search_.run(index, roster, options.executor); !status) return status;

    const std::size_t jobs = search_.jobs().size();
    const std::size_t threads = options.executor == nullptr ? 1 : options.executor->concurrency();
    // No more tasks than threads, since each has a mark for every id.
    const std::size_t tasks = std::min(
        {task_count(options.executor, jobs, kGrain), std::max<std::size_t>(threads, 1), kWorkers});
    if (!hire(tasks)) return kOutOfMemory;
    for_each_share(options.executor, tasks, jobs,
                   [&](Share share) { workers_[share.task]->status = work(share); });

    std::size_t leave_count = 0;
    std::size_t enter_count = 0;
    for (const auto& worker : std::span(workers_).first(tasks)) {
      if (!worker->status) return worker->status;
      leave_count += worker->task.leaves();
      enter_count += worker->task.enters();
    }
    if (!leaves.reserve(leave_count + kFewIds)) return kOutOfMemory;
    if (!enters.reserve(enter_count + kFewIds)) return kOutOfMemory;
    leaves.set_size(leave_count);
    enters.set_size(enter_count);
    commit(tasks);
    return {};
  }

  Roster<T> roster;
  Buffer<InterestEvent> leaves;
  Buffer<InterestEvent> enters;

 private:
  static constexpr std::size_t kWorkers = 64;
  static constexpr std::size_t kGrain = 256;
  static constexpr std::size_t kLookAhead = 8;

  struct Worker : Owned {
    explicit Worker(Allocator* allocator) : task(allocator), found(allocator), nearest(allocator) {}

    InterestTask<D, T> task;
    Buffer<Id> found;
    Buffer<Neighbor<T>> nearest;
    Status status;
  };

  [[nodiscard]] bool list_renewed(const Index<D, T>& index, std::span<const Id> removed) {
    renewed_.clear();
    for (const Id id : removed) {
      if (index.contains(id) && !renewed_.push_back(id)) return false;
    }
    std::ranges::sort(renewed_);
    return true;
  }

  [[nodiscard]] bool hire(std::size_t tasks) {
    id_end_ = std::max(id_end_, search_.id_end());
    for (auto& worker : std::span(workers_).first(tasks)) {
      if (!worker) worker = make_owned<Worker>(allocator_, allocator_);
      if (!worker || !worker->task.admit_ids(id_end_)) return false;
      worker->task.begin(search_.items(), renewed_);
    }
    return true;
  }

  Status work(Share share) {
    Worker& worker = *workers_[share.task];
    const std::span<const Row<Id>> jobs = search_.jobs();
    const std::span<Watcher<T>> watchers = roster.watchers();
    for (std::size_t job = share.begin; job < share.end; ++job) {
      if (job + 2 * kLookAhead < share.end) {
        NINECELL_PREFETCH(&watchers[jobs[job + 2 * kLookAhead].subject()]);
        const Watcher<T>& soon = watchers[jobs[job + kLookAhead].subject()];
        NINECELL_PREFETCH(soon.seen);
        NINECELL_PREFETCH(soon.seen + soon.seen_count);
      }
      Watcher<T>& watcher = watchers[jobs[job].subject()];
      watcher.task = static_cast<std::uint8_t>(share.task);
      std::span<const Id> in_range = jobs[job];
      bool can_see = watcher.watching;
      const bool is_answered = job < search_.answered_jobs();
      if (!can_see || !is_answered || watcher.view.mask != search_.mask()) {
        const auto own = search_.items()[watcher.id];
        can_see &= own.mask != 0;
        worker.found.clear();
        if (can_see) {
          const Status status = is_answered ? filter(in_range, watcher.view.mask, worker)
                                            : search_singly(watcher, own.box, worker);
          if (!status) return status;
        }
        in_range = worker.found;
      }
      if (!worker.task.compare(watcher, in_range, can_see)) return kOutOfMemory;
    }
    return {};
  }

  Status filter(std::span<const Id> in_range, Mask mask, Worker& worker) const {
    if (!worker.found.reserve(in_range.size())) return kOutOfMemory;
    std::size_t count = 0;
    for (const Id id : in_range) {
      worker.found[count] = id;
      count += (search_.items()[id].mask & mask) != 0 ? 1 : 0;
    }
    worker.found.set_size(count);
    return {};
  }

  Status search_singly(const Watcher<T>& watcher, const Box<D, T>& own, Worker& worker) const {
    const Index<D, T>& index = search_.items().index();
    const View<T>& view = watcher.view;
    bool has_room = true;
    const auto add = [&](Id id) {
      has_room =
          has_room && worker.task.admit_ids(std::size_t{id} + 1) && worker.found.push_back(id);
      return has_room;
    };
    Status status;
    if (is_point(own)) {
      // One more than it may see, since the watcher may be among them.
      status = index.nearest(own.min, std::size_t{view.max_visible} + 1, worker.nearest,
                             {.mask = view.mask, .max_distance = view.radius});
      for (const Neighbor<T>& neighbor : worker.nearest) add(neighbor.id);
    } else {
      status = visit_near(index, own, view.radius, {.mask = view.mask}, add);
    }
    return has_room ? status : kOutOfMemory;
  }

  void commit(std::size_t tasks) {
    std::array<const Id*, kWorkers> seen{};
    std::array<const Id*, kWorkers> events{};
    for (std::size_t task = 0; task < tasks; ++task) {
      seen[task] = workers_[task]->task.commit();
      events[task] = workers_[task]->task.events();
      id_end_ = std::max(id_end_, workers_[task]->task.id_end());
    }
    InterestEvent* next_leave = leaves.data();
    InterestEvent* next_enter = enters.data();
    for (Watcher<T>& watcher : roster.watchers()) {
      const auto& draft = watcher.draft;
      const Id* items = events[watcher.task] + draft.events_at;
      next_leave = write_events(watcher.id, items, draft.leaves, next_leave);
      next_enter = write_events(watcher.id, items + draft.leaves, draft.enters, next_enter);
      watcher.seen = seen[watcher.task] + draft.seen_at;
      watcher.seen_count = draft.seen;
      watcher.is_new = false;
    }
  }

  static InterestEvent* write_events(Id observer, const Id* items, std::size_t count,
                                     InterestEvent* out) {
    std::size_t done = 0;
    do {
      for (std::size_t i = 0; i < kFewIds; ++i) out[done + i] = {observer, items[done + i]};
      done += kFewIds;
    } while (done < count);
    return out + count;
  }

  Allocator* allocator_;
  InterestSearch<D, T> search_;
  std::array<std::unique_ptr<Worker>, kWorkers> workers_;
  Buffer<Id> renewed_;
  std::size_t id_end_ = 0;  // past every id that was ever seen
};

}  // namespace ninecell::detail
