#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

#include "ninecell/executor.h"

namespace ninecell::test {

/// Runs tasks on plain threads, whose synchronisation ThreadSanitizer can see, unlike oneTBB's.
/// It starts them last first, so that code which counts on their order fails.
class ThreadExecutor final : public Executor {
 public:
  explicit ThreadExecutor(std::size_t threads) : threads_(threads) {}

  [[nodiscard]] std::size_t concurrency() const override { return threads_; }

  void parallel_for(std::size_t count, Callback<void(std::size_t)> task) override {
    if (count > 1) ++parallel_calls_;
    // Fixed shares, not a queue: an early thread must not take all the work and so hide a race.
    const std::size_t shares = std::min(threads_, count);
    const auto work = [&](std::size_t share) {
      for (std::size_t done = share; done < count; done += shares) task(count - 1 - done);
    };
    std::vector<std::thread> helpers;
    for (std::size_t share = 1; share < shares; ++share) helpers.emplace_back(work, share);
    work(0);
    for (std::thread& helper : helpers) helper.join();
  }

  /// How many calls had more than one task.
  [[nodiscard]] std::size_t parallel_calls() const { return parallel_calls_; }

 private:
  std::size_t threads_;
  std::atomic<std::size_t> parallel_calls_ = 0;
};

}  // namespace ninecell::test
