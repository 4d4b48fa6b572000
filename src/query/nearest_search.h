#pragma once

#include <cstddef>

#include "ninecell/buffer.h"
#include "ninecell/options.h"
#include "query/run_batch.h"

namespace ninecell::detail {

/// The k best items among the runs seen so far, and the bound that a better one must be within.
template <int D, class T>
class NearestSearch {
 public:
  NearestSearch(const Kernels<D, T>& kernels, const Columns<D, T>& columns, const Point<D, T>& at,
                std::size_t k, const NearestOptions<D, T>& options, Buffer<Neighbor<T>>& best)
      : kernels_(kernels),
        columns_(columns),
        options_(options),
        best_(best),
        k_(k),
        bound_(box_at(at), options.max_distance) {}

  [[nodiscard]] const Point<D, T>& at() const { return bound_.core.min; }
  [[nodiscard]] std::size_t k() const { return k_; }
  [[nodiscard]] const NearestOptions<D, T>& options() const { return options_; }
  [[nodiscard]] bool full() const { return best_.size() >= k_; }

  [[nodiscard]] const NearTest<D, T>& bound() {
    // Working out a bound takes a while, and often the search ends before anyone asks for it.
    if (std::exchange(tighter_, false)) bound_ = {bound_.core, best_[k_ - 1].distance};
    return bound_;
  }

  /// Forgets what was seen, to try again within `radius`.
  void restart(T radius) {
    best_.clear();
    bound_ = {bound_.core, radius};
    tighter_ = false;
    sorted_ = true;
  }

  /// Takes at most `kBatchSlots`. False if memory ran out.
  bool take(Runs runs);
  /// Leaves the result in order. False if memory ran out at any time.
  [[nodiscard]] bool finish();

 private:
  bool keep(Id* ids, T* squares, std::size_t count);
  void keep_k_best();

  const Kernels<D, T>& kernels_;
  const Columns<D, T>& columns_;
  const NearestOptions<D, T>& options_;
  Buffer<Neighbor<T>>& best_;
  std::size_t k_;
  NearTest<D, T> bound_;
  bool tighter_ = false;
  bool sorted_ = true;
  bool failed_ = false;
};

}  // namespace ninecell::detail
