#include <algorithm>
#include <atomic>
#include <bit>

#include "base/errors.h"
#include "base/stamp.h"
#include "base/traps.h"
#include "neighbors/packer.h"
#include "neighbors/searches.h"

namespace ninecell::detail {
namespace {

static_assert(PairOutput::kToMember <= PairBatch::kMaxCount && kMaxLanes <= PairBatch::kSpare);

/// One task's share of the pairs. Within one index and one mask, each pair is found from its
/// earlier item: by part first, then in the part's own order.
template <int D, class T>
class PairSearch {
 public:
  /// With `drops_repeats`, some items match both of two masks, and so meet themselves and each
  /// other twice.
  PairSearch(const NeighborJob<D, T>& job, bool drops_repeats,
             Callback<bool(const PairBatch&)> take)
      : job_(job),
        later_only_(!job.is_join && job.member_masks == job.partner_masks),
        drops_repeats_(drops_repeats),
        near_(job.neighborhood()),
        take_(take),
        packer_(job) {}

  /// Finds the pairs of a group from part `own`. False if it was stopped.
  bool add(std::size_t own, const Group<D, T>& group) {
    for (std::size_t part = 0; part < job_.partners.parts.size(); ++part) {
      if (later_only_ && turn_of(part) < turn_of(own)) continue;
      near_.same_items = !job_.is_join && part == own;
      near_.later_only = later_only_ && part == own;
      const Traversal<D, T>& partners = *job_.partners.parts[part];
      Group<D, T> rest = group;
      if (partners.window() != nullptr) pair_in_window(rest, *partners.window());
      if (rest.members == 0 || !going_) continue;
      job_.for_each_compact(own, rest, [&](const Group<D, T>& piece) {
        pair_in_packs(piece, partners);
        return going_;
      });
    }
    return going_;
  }

  /// Hands on the pairs found so far.
  void flush() {
    if (drops_repeats_) drop_repeats();
    const std::size_t count = std::exchange(output_.count, 0);
    const auto write = [&](Pair* out, bool ordered) {
      job_.kernels.interleave(output_.members(), output_.neighbors(), count, ordered, out);
    };
    going_ = going_ && (count == 0 || take_({count, write}));
  }

 private:
  /// Coarse levels go first, so that the few large boxes look for the many small ones. A tree goes
  /// last, since it may hold boxes that span the world.
  [[nodiscard]] std::size_t turn_of(std::size_t part) const {
    const auto& parts = job_.partners.parts;
    return parts[part]->has_rows() ? parts.size() - part : parts.size() + 1 + part;
  }

  /// Takes the members that it serves out of the group.
  void pair_in_window(Group<D, T>& group, const CellWindow<D, T>& window) {
    if (job_.is_join && !group.items.has_boxes() && are_far_apart(group, window)) {
      pair_one_by_one(group, window);
    }
    if (group.members == 0 || !going_) return;
    packer_.for_each_tile(group, window, near_,
                          [&](Group<D, T>& tile, const auto& pack) { return pair(tile, pack); });
  }

  /// Whether the members would see so few of the same cells that a pack is no use.
  [[nodiscard]] bool are_far_apart(const Group<D, T>& group, const CellWindow<D, T>& window) const {
    double apart = 0.6 * std::popcount(group.members);
    for (int axis = 0; axis < D; ++axis)
      apart *= 1 + 2 * double{near_.margin} / window.lattice.cell_size[axis];
    return window.range_of(inflate(job_.kernels.bounds_of(group), near_.margin)).count() > apart;
  }

  void pair_one_by_one(Group<D, T>& group, const CellWindow<D, T>& window) {
    const Arenas<D, T>& arenas = job_.partners.store.arenas();
    for (std::uint64_t left = group.members; left != 0 && going_; left &= left - 1) {
      if (output_.count + kBatchSlots + kMaxLanes > PairOutput::kRoom) flush();
      const int member = std::countr_zero(left);
      const Box<D, T> at = group.items.box(member);
      const std::size_t count = job_.kernels.filter_window(
          window, arenas, {at.min, job_.radius}, near_.mask, output_.neighbors() + output_.count);
      if (count == kDeclined) continue;
      if (Observer<D, T>* observer = job_.options.observer)
        report_rows(*observer, window, &arenas,
                    inflate(inflate(at, near_.margin), window.half_extent));
      // Always a few, since a branch on the count would be mispredicted.
      std::fill_n(output_.members() + output_.count, std::max(count, kMaxLanes),
                  group.items.ids[member]);
      output_.count += count;
      group.members ^= std::uint64_t{1} << member;
    }
  }

  void pair_in_packs(const Group<D, T>& group, const Traversal<D, T>& partners) {
    packer_.start(group, near_);
    const Run own = near_.same_items ? group.slots : Run{};
    packer_.collect(partners, {.bounds = {}, .after = near_.later_only ? own : Run{}}, own,
                    [&](Runs runs) {
                      if (!packer_.has_room(runs)) empty_pack(group);
                      packer_.add(runs);
                      return going_;
                    });
    empty_pack(group);
  }

