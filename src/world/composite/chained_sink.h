#pragma once

#include <atomic>
#include <cassert>
#include <cstddef>

#include "neighbors/pair_sink.h"
#include "storage/mask_filter.h"

namespace ninecell::detail {

/// Whether two items of one index, with these masks, make a pair.
template <int D, class T>
bool masks_pair(Mask a, Mask b, const PairOptions<D, T>& options) {
  const MaskFilter one = MaskFilter::of(options);
  const MaskFilter other = MaskFilter::of_others(options);
  return (one.admits(a) && other.admits(b)) || (one.admits(b) && other.admits(a));
}

/// Lets several searches in turn feed one sink. Only the first may use threads: the rest add to
/// its last task, which keeps the order the same whatever the threads.
class ChainedSink final : public PairSink {
 public:
  explicit ChainedSink(PairSink& sink) : sink_(sink) {}

  bool open(std::size_t tasks) override {
    if (tasks_ == 0) {
      tasks_ = tasks;
      if (!sink_.open(tasks)) stopped_ = true;
    } else {
      is_first_search_ = false;
    }
    return !stopped_;
  }

  bool take(std::size_t task, const PairBatch& batch) override {
    return pass_on(is_first_search_ ? task : tasks_ - 1, batch);
  }
  [[nodiscard]] bool only_counts() const override { return sink_.only_counts(); }

  /// For a search after the first, which must have called `open`.
  bool take_one(Id a, Id b) {
    assert(!is_first_search_);
    const auto write = [&](Pair* out, bool ordered) {
      *out = ordered && b < a ? Pair{b, a} : Pair{a, b};
    };
    return pass_on(tasks_ - 1, {1, write});
  }

  [[nodiscard]] bool stopped() const { return stopped_; }

 private:
  bool pass_on(std::size_t task, const PairBatch& batch) {
    if (sink_.take(task, batch)) return true;
    stopped_ = true;
    return false;
  }

  PairSink& sink_;
  std::size_t tasks_ = 0;
  bool is_first_search_ = true;
  std::atomic<bool> stopped_ = false;
};

}  // namespace ninecell::detail
