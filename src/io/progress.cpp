#include "io/progress.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>
#include <utility>

#include "io/system/system.h"

namespace ninecell::io {
namespace {

constexpr std::chrono::milliseconds kQuietTime{400};
constexpr std::chrono::milliseconds kRepaintTime{100};
constexpr std::uint64_t kBarWidth = 30;

std::string filling_bar(std::uint64_t done, std::uint64_t total) {
  const std::uint64_t percent = std::min(done, total) * 100 / total;
  std::string bar(percent * kBarWidth / 100, '#');
  bar.resize(kBarWidth, ' ');
  return "[" + bar + "] " + std::to_string(percent) + "%";
}

std::string moving_bar(std::uint64_t step) {
  std::string bar(kBarWidth, ' ');
  for (std::uint64_t i = 0; i < 3; ++i) bar[(step + i) % kBarWidth] = '#';
  return "[" + bar + "]";
}

}  // namespace

// It has a thread of its own, so the bar moves during a single long call into the library.
class Progress::Painter {
 public:
  Painter(std::string task, std::uint64_t total, const std::atomic<std::uint64_t>& done)
      : thread_([this, task = std::move(task), total, &done] { paint(task, total, done); }) {}

  ~Painter() {
    {
      const std::lock_guard lock(mutex_);
      finished_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

 private:
  void paint(const std::string& task, std::uint64_t total, const std::atomic<std::uint64_t>& done) {
    std::unique_lock lock(mutex_);
    const auto finished = [this] { return finished_; };
    if (wake_.wait_for(lock, kQuietTime, finished)) return;
    for (std::uint64_t step = 0; !finished_; ++step) {
      const std::string bar = total > 0 ? filling_bar(done, total) : moving_bar(step);
      (void)std::fprintf(stderr, "\r%s %s", task.c_str(), bar.c_str());
      wake_.wait_for(lock, kRepaintTime, finished);
    }
    (void)std::fputs("\r\x1b[K", stderr);
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  bool finished_ = false;
  std::thread thread_;
};

Progress::Progress(std::string task, std::uint64_t total, bool wanted) {
  if (wanted && is_visible()) painter_ = std::make_unique<Painter>(std::move(task), total, done_);
}

Progress::~Progress() = default;

bool Progress::is_visible() { return system::is_terminal(system::kStandardError); }

}  // namespace ninecell::io
