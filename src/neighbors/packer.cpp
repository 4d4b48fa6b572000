#include "neighbors/packer.h"

#include <algorithm>

#include "base/stamp.h"

namespace ninecell::detail {

template <int D, class T>
Packer<D, T>::Packer(const NeighborJob<D, T>& job) : job_(job), test_({}, job.radius) {
  const bool boxes = job.members.store.has_boxes() || job.partners.store.has_boxes();
  const std::size_t entry_bytes = Columns<D, T>::slot_bytes(boxes) - sizeof(Mask);
  const std::size_t length =
      ((std::min(kBytes / entry_bytes, kMaxSize) / kMaxLanes - 1) | 1) * kMaxLanes;
  capacity_ = length - kMaxLanes;
  pack_.items = Columns<D, T>::over(memory_.data(), length, boxes);
  assert(capacity_ >= kBatchSlots);
}

template <int D, class T>
void Packer<D, T>::start(const Group<D, T>& group, bool with_group) {
  test_.core = job_.kernels.bounds_of(group);
  clear();
  if (!with_group) return;
  pack_.size = pack_.group_size = group.slots.size();
  if (!job_.partner_masks.admits_all()) {
    const std::uint64_t all = UINT64_MAX >> (64 - pack_.size);
    pack_.hidden = all & ~job_.kernels.select(group, job_.partner_masks);
  }
  for (int axis = 0; axis < D; ++axis) {
    std::copy_n(group.items.min(axis), pack_.size, pack_.items.min(axis));
    if (pack_.items.has_boxes())
      std::copy_n(group.items.max(axis), pack_.size, pack_.items.max(axis));
  }
  std::copy_n(group.items.ids, pack_.size, pack_.items.ids);
}

template <int D, class T>
bool Packer<D, T>::has_room(Runs runs) const {
  std::size_t size = pack_.size;
  for (const Run run : runs) size += run.size();
  return size <= capacity_;
}

template <int D, class T>
void Packer<D, T>::collect(const Traversal<D, T>& part, Probe<D, T> probe, Run left_out,
                           Callback<bool(Runs)> consume) const {
  const auto test_nodes = [&](const SiblingBounds<D, T>& bounds) {
    return job_.kernels.of(test_).filter_nodes(bounds, test_, job_.partner_masks);
  };
  const auto may_touch = [&](const Box<D, T>& items) { return test_.may_touch(items); };
  probe.bounds = test_.bounds();
  probe.observer = job_.options.observer;
  probe.test_nodes = test_nodes;
  probe.may_touch = may_touch;
  RunBatch batch(consume);
  batch.leave_out(left_out);
  part.collect(probe, batch);
  batch.flush();
}

template <int D, class T>
void Packer<D, T>::report(std::uint64_t members) const {
  if (job_.options.observer == nullptr) return;
  for (; members != 0; members &= members - 1) {
    report_ids(std::array{Run{0, pack_.size}}, {.columns = {pack_.items}});
  }
}

template <int D, class T>
void Packer<D, T>::report(const Group<D, T>& group, std::uint64_t members,
                          const CellWindow<D, T>& window) const {
  if (job_.options.observer == nullptr) return;
  for (; members != 0; members &= members - 1) {
    const Box<D, T> box = group.items.box(std::countr_zero(members));
    const CellRange range =
        window.range_of(inflate(inflate(box, test_.margin), window.half_extent));
    job_.options.observer->entered(window.lattice.box_of(range));
    if (RunList list; window.list_runs(range, list)) report_ids(list, job_.partners.store.arenas());
  }
}

/// In one call, unless they are very many.
template <int D, class T>
void Packer<D, T>::report_ids(Runs runs, const Arenas<D, T>& arenas) const {
  std::array<Id, kMaxSize> ids;
  std::size_t count = 0;
  for (const Run run : runs) {
    for (const Id id : std::span(arenas.at(run.begin).ids, run.size())) {
      if (count == ids.size()) job_.options.observer->tested({ids.data(), std::exchange(count, 0)});
      if (id != kHole) ids[count++] = id;
    }
  }
  job_.options.observer->tested({ids.data(), count});
}

NINECELL_STAMP_CLASS(Packer)

}  // namespace ninecell::detail
