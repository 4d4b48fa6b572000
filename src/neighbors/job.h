#pragma once

// Neighbour lists, pairs and joins all take the members a small group at a time, and copy what is
// near them to a pack: straight from a window of cells if that holds it all, or else by a walk.

#include <bit>
#include <cstddef>

#include "base/tasks.h"
#include "query/traversal.h"

namespace ninecell::detail {

/// What to match against what.
template <int D, class T>
struct NeighborJob {
  const Kernels<D, T>& kernels;
  Contents<D, T> members;
  Contents<D, T> partners;
  bool is_join;  ///< If not, members and partners are the same items.
  T radius;
  const PairOptions<D, T>& options;
  MaskFilter member_masks = MaskFilter::of(options);
  MaskFilter partner_masks = MaskFilter::of_others(options);

  [[nodiscard]] Neighborhood<T> neighborhood() const {
    return {margin_for(radius), squared_limit(radius), partner_masks, !is_join, false};
  }

  [[nodiscard]] std::size_t tasks() const {
    constexpr std::size_t kMembersPerTask = 1024;
    if (options.observer != nullptr) return 1;
    return task_count(options.executor, members.store.size(), kMembersPerTask);
  }

  /// Gives each task a share of the members' blocks. No group spans two blocks, so the groups and
  /// their order are the same on any number of threads.
  template <class Work>
  void share_blocks(const Work& work) const {
    for_each_share(options.executor, tasks(), members.block_count(), work);
  }

  /// Calls `visit(part, group)` for each group in some blocks, until it returns false.
  template <class Visit>
  bool for_each_group(Share blocks, const Visit& visit) const {
    return members.for_each_block(blocks.begin, blocks.end, [&](std::size_t part, Run run) {
      constexpr std::uint32_t kSize = Group<D, T>::kMaxSize;
      for (Slot first = run.begin; first < run.end; first += kSize) {
        if (must_stop(options.executor)) return false;
        Group<D, T> group{members.store.at(first), {first, std::min(first + kSize, run.end)}, 0};
        group.members = kernels.select(group, member_masks);
        if (group.members != 0 && !visit(part, group)) return false;
      }
      return true;
    });
  }

  /// Calls `visit` with parts of a group that are compact enough to share a pack.
  template <class Visit>
  bool for_each_compact(std::size_t part, const Group<D, T>& group, const Visit& visit) const {
    constexpr std::uint32_t kPiece = 16;
    if (!members.parts[part]->has_rows() || longest_side(kernels.bounds_of(group)) <= 2 * radius) {
      return visit(group);
    }
    const std::uint32_t pieces = std::max((group.slots.size() + kPiece / 2) / kPiece, 1U);
    const std::uint32_t size = (group.slots.size() - 1) / pieces + 1;
    for (std::uint32_t i = 0; i < group.slots.size(); i += size) {
      const Group<D, T> piece = group.part(i, size);
      if (piece.members != 0 && !visit(piece)) return false;
    }
    return true;
  }
};

}  // namespace ninecell::detail
