#pragma once

// Matching a group of items against a pack of everything near it.

#include <bit>

#include "kernels/kernels.h"
#include "simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// The lanes from `first` whose bits are set.
template <class Lanes>
HWY_INLINE hn::Mask<Lanes> mask_from(Lanes lanes, std::uint64_t bits, std::size_t first) {
  const std::uint8_t bytes[8] = {static_cast<std::uint8_t>(bits >> first),
                                 static_cast<std::uint8_t>(bits >> first >> 8)};
  return hn::LoadMaskBits(lanes, bytes);
}

template <int D, class T>
std::uint64_t select(const Group<D, T>& group, MaskFilter mask) {
  std::uint64_t selected = 0;
  for (std::size_t i = 0; i < group.slots.size(); i += kLanes<float>) {
    Bits live = first_lanes<float>(group.slots.size() - i);
    live &= ~lanes_with_id<float>(group.items.ids + i, kHole);
    if (!mask.admits_all()) live &= admitted<float>(group.items.masks() + i, mask);
    selected |= std::uint64_t{live} << i;
  }
  return selected;
}

template <int D, class T>
Box<D, T> bounds_of(const Group<D, T>& group) {
  const Tag<T> lanes;
  const auto any = LaneBoxes<D, T, true>::repeat(group.items.box(std::countr_zero(group.members)));
  auto bounds = any;
  for (std::size_t i = 0; i < group.slots.size(); i += kLanes<T>) {
    const auto items = LaneBoxes<D, T, true>::load(group.items, i);
    const auto live = mask_from(lanes, group.members, i);
    for (int axis = 0; axis < D; ++axis) {
      bounds.min[axis] =
          hn::Min(bounds.min[axis], hn::IfThenElse(live, items.min[axis], any.min[axis]));
      bounds.max[axis] =
          hn::Max(bounds.max[axis], hn::IfThenElse(live, items.max[axis], any.max[axis]));
    }
  }
  Box<D, T> box;
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] = hn::GetLane(hn::MinOfLanes(lanes, bounds.min[axis]));
    box.max[axis] = hn::GetLane(hn::MaxOfLanes(lanes, bounds.max[axis]));
  }
  return box;
}

template <int D, class T>
struct PackStep {
  static constexpr bool kTestsDistance = true;

  NearTest<D, T> test;
  Columns<D, T> pack;
  std::size_t size;

  /// The pack may hold boxes even if the items are points.
  template <bool kBoxes>
  HWY_INLINE void operator()(Slot /*slot*/, const Id* ids, const LaneBoxes<D, T, kBoxes>& items,
                             Bits live) {
    const Bits chosen = live & passes(test, items);
    for (int axis = 0; axis < D; ++axis) {
      store_chosen(Tag<T>(), items.min[axis], chosen, pack.min(axis) + size);
      if (kBoxes || pack.has_boxes())
        store_chosen(Tag<T>(), items.max[axis], chosen, pack.max(axis) + size);
    }
    size = append_ids<T>(ids, chosen, pack.ids + size) - pack.ids;
  }
};

template <int D, class T>
void pack(const Arenas<D, T>& arenas, Runs runs, const NearTest<D, T>& test, MaskFilter mask,
          Pack<D, T>& pack) {
  PackStep<D, T> step{test, pack.items, pack.size};
  scan(arenas, runs, mask, step);
  pack.size = static_cast<std::uint32_t>(step.size);
}

template <int D, class T>
struct FringeStep {
  static constexpr bool kTestsDistance = true;

  PackStep<D, T> pack;
  Box<D, T> core;
  std::size_t near_all = 0;

  template <class Items>
  HWY_INLINE void operator()(Slot slot, const Id* ids, const Items& items, Bits live) {
    // The core may be inside out, which only the formula for two boxes takes.
    LaneBoxes<D, T, true> boxes;
    for (int axis = 0; axis < D; ++axis) {
      boxes.min[axis] = items.min[axis];
      boxes.max[axis] = items.max[axis];
    }
    const Vec<T> most = squared_distances(boxes, LaneBoxes<D, T, true>::repeat(core));
    const Bits inner = live & bits_of(Tag<T>(), hn::Le(most, hn::Set(Tag<T>(), pack.test.limit)));
    near_all += hwy::PopCount(inner);
    if (inner != live) pack(slot, ids, items, live & ~inner);
  }
};

