#pragma once

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/tasks.h"
#include "kernels/kernels.h"
#include "ninecell/index.h"
#include "query/workspace_state.h"

// For composite indexes, which add to the neighbour lists of an index inside them. Both calls need
// `lists` freshly filled, and leave it empty on failure.

namespace ninecell::detail {

/// Gives an empty list to each item of `index` that should have one.
template <int D, class T>
Status add_empty_rows(Rows<Id>& lists, const Index<D, T>& index, const PairOptions<D, T>& options) {
  Buffer<Row<Id>>& rows = ResultAccess::elements(lists);
  bool has_room = true;
  index.for_each([&](const Item<D, T>& item) {
    return !MaskFilter::of(options).admits(item.mask) ||
           (has_room = rows.push_back({item.id, nullptr, 0}));
  });
  if (!has_room) rows.clear();
  if (options.rows_by_id) std::ranges::sort(rows, {}, &Row<Id>::subject);
  return has_room ? Status() : kOutOfMemory;
}

/// Adds to each list the ids that `more(subject, visitor)` visits. Only lists that grow are copied.
template <int D, class T, class More>
Status extend_rows(const Kernels<D, T>& kernels, Rows<Id>& lists, const PairOptions<D, T>& options,
                   const More& more) {
  Buffer<Row<Id>>& rows = ResultAccess::elements(lists);
  const std::span<TaskMemory> memory = ResultAccess::workspace(lists)->tasks;

  const auto extend = [&](Row<Id>& row, TaskMemory& task) {
    Buffer<Id>& added = task.scratch<Id>();
    added.clear();
    bool has_room = true;
    const Status status =
        more(row.subject(), [&](Id id) { return has_room = added.push_back(id); });
    if (!has_room) return kOutOfMemory;
    if (!status || added.empty()) return status;

    Id* const first = task.pages.room<Id>(row.size() + added.size() + kMaxLanes).data();
    if (first == nullptr) return kOutOfMemory;
    Id* const last = std::ranges::copy(added, std::ranges::copy(row, first).out).out;
    task.pages.use_until(last);
    if (options.sorted) kernels.sort(first, row.size() + added.size());
    row = Row<Id>(row.subject(), first, row.size() + added.size());
    return Status();
  };

  constexpr std::size_t kRowsPerTask = 1024;
  Executor* executor = options.observer == nullptr ? options.executor : nullptr;
  const std::size_t tasks =
      std::min(task_count(executor, rows.size(), kRowsPerTask), memory.size());
  std::array<Status, kMaxTasks> outcomes;
  for_each_share(executor, tasks, rows.size(), [&](Share share) {
    Status status;
    for (std::size_t row = share.begin; status && row < share.end; ++row) {
      status = must_stop(executor) ? kStopped : extend(rows[row], memory[share.task]);
    }
    outcomes[share.task] = status;
  });
  for (const Status& outcome : std::span(outcomes).first(tasks)) {
    if (outcome) continue;
    rows.clear();
    return outcome;
  }
  return {};
}

}  // namespace ninecell::detail
