#pragma once

#include <array>
#include <cstddef>
#include <limits>

#include "ninecell/options.h"
#include "query/run_batch.h"

namespace ninecell::detail {

/// A ray or sweep on its way: tests runs, reports hits, and knows how much of the ray is left.
template <int D, class T>
class Caster {
 public:
  Caster(const Kernels<D, T>& kernels, const Columns<D, T>& columns, const Sweep<D, T>& sweep,
         Callback<T(const Hit<T>&)> visitor, const QueryOptions<D, T>& options)
      : kernels_(kernels),
        columns_(columns),
        options_(options),
        visitor_(visitor),
        test_(sweep),
        max_t_(std::min(sweep.max_t, std::numeric_limits<T>::max())) {}

  [[nodiscard]] const Point<D, T>& direction() const { return test_.sweep.direction; }
  [[nodiscard]] const QueryOptions<D, T>& options() const { return options_; }

  /// The greatest t that is still wanted.
  [[nodiscard]] T until() const { return std::min(until_, max_t_); }

  /// The siblings that may hold a hit, and the least t of each.
  std::uint32_t sift(const Family<D, T>& family, T* ts) const {
    return kernels_.sift_by_time(family, test_, {std::max(after_, T{0}), until()}, options_.mask,
                                 ts);
  }

  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    const Stretch<T> part = test_.clip(items, {std::max(after_, T{0}), until()});
    return part.enter <= part.exit;
  }

  /// Takes at most `kBatchSlots`. False if the visitor wants no more.
  bool take(Runs runs) {
    report_tested(options_.observer, columns_, runs);
    std::array<Slot, kBatchSlots + kMaxLanes> slots;
    std::array<T, kBatchSlots + kMaxLanes> ts;
    const std::size_t count =
        kernels_.sweep(columns_, runs, test_, until(), options_.mask, slots.data(), ts.data());
    for (std::size_t i = 0; i < count; ++i) {
      const T t = test_.sweep.radius > 0 ? refine(columns_.box(slots[i])) : ts[i];
      if (t > after_ && t <= until())
        max_t_ = std::min(max_t_, visitor_({columns_.ids[slots[i]], t}));
    }
    return max_t_ >= 0;
  }

  /// For structures with no hierarchy: cuts the ray into steps up to `length` long and calls
  /// `look` with a box around each. A hit is reported only in the step that holds its t, so it
  /// does not matter that steps overlap. After `budget` steps, the rest is taken as one.
  template <class Look>
  void march(const Box<D, T>& extent, T length, std::size_t budget, const Look& look) {
    T speed = 0;
    for (int axis = 0; axis < D; ++axis) speed = std::max(speed, std::abs(direction()[axis]));
    const T step = std::max(length, longest_side(test_.hull)) / speed;
    T next_step = step / 3;  // most rays hit something early
    const Stretch<T> whole = test_.clip(extent, {0, max_t_});
    for (T from = whole.enter; from <= whole.exit && after_ < std::min(whole.exit, max_t_);
         from = after_) {
      const T end = std::min(whole.exit, max_t_);
      until_ = budget-- > 0 ? std::min(from + next_step, end) : end;
      next_step = std::min(2 * next_step, step);
      look(test_.bounds({from, until_}));
      after_ = until_;
    }
    after_ = -1;
    until_ = kInfinity<T>;
  }

 private:
  /// The hit of a round shape. Keeping it inside the hull's stretch makes all pruning safe.
  [[nodiscard]] T refine(const Box<D, T>& box) const {
    const Stretch<T> part = test_.clip(box, {test_.rounded_hit(box), kInfinity<T>});
    return part.enter <= part.exit ? part.enter : kInfinity<T>;
  }

  const Kernels<D, T>& kernels_;
  const Columns<D, T>& columns_;
  const QueryOptions<D, T>& options_;
  Callback<T(const Hit<T>&)> visitor_;
  SweepTest<D, T> test_;
  T max_t_;
  T after_ = -1;  // the current step is (after_, until_]
  T until_ = kInfinity<T>;
};

}  // namespace ninecell::detail
