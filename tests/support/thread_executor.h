#pragma once

#include <atomic>
#include <cstddef>

#include "ninecell/executor.h"

namespace ninecell::test {

/// Runs tasks on plain threads, whose synchronisation ThreadSanitizer can see, unlike oneTBB's.
/// It starts them last first, so that code which counts on their order fails.
class ThreadExecutor final : public Executor {
 public:
  explicit ThreadExecutor(std::size_t threads) : threads_(threads) {}

  [[nodiscard]] std::size_t concurrency() const override { return threads_; }
  void parallel_for(std::size_t count, Callback<void(std::size_t)> task) override;

  /// How many calls had more than one task.
  [[nodiscard]] std::size_t parallel_calls() const { return parallel_calls_; }

 private:
  std::size_t threads_;
  std::atomic<std::size_t> parallel_calls_ = 0;
};

}  // namespace ninecell::test
