#include "support/thread_executor.h"

#include <algorithm>
#include <thread>
#include <vector>

namespace ninecell::test {

void ThreadExecutor::parallel_for(std::size_t count, Callback<void(std::size_t)> task) {
  if (count > 1) ++parallel_calls_;
  // Fixed shares, not a queue: an early thread must not take all the work and so hide a race.
  const std::size_t shares = std::min(threads_, count);
  const auto work = [&](std::size_t share) {
    for (std::size_t done = share; done < count; done += shares) task(count - 1 - done);
  };
  std::vector<std::jthread> helpers;
  for (std::size_t share = 1; share < shares; ++share) helpers.emplace_back(work, share);
  work(0);
}

}  // namespace ninecell::test
