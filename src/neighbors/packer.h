#pragma once

#include <array>
#include <cstddef>

#include "neighbors/job.h"

namespace ninecell::detail {

/// Finds what is near a group, and copies it into a pack that stays in the level 1 cache.
template <int D, class T>
class Packer {
 public:
  /// No pack holds more, so that a row of neighbours fits a `PairOutput`.
  static constexpr std::size_t kMaxSize = PairOutput::kRoom - 2 * kMaxLanes;

  explicit Packer(const NeighborJob<D, T>& job);

  [[nodiscard]] Pack<D, T>& pack() { return pack_; }
  [[nodiscard]] const NearTest<D, T>& test() const { return test_; }

  /// Packs what is near some tiles of a group straight from a window, and calls `match(tile, pack)`
  /// for each until it returns false. It takes their members out of the group.
  template <class Match>
  void for_each_tile(Group<D, T>& group, const CellWindow<D, T>& window,
                     const Neighborhood<T>& near, const Match& match) {
    const auto report_and_match = [&](Group<D, T>& tile, const Pack<D, T>& pack) {
      if (job_.options.observer != nullptr) [[unlikely]]
        report(tile, pack, window);
      return match(tile, pack);
    };
    job_.kernels.pack_tiles(group, window, job_.partners.store.arenas(), near, pack_,
                            report_and_match);
  }

  /// Makes `test` that of a group.
  void aim_at(const Group<D, T>& group) { test_.core = job_.kernels.bounds_of(group); }
  /// Begins a pack for a group.
  void start(const Group<D, T>& group, const Neighborhood<T>& near) {
    aim_at(group);
    job_.kernels.open_pack(group, near, pack_);
  }
  void clear() { pack_.size = pack_.group_size = 0; }
  [[nodiscard]] bool has_room(Runs runs) const;
  void add(Runs runs) {
    job_.kernels.pack(job_.partners.store.arenas(), runs, test_, job_.partner_masks, pack_);
  }

  /// Yields the runs of a part that may be near the group. `probe` has only its optional fields.
  void collect(const Traversal<D, T>& part, Probe<D, T> probe, Run left_out,
               Callback<bool(Runs)> consume) const;

  /// Tells the observer, if any, that each member was tested against a pack.
  void report(const Group<D, T>& group, const Pack<D, T>& pack) const;

 private:
  static constexpr std::size_t kBytes = 32 << 10;

  void report(const Group<D, T>& tile, const Pack<D, T>& pack,
              const CellWindow<D, T>& window) const;

  const NeighborJob<D, T>& job_;
  NearTest<D, T> test_;
  Pack<D, T> pack_{};
  alignas(Allocator::kAlignment) std::array<std::byte, kBytes> memory_;
};

}  // namespace ninecell::detail
