#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>

#include "base/traps.h"
#include "ninecell/executor.h"

namespace ninecell::detail {

inline constexpr std::size_t kMaxTasks = 256;

/// How many tasks to cut `count` units of work into, when fewer than `grain` are not worth one.
inline std::size_t task_count(const Executor* executor, std::size_t count, std::size_t grain) {
  if (executor == nullptr || executor->concurrency() <= 1) return 1;
  // Several for each thread, so that a slow task does not hold up the rest.
  const std::size_t wanted = std::min(executor->concurrency(), kMaxTasks / 8) * 8;
  return std::clamp<std::size_t>(count / grain, 1, wanted);
}

inline bool must_stop(Executor* executor) {
  return executor != nullptr && executor->stop_requested();
}

/// One task's share of a range.
struct Share {
  std::size_t task;
  std::size_t begin;
  std::size_t end;
};

/// Cuts [0, count) into `tasks` even shares and calls `work` with each.
template <class Work>
void for_each_share(Executor* executor, std::size_t tasks, std::size_t count, const Work& work) {
  const auto run = [&](std::size_t task) {
    const NoTraps no_traps;
    work(Share{task, count * task / tasks, count * (task + 1) / tasks});
  };
  assert(executor != nullptr || tasks == 1);
  if (executor == nullptr || tasks == 1) return run(0);
  executor->parallel_for(tasks, run);
}

}  // namespace ninecell::detail
