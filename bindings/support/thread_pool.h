#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "ninecell/executor.h"

namespace ninecell::bindings {

/// The bindings' own executor, so that a plugin or a wheel need not ship oneTBB. Its threads start
/// with the first batch that is large enough to share, and end with the pool.
class ThreadPool final : public Executor {
 public:
  /// `threads` counts the caller, and is capped at the number of cores; 0 means all of them.
  explicit ThreadPool(std::size_t threads) {
    const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    threads_ = threads == 0 ? cores : std::min(threads, cores);
  }

  ~ThreadPool() override {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    wake_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  [[nodiscard]] std::size_t concurrency() const override { return threads_; }

  void parallel_for(std::size_t count, Callback<void(std::size_t)> task) override {
    // A second caller works alone. Were it to wait, a nested call would never return.
    if (taken_.exchange(true)) {
      for (std::size_t i = 0; i < count; ++i) task(i);
      return;
    }
    std::unique_lock lock(mutex_);
    start_helpers();
    task_ = task;
    next_ = 0;
    count_ = unfinished_ = count;
    wake_.notify_all();
    run_tasks(lock);
    done_.wait(lock, [&] { return unfinished_ == 0; });
    taken_ = false;
  }

 private:
  void start_helpers() {
    try {
      while (helpers_.size() + 1 < threads_) helpers_.emplace_back([this] { help(); });
    } catch (const std::exception&) {
      return;  // A thread that cannot start costs only speed.
    }
  }

  void help() {
    std::unique_lock lock(mutex_);
    while (!closing_) {
      run_tasks(lock);
      wake_.wait(lock, [&] { return closing_ || next_ < count_; });
    }
  }

  void run_tasks(std::unique_lock<std::mutex>& lock) {
    while (next_ < count_) {
      const std::size_t mine = next_++;
      lock.unlock();
      task_(mine);
      lock.lock();
      if (--unfinished_ == 0) done_.notify_one();
    }
  }

  std::size_t threads_;
  std::vector<std::thread> helpers_;
  std::atomic<bool> taken_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable done_;
  Callback<void(std::size_t)> task_;
  std::size_t next_ = 0;
  std::size_t count_ = 0;
  std::size_t unfinished_ = 0;
  bool closing_ = false;
};

}  // namespace ninecell::bindings
