#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

namespace ninecell::io {

/// A bar on standard error for as long as it lives, if that is a terminal and the work proves
/// long. It wipes its line when it ends. Keep one at a time.
class Progress {
 public:
  /// With a `total` of 0 the bar only shows that work goes on.
  explicit Progress(std::string task, std::uint64_t total = 0, bool wanted = true);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Cheap enough to call for every row.
  void set(std::uint64_t done) { done_.store(done, std::memory_order_relaxed); }

  /// Whether a bar could be seen, and so whether a total is worth working out.
  [[nodiscard]] static bool is_visible();

 private:
  class Painter;

  std::atomic<std::uint64_t> done_ = 0;
  std::unique_ptr<Painter> painter_;
};

}  // namespace ninecell::io
