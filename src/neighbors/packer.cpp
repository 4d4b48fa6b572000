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
  pack_ = {Columns<D, T>::over(memory_.data(), length, boxes),
           static_cast<std::uint32_t>(length - 2 * kMaxLanes), 0, 0};
  assert(pack_.capacity >= kBatchSlots);
}

template <int D, class T>
bool Packer<D, T>::has_room(Runs runs) const {
  std::size_t size = pack_.size;
  for (const Run run : runs) size += run.size();
  return size <= pack_.capacity;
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
void Packer<D, T>::report(const Group<D, T>& group, const Pack<D, T>& pack) const {
  if (job_.options.observer == nullptr) return;
  std::array<Id, kMaxSize> ids;
  const Id* end = std::remove_copy(pack.items.ids, pack.items.ids + pack.size, ids.data(), kHole);
  for (int left = std::popcount(group.members); left > 0; --left)
    job_.options.observer->tested({ids.data(), end});
}

template <int D, class T>
void Packer<D, T>::report(const Group<D, T>& tile, const Pack<D, T>& pack,
                          const CellWindow<D, T>& window) const {
  const Box<D, T> near = inflate(job_.kernels.bounds_of(tile), test_.margin);
  job_.options.observer->entered(
      window.lattice.box_of(window.range_of(inflate(near, window.half_extent))));
  report(tile, pack);
}

NINECELL_STAMP_CLASS(Packer)

}  // namespace ninecell::detail