  void empty_pack(Group<D, T> group) {
    if (packer_.pack().size == 0) return;
    packer_.report(group, packer_.pack());
    pair(group, packer_.pack());
    packer_.clear();
  }

  NINECELL_INLINE bool pair(Group<D, T>& group, const Pack<D, T>& pack) {
    while (group.members != 0 && going_) {
      if (output_.count + pack.room_for_row() > PairOutput::kRoom) flush();
      ListOutput room{{output_.neighbors() + output_.count, PairOutput::kRoom - output_.count}, {}};
      job_.kernels.list_in_pack(group, pack, near_, room);
      output_.count = PairOutput::kRoom - room.ids.size();
    }
    return going_;
  }

  void drop_repeats() {
    const Store<D, T>& store = job_.members.store;
    const auto matches = [&](Id id, MaskFilter masks) {
      return masks.admits(*store.at(store.locate(id).slot).masks());
    };
    std::size_t kept = 0;
    for (std::size_t i = 0; i < output_.count; ++i) {
      const Id member = output_.members()[kept] = output_.members()[i];
      const Id neighbor = output_.neighbors()[kept] = output_.neighbors()[i];
      const bool is_repeat = neighbor <= member && matches(member, job_.partner_masks) &&
                             matches(neighbor, job_.member_masks);
      kept += is_repeat ? 0 : 1;
    }
    output_.count = kept;
  }

  const NeighborJob<D, T>& job_;
  bool later_only_;
  bool drops_repeats_;
  bool going_ = true;
  Neighborhood<T> near_;
  Callback<bool(const PairBatch&)> take_;
  PairOutput output_;
  Packer<D, T> packer_;
};

/// Whether any member is a partner too.
template <int D, class T>
bool has_both_roles(const NeighborJob<D, T>& job) {
  return !job.for_each_group({0, 0, SIZE_MAX}, [&](std::size_t /*part*/, const Group<D, T>& group) {
    return (group.members & job.kernels.select(group, job.partner_masks)) == 0;
  });
}

template <int D, class T>
bool are_all_in_range(const NeighborJob<D, T>& job) {
  const NoTraps no_traps;
  bool all = job.member_masks.admits_all() && job.partner_masks.admits_all();
  for (const Traversal<D, T>* members : job.members.parts) {
    const Box<D, T> extent = members->extent();
    const NearTest<D, T> near_all({extent.max, extent.min}, job.radius);
    for (const Traversal<D, T>* partners : job.partners.parts)
      all = all && near_all.encloses(partners->extent());
  }
  return all;
}

/// Lists the pairs in order to count them, unless they prove far more numerous than the items.
template <int D, class T>
std::uint64_t count_pairs(const NeighborJob<D, T>& job, bool has_repeats) {
  constexpr std::uint64_t kListedPerItem = 256;
  if (are_all_in_range(job)) {
    const std::uint64_t size = job.members.store.size();
    return job.is_join ? size * job.partners.store.size() : size * (size - 1) / 2;
  }
  const std::size_t head_start = job.members.store.size() / 64 / job.tasks() + 16;
  std::atomic<std::uint64_t> total = 0;
  std::atomic<bool> is_vast = false;
  job.share_blocks([&](Share share) {
    std::uint64_t listed = 0;
    std::size_t members = 0;
    const auto add = [&](const PairBatch& batch) {
      listed += batch.count;
      if (listed > kListedPerItem * (head_start + members) && !has_repeats) is_vast = true;
      return !is_vast;
    };
    PairSearch<D, T> search(job, has_repeats, add);
    job.for_each_group(share, [&](std::size_t part, const Group<D, T>& group) {
      members += std::popcount(group.members);
      return !is_vast && search.add(part, group);
    });
    search.flush();
    total += listed;
  });
  return is_vast ? count_in_bulk(job) : total.load();
}

}  // namespace

template <int D, class T>
Status find_pairs(const NeighborJob<D, T>& job, PairSink& sink) {
  const bool has_repeats =
      !job.is_join && job.member_masks != job.partner_masks && has_both_roles(job);
  if (!sink.open(job.tasks())) return kOutOfMemory;
  if (sink.only_counts()) {
    static_cast<void>(sink.take(0, {count_pairs(job, has_repeats), {}}));
    return {};
  }
  job.share_blocks([&](Share share) {
    const auto take = [&](const PairBatch& batch) { return sink.take(share.task, batch); };
    PairSearch<D, T> search(job, has_repeats, take);
    job.for_each_group(
        share, [&](std::size_t part, const Group<D, T>& group) { return search.add(part, group); });
    search.flush();
  });
  return {};
}

#define NINECELL_STAMP(D, T) template Status find_pairs(const NeighborJob<D, T>&, PairSink&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
