#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/errors.h"
#include "base/tasks.h"
#include "query/tiling.h"
#include "query/workspace_state.h"

namespace ninecell::detail {

inline constexpr std::size_t kQueriesPerTask = 256;

/// Writes the rows of `count` queries to `workspace.order`, by where they are. `window` is that of
/// the index, if it has one. False if memory ran out.
template <int D, class T, class Place>
bool sort_in_space(WorkspaceState& workspace, std::size_t count, const Place& place,
                   const CellWindow<D, T>* window, Executor* executor) {
  std::optional<Tiling<D, T>> tiling;
  if (window != nullptr) tiling = Tiling<D, T>::along_rows(count, *window);
  if (!tiling) tiling = Tiling<D, T>::over_queries(count, place);
  if (!workspace.reserve_sort(count, tiling->count(), executor)) return false;
  for_each_share(executor, task_count(executor, count, kBuildGrain), count,
                 [tiles = *tiling, place, keys = workspace.sorter.keys().data()](Share rows) {
                   for (std::size_t row = rows.begin; row < rows.end; ++row)
                     keys[row] = tiles.tile_at(place(row));
                 });
  workspace.sorter.sort(workspace.order.data(), executor);
  return true;
}

/// Calls `ask(task, step)` for every step below `count`. It returns a status that names its row.
/// Of several failures the lowest row is reported, whatever the order and the threads.
template <class Ask>
Status ask_each(Executor* executor, std::size_t tasks, std::size_t count, const Ask& ask) {
  const auto keep_first = [](Status& first, Status status) {
    if (!status && (first || status.row() < first.row())) first = status;
  };
  std::array<Status, kMaxTasks> failures;
  for_each_share(executor, tasks, count, [&](Share share) {
    for (std::size_t step = share.begin; step < share.end; ++step) {
      if (step % 16 == 15 && must_stop(executor)) return keep_first(failures[share.task], kStopped);
      keep_first(failures[share.task], ask(share.task, step));
    }
  });
  for (std::size_t task = 1; task < tasks; ++task) keep_first(failures[0], failures[task]);
  return failures[0];
}

}  // namespace ninecell::detail
