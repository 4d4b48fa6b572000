#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <new>
#include <thread>
#include <vector>

#include "ninecell/executor.h"

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

namespace ninecell::bindings {

/// Threads that help one caller at a time. They exist only in the process that made them.
class Crew {
 public:
  explicit Crew(std::size_t helpers) : wanted_(helpers) {}

  ~Crew() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    wake_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  /// False in a forked child, which must not touch the crew: its locks may be held for good.
  [[nodiscard]] bool is_here() const { return process_ == getpid(); }

  /// Returns false, and does nothing, if it is busy. Were a second caller to wait, a nested call
  /// would never return. `idle` is called now and then while the caller waits for the helpers.
  bool run(std::size_t count, Callback<void(std::size_t)> task, Callback<void()> idle) {
    if (taken_.exchange(true)) return false;
    std::unique_lock lock(mutex_);
    start_helpers();
    task_ = task;
    next_ = 0;
    count_ = unfinished_ = count;
    wake_.notify_all();
    run_tasks(lock);
    while (!done_.wait_for(lock, kIdlePeriod, [&] { return unfinished_ == 0; })) {
      lock.unlock();
      idle();
      lock.lock();
    }
    taken_ = false;
    return true;
  }

 private:
  static constexpr std::chrono::milliseconds kIdlePeriod{50};

  void start_helpers() {
    try {
      while (helpers_.size() < wanted_) helpers_.emplace_back([this] { help(); });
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

  int process_ = getpid();
  std::size_t wanted_;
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

/// The bindings' own executor, so that a plugin or a wheel need not ship oneTBB. Its threads start
/// with the first batch that is large enough to share, and end with the pool. A forked child
/// abandons its parent's and starts its own.
class ThreadPool : public Executor {
 public:
  /// `threads` counts the caller, and is capped at the number of cores; 0 means all of them.
  explicit ThreadPool(std::size_t threads) : threads_(threads) {
    if (threads == 1) return;  // To ask for the cores takes longer than a small query.
    const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    threads_ = threads == 0 ? cores : std::min(threads, cores);
  }

  ~ThreadPool() override {
    if (Crew* crew = crew_; crew != nullptr && crew->is_here()) delete crew;
  }

  [[nodiscard]] std::size_t concurrency() const override { return threads_; }

  void parallel_for(std::size_t count, Callback<void(std::size_t)> task) override {
    // Some reasons to stop can be seen by the calling thread alone.
    const auto look_out = [&] { static_cast<void>(stop_requested()); };
    if (Crew* crew = own_crew(); crew != nullptr && crew->run(count, task, look_out)) return;
    for (std::size_t i = 0; i < count; ++i) task(i);
  }

 private:
  /// Null if memory ran out.
  Crew* own_crew() {
    Crew* crew = crew_;
    if (crew != nullptr && crew->is_here()) return crew;
    Crew* made = new (std::nothrow) Crew(threads_ - 1);
    if (crew_.compare_exchange_strong(crew, made)) return made;
    delete made;
    return crew;
  }

  std::size_t threads_;
  std::atomic<Crew*> crew_ = nullptr;
};

}  // namespace ninecell::bindings
