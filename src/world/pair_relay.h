#pragma once

#include <array>
#include <atomic>
#include <cstddef>

#include "ninecell/options.h"
#include "query/pair_sink.h"

namespace ninecell::detail {

/// Whether two items of one index, with these masks, make a pair.
template <int D, class T>
bool masks_pair(Mask a, Mask b, const PairOptions<D, T>& options) {
  return ((a & options.mask) != 0 && (b & options.other_mask) != 0) ||
         ((b & options.mask) != 0 && (a & options.other_mask) != 0);
}

/// Lets several searches in turn feed one sink. Only the first may use threads: the rest add to
/// its last task, which keeps the order the same whatever the threads.
class PairRelay final : public PairSink {
 public:
  explicit PairRelay(PairSink& sink) : sink_(sink) {}

  bool open(std::size_t tasks) override {
    if (tasks_ == 0) {
      tasks_ = tasks;
      if (!sink_.open(tasks)) stopped_ = true;
    } else {
      is_first_search_ = false;
    }
    return !stopped_;
  }

  bool take(std::size_t task, std::span<const Row<Id>> rows) override {
    if (!filter_) return pass_on(is_first_search_ ? task : tasks_ - 1, rows);
    for (const Row<Id>& row : rows) {
      for (const Id id : row) {
        if (filter_(row.subject(), id) && !take_one(row.subject(), id)) return false;
      }
    }
    return true;
  }

  /// For a search after the first, which must have called `open`.
  bool take_one(Id a, Id b) {
    const std::array<Id, 1 + kSpareIds> ids{b};
    return pass_on(tasks_ - 1, std::array{Row<Id>(a, ids.data(), 1)});
  }

  /// Passes on only some of what the next search finds. Not for the first.
  void set_filter(Callback<bool(Id, Id)> filter) { filter_ = filter; }

  [[nodiscard]] bool stopped() const { return stopped_; }

 private:
  bool pass_on(std::size_t task, std::span<const Row<Id>> rows) {
    if (sink_.take(task, rows)) return true;
    stopped_ = true;
    return false;
  }

  PairSink& sink_;
  Callback<bool(Id, Id)> filter_;
  std::size_t tasks_ = 0;
  bool is_first_search_ = true;
  std::atomic<bool> stopped_ = false;
};

}  // namespace ninecell::detail
