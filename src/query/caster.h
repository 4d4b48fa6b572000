#pragma once

#include <array>
#include <cstddef>
#include <limits>

#include "kernels/kernels.h"
#include "ninecell/options.h"
#include "query/filters.h"
#include "query/observing.h"
#include "query/run_batch.h"
#include "shapes/normal.h"
#include "storage/round_items.h"

namespace ninecell::detail {

/// A ray or sweep on its way: tests runs, reports hits, and knows how much of the ray is left.
template <int D, class T>
class Caster {
 public:
  Caster(const Kernels<D, T>& kernels, const Arenas<D, T>& arenas, const RoundItems<D, T>& rounds,
         const Sweep<D, T>& sweep, Callback<T(const Hit<T>&)> visitor,
         const QueryOptions<D, T>& options)
      : kernels_(kernels),
        arenas_(arenas),
        rounds_(rounds),
        options_(options),
        masks_(MaskFilter::of(options)),
        visitor_(visitor),
        test_(sweep),
        max_t_(std::min(sweep.max_t, std::numeric_limits<T>::max())) {}

  [[nodiscard]] const SweepTest<D, T>& test() const { return test_; }
  [[nodiscard]] Observer<D, T>* observer() const { return options_.observer; }

  /// The part of the ray that is still wanted.
  [[nodiscard]] Stretch<T> wanted() const {
    return {std::max(after_, T{0}), std::min(until_, max_t_)};
  }
  /// Reports only the hits with `after < t <= until`, so that stretches may be searched one by one
  /// though their cells overlap. By default, all.
  void set_stretch(T after = -1, T until = kInfinity<T>) {
    after_ = after;
    until_ = until;
  }

  /// The siblings that may hold a hit, and the least t of each.
  std::uint32_t test_nodes(const SiblingBounds<D, T>& bounds, T* ts) const {
    return kernels_.sweep_nodes(bounds, test_, wanted(), masks_, ts);
  }

  /// Takes at most `kBatchSlots`. False if the visitor wants no more.
  bool take(Runs runs) {
    report_tested(options_.observer, arenas_, runs);
    std::array<Slot, kBatchSlots + kMaxLanes> slots;
    const std::size_t count = kernels_.sweep(arenas_, runs, test_, wanted(), masks_, slots.data());
    for (const Slot slot : std::span(slots).first(count)) {
      const Columns<D, T> stored = arenas_.at(slot);
      const Id id = *stored.ids;
      const T t = counted_hit(test_, rounds_.true_shape({id, stored.box(0)}),
                              options_.skip_starting_overlaps);
      if (t > after_ && t <= wanted().exit && is_wanted_id(options_, id))
        max_t_ = std::min(max_t_, visitor_({id, t}));
    }
    return max_t_ >= 0;
  }

 private:
  const Kernels<D, T>& kernels_;
  const Arenas<D, T>& arenas_;
  const RoundItems<D, T>& rounds_;
  const QueryOptions<D, T>& options_;
  MaskFilter masks_;
  Callback<T(const Hit<T>&)> visitor_;
  SweepTest<D, T> test_;
  T max_t_;
  T after_ = -1;
  T until_ = kInfinity<T>;
};

}  // namespace ninecell::detail
