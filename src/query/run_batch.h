#pragma once

#include <array>
#include <cstdint>

#include "base/hints.h"
#include "kernels/kernels.h"
#include "ninecell/callback.h"

namespace ninecell::detail {

/// The most slots that reach a kernel at once, so that its output fits on the stack.
inline constexpr std::uint32_t kBatchSlots = 512;

/// Gathers the runs that a structure yields, so that a small query makes one call to a kernel.
class RunBatch {
 public:
  /// `consume` gets runs of at most `kBatchSlots` in all, and returns false to stop.
  explicit RunBatch(Callback<bool(Runs)> consume) : consume_(consume) {}

  /// Keeps these slots from `consume`.
  void leave_out(Run slots) { left_out_ = slots; }

  /// False means stop.
  NINECELL_INLINE bool add(Run run) {
    if (count_ == kMaxRuns || slots_ + run.size() > kBatchSlots) [[unlikely]]
      return add_long(run);
    // Runs that meet become one. Whether they do is hard to predict, so there is no branch.
    const bool joins = run.begin == last_.end;
    count_ -= joins ? 1 : 0;
    last_ = {joins ? last_.begin : run.begin, run.end};
    runs_[count_++] = last_;
    slots_ += run.size();
    return true;
  }

  bool flush() {
    if (left_out_.size() > 0) cut_left_out();
    if (slots_ > 0 && going_) going_ = consume_({runs_.data(), count_});
    count_ = slots_ = 0;
    last_.end = UINT32_MAX;
    return going_;
  }

 private:
  static constexpr std::size_t kMaxRuns = 32;

  bool add_long(Run run) {
    while (flush()) {
      last_ = {run.begin, run.begin + std::min(run.size(), kBatchSlots)};
      runs_[count_++] = last_;
      slots_ = last_.size();
      run.begin = last_.end;
      if (run.size() == 0) break;
    }
    return going_;
  }

  void cut_left_out() {
    Run beyond{0, 0};  // runs do not overlap, so at most one is cut in two
    for (Run& run : std::span(runs_.data(), count_)) {
      if (run.begin >= left_out_.begin) {
        run.begin = std::min(std::max(run.begin, left_out_.end), run.end);
      } else if (run.end > left_out_.begin) {
        beyond = {std::min(left_out_.end, run.end), run.end};
        run.end = left_out_.begin;
      }
    }
    runs_[count_++] = beyond;
  }

  Callback<bool(Runs)> consume_;
  std::array<Run, kMaxRuns + 1> runs_;
  Run last_{0, UINT32_MAX};
  Run left_out_{0, 0};
  std::size_t count_ = 0;
  std::size_t slots_ = 0;
  bool going_ = true;
};

/// What a structure is told of a query: enough to narrow by position, and nothing of its shape.
template <int D, class T>
struct Probe {
  Box<D, T> bounds;
  /// A finer test of a box around some items, for where `bounds` is loose. Optional.
  Callback<bool(const Box<D, T>&)> may_touch;
  Mask mask;
  Observer<D, T>* observer;
};

template <int D, class T>
void report_tested(Observer<D, T>* observer, const Columns<D, T>& columns, Runs runs) {
  if (observer == nullptr) [[likely]]
    return;
  for (const Run run : runs) {
    if (run.size() > 0) observer->tested(columns.ids_of(run));
  }
}

}  // namespace ninecell::detail
