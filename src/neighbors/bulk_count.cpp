#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <span>
#include <utility>

#include "base/stamp.h"
#include "neighbors/packer.h"
#include "neighbors/searches.h"

namespace ninecell::detail {
namespace {

/// Counts the partners of groups. Only those at the fringe, in range of some members and not of
/// others, are tested one by one.
template <int D, class T, class Test>
class BulkCount {
 public:
  BulkCount(const NeighborJob<D, T>& job, const Test& test)
      : job_(job),
        kernels_(std::get<CountKernels<D, T, Test>>(job.kernels.counts)),
        near_some_(test),
        near_all_(test),
        packer_(job) {}

  /// A row of cells is long, and so has a wide fringe. Its members wait to be grouped with those of
  /// the next rows.
  void add(const Group<D, T>& group, bool is_row) {
    if (!is_row && most_members(job_.kernels.bounds_of(group)) == kGroupSize) return count(group);
    if (waiting_count_ + group.kMaxSize > waiting_.size()) flush();
    for (std::uint64_t left = group.members; left != 0; left &= left - 1)
      waiting_[waiting_count_++] = group.slots.begin + std::countr_zero(left);
  }

  /// Returns the total so far.
  std::uint64_t flush() {
    if (waiting_count_ > 0) regroup({waiting_.data(), std::exchange(waiting_count_, 0)});
    return total_;
  }

 private:
  static constexpr std::uint32_t kGroupSize = Group<D, T>::kMaxSize;

  /// The wider a group is, the more of its partners are at its fringe. But each group costs a walk.
  [[nodiscard]] std::size_t most_members(const Box<D, T>& space) const {
    const T width = longest_side(space);
    std::size_t most = kGroupSize;
    for (T allowed = job_.radius / 8; most > 8 && width > allowed; allowed *= 2) most /= 2;
    return most;
  }

  /// Halves the space of some members until each half makes a compact group.
  void regroup(std::span<Slot> slots) {
    for (Box<D, T> space = corners_of(slots); slots.size() > most_members(space);
         space = corners_of(slots)) {
      const std::size_t lower = split(slots, space);
      std::span<Slot> fewer = slots.first(lower);
      slots = slots.subspan(lower);
      if (fewer.size() > slots.size()) std::swap(fewer, slots);  // which bounds the recursion
      regroup(fewer);
    }
    const Store<D, T>& store = job_.members.store;
    const Columns<D, T> copies = Columns<D, T>::over(copies_.data(), kGroupSize, store.has_boxes());
    const auto size = static_cast<Slot>(slots.size());
    for (Slot i = 0; i < size; ++i) copies.set_box(i, store.at(slots[i]).box(0));
    count({copies, {0, size}, UINT64_MAX >> (kGroupSize - size)});
  }

  [[nodiscard]] Box<D, T> corners_of(std::span<const Slot> slots) const {
    Box<D, T> space = nowhere<D, T>();
    for (const Slot slot : slots) enclose(space, box_at(job_.members.store.at(slot).box(0).min));
    return space;
  }

  /// Moves the members in one half of their space to the front. Returns how many, never all or
  /// none.
  std::size_t split(std::span<Slot> slots, const Box<D, T>& space) const {
    int axis = 0;
    for (int other = 1; other < D; ++other)
      axis = space.max[other] - space.min[other] > space.max[axis] - space.min[axis] ? other : axis;
    const T middle = midpoint(space.min[axis], space.max[axis]);
    std::size_t lower = 0;
    for (Slot& next : slots) {
      std::swap(next, slots[lower]);
      lower += *job_.members.store.at(slots[lower]).min(axis) < middle ? 1 : 0;
    }
    return lower % slots.size() > 0 ? lower : slots.size() / 2;
  }

  void count(const Group<D, T>& group) {
    near_some_.core = job_.kernels.bounds_of(group);
    near_all_.core = core_of(group);
    const MaskFilter masks = job_.partner_masks;
    std::uint64_t shared = 0;
    const auto test_nodes = [&](const SiblingBounds<D, T>& bounds) {
      return job_.kernels.of(near_some_).filter_nodes(bounds, near_some_, masks);
    };
    const auto may_touch = [&](const Box<D, T>& items) { return near_some_.may_touch(items); };
    const auto take_whole = [&](const Box<D, T>& items, std::size_t count) {
      const bool is_near = near_all_.encloses(items);
      shared += is_near ? count : 0;
      return is_near;
    };
    Probe<D, T> probe{near_some_.bounds(), job_.options.observer, test_nodes, may_touch};
    probe.is_cheap = true;
    if (masks.admits_all()) probe.take_whole = take_whole;

    const Arenas<D, T>& arenas = job_.partners.store.arenas();
    const auto pack_fringe = [&](Runs runs) {
      if (!packer_.has_room(runs)) empty_pack(group);
      report_tested(job_.options.observer, arenas, runs);
      shared += kernels_.pack_fringe(arenas, runs, near_some_, near_all_, masks, packer_.pack());
      return true;
    };
    RunBatch batch(pack_fringe);
    for (const Traversal<D, T>* part : job_.partners.parts) part->collect(probe, batch);
    batch.flush();
    empty_pack(group);
    total_ += shared * std::popcount(group.members);
  }

  /// On each axis, no member is further from anything than this box is, though it be inside out.
  static Box<D, T> core_of(const Group<D, T>& group) {
    Box<D, T> core = everywhere<D, T>();
    for (std::uint64_t left = group.members; left != 0; left &= left - 1) {
      core = intersection(core, group.items.box(std::countr_zero(left)));
    }
    return core;
  }

  void empty_pack(const Group<D, T>& group) {
    if (packer_.pack().size == 0) return;
    packer_.report(group, packer_.pack());
    total_ += kernels_.count_in_pack(group, packer_.pack(), near_some_);
    packer_.clear();
  }

  const NeighborJob<D, T>& job_;
  const CountKernels<D, T, Test>& kernels_;
  Test near_some_;
  Test near_all_;
  std::uint64_t total_ = 0;
  std::array<Slot, 2048> waiting_;
  std::size_t waiting_count_ = 0;
  alignas(Allocator::kAlignment)
      std::array<std::byte, kGroupSize * Columns<D, T>::slot_bytes(true)> copies_{};
  Packer<D, T> packer_;
};

template <int D, class T, class Test>
std::uint64_t count_by(const NeighborJob<D, T>& job, const Test& test) {
  const bool is_within_one = !job.is_join && job.member_masks == job.partner_masks;
  std::atomic<std::uint64_t> total = 0;
  job.share_blocks([&](Share share) {
    BulkCount<D, T, Test> count(job, test);
    std::uint64_t members = 0;
    job.for_each_group(share, [&](std::size_t part, const Group<D, T>& group) {
      count.add(group, job.members.parts[part]->has_rows());
      members += std::popcount(group.members);
      return true;
    });
    total += count.flush() - (is_within_one ? members : 0);  // each has met itself
  });
  return total / (is_within_one ? 2 : 1);
}

}  // namespace

template <int D, class T>
std::uint64_t count_in_bulk(const NeighborJob<D, T>& job, const Point<D, T>& period) {
  const NearTest<D, T> plain({}, job.radius);
  if (period == Point<D, T>{}) return count_by(job, plain);
  return count_by(job, WrappedTest<D, T>(plain, period));
}

#define NINECELL_STAMP(D, T) \
  template std::uint64_t count_in_bulk(const NeighborJob<D, T>&, const Point<D, T>&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