template <int D, class T>
std::size_t pack_fringe(const Arenas<D, T>& arenas, Runs runs, const NearTest<D, T>& test,
                        const Box<D, T>& core, MaskFilter mask, Pack<D, T>& pack) {
  FringeStep<D, T> step{{test, pack.items, pack.size}, core};
  scan(arenas, runs, mask, step);
  pack.size = static_cast<std::uint32_t>(step.pack.size);
  return step.near_all;
}

template <bool kBoxes, int D, class T>
HWY_INLINE void list_in_pack_as(Group<D, T>& group, const Pack<D, T>& pack,
                                const Neighborhood<T>& near, ListOutput& output) {
  const Tag<T> lanes;
  const Columns<D, T> members = group.items;
  const Columns<D, T> items = pack.items;
  const std::size_t size = pack.size;
  const Vec<T> limit = hn::Set(lanes, near.limit);
  for (int axis = 0; axis < D; ++axis) {  // holes fill the last vector
    hn::StoreU(hn::Set(lanes, axis == 0 ? kHoleX<T> : 0), lanes, items.min(axis) + size);
    hn::StoreU(hn::Set(lanes, axis == 0 ? kHoleX<T> : 0), lanes, items.max(axis) + size);
  }

  // What a member skips at the front of the pack: itself, or itself and those before it. The
  // front is cut so as to leave an even number of vectors.
  const std::size_t own_vectors = (pack.group_size + kLanes<T> - 1) / kLanes<T>;
  const std::size_t vectors = (size + kLanes<T> - 1) / kLanes<T>;
  const std::size_t front = (own_vectors + (vectors - own_vectors) % 2) * kLanes<T>;
  const std::uint64_t self = pack.group_size == 0 ? 0 : 1;
  const std::uint64_t earlier = pack.group_size > 0 && near.later_only ? ~std::uint64_t{0} : 0;
  const std::uint64_t hidden = pack.hidden;

  Id* out = output.ids.data();
  const Id* const last_start = out + output.ids.size() - size - kMaxLanes;
  Row<Id>* row = output.rows;
  std::uint64_t left = group.members;
  for (; left != 0 && out <= last_start; left &= left - 1) {
    const int member = std::countr_zero(left);
    const auto own = LaneBoxes<D, T, kBoxes>::repeat(members.box(member));
    std::uint64_t skipped = hidden | self << member | (earlier & ((self << member) - 1));
    Id* const first = out;
    std::size_t i = 0;
    for (; i < front; i += kLanes<T>, skipped >>= kLanes<T>) {
      const Bits hits = lanes_near<kBoxes>(items, i, own, limit) & ~static_cast<Bits>(skipped);
      out = append_ids<T>(items.ids + i, hits, out);
    }
    for (; i < size; i += 2 * kLanes<T>) {
      const std::size_t next = i + kLanes<T>;
      out = append_ids<T>(items.ids + i, lanes_near<kBoxes>(items, i, own, limit), out);
      out = append_ids<T>(items.ids + next, lanes_near<kBoxes>(items, next, own, limit), out);
    }
    *row++ = Row<Id>(members.ids[member], first, static_cast<std::size_t>(out - first));
  }
  group.members = left;
  output = {output.ids.subspan(static_cast<std::size_t>(out - output.ids.data())), row};
}

template <int D, class T>
void list_in_pack(Group<D, T>& group, const Pack<D, T>& pack, const Neighborhood<T>& near,
                  ListOutput& output) {
  if (pack.items.has_boxes()) return list_in_pack_as<true>(group, pack, near, output);
  list_in_pack_as<false>(group, pack, near, output);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
