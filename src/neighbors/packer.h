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
  static constexpr std::size_t kMaxSize = PairOutput::kRoom - kMaxLanes;

  explicit Packer(const NeighborJob<D, T>& job);

  [[nodiscard]] Pack<D, T>& pack() { return pack_; }
  /// Near the group of the last `start`.
  [[nodiscard]] const NearTest<D, T>& test() const { return test_; }

  /// Begins a pack, with the group's own items if `with_group`.
  void start(const Group<D, T>& group, bool with_group);
  void clear() { pack_ = {pack_.items, 0, 0, 0}; }
  [[nodiscard]] bool has_room(Runs runs) const;
  void add(Runs runs) {
    job_.kernels.pack(job_.partners.store.arenas(), runs, test_, job_.partner_masks, pack_);
  }

  /// Yields the runs of a part that may be near the group. `probe` has only its optional fields.
  void collect(const Traversal<D, T>& part, Probe<D, T> probe, Run left_out,
               Callback<bool(Runs)> consume) const;

  /// Tells the observer, if any, what some members were tested against in the pack.
  void report(std::uint64_t members) const;
  /// The same for a window.
  void report(const Group<D, T>& group, std::uint64_t members,
              const CellWindow<D, T>& window) const;

 private:
  static constexpr std::size_t kBytes = 32 << 10;

  void report_ids(Runs runs, const Arenas<D, T>& arenas) const;

  const NeighborJob<D, T>& job_;
  NearTest<D, T> test_;
  Pack<D, T> pack_{};
  std::size_t capacity_;
  alignas(Allocator::kAlignment) std::array<std::byte, kBytes> memory_;
};

}  // namespace ninecell::detail
