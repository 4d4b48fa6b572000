#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#include "ninecell/tbb.h"

namespace ninecell {
namespace {

class TbbExecutor final : public Executor {
 public:
  explicit TbbExecutor(std::size_t threads)
      : threads_(threads), arena_(static_cast<int>(threads)) {}

  [[nodiscard]] std::size_t concurrency() const override { return threads_; }

  void parallel_for(std::size_t count, Callback<void(std::size_t)> task) override {
    arena_.execute(
        [&] { tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner()); });
  }

 private:
  std::size_t threads_;
  tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<Executor> make_tbb_executor(std::size_t threads) {
  const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
  return std::make_unique<TbbExecutor>(threads == 0 ? cores : std::min(threads, cores));
}

}  // namespace ninecell
