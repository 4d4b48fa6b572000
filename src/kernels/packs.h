#pragma once

// Matching a group of items against a pack of everything near it.

#include <array>
#include <bit>
#include <utility>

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
HWY_INLINE Box<D, T> bounds_of(const Group<D, T>& group) {
  const Tag<T> lanes;
  auto bounds = LaneBoxes<D, T, true>::repeat(nowhere<D, T>());
  std::size_t i = 0;
  do {
    const auto items = LaneBoxes<D, T, true>::load(group.items, i);
    const auto live = mask_from(lanes, group.members, i);
    for (int axis = 0; axis < D; ++axis) {
      Vec<T>& least = bounds.min[axis];
      Vec<T>& most = bounds.max[axis];
      least = hn::IfThenElse(live, hn::Min(least, items.min[axis]), least);
      most = hn::IfThenElse(live, hn::Max(most, items.max[axis]), most);
    }
    i += kLanes<T>;
  } while (i < group.slots.size());
  Box<D, T> box;
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] = hn::GetLane(hn::MinOfLanes(lanes, bounds.min[axis]));
    box.max[axis] = hn::GetLane(hn::MaxOfLanes(lanes, bounds.max[axis]));
  }
  return box;
}

/// Follows the items of a pack with two vectors of holes.
template <int D, class T>
HWY_INLINE void seal(const Columns<D, T>& pack, std::size_t size) {
  for (std::size_t i = size; i < size + 2 * kLanes<T>; i += kLanes<T>) {
    for (int axis = 0; axis < D; ++axis) {
      const Vec<T> far = hn::Set(Tag<T>(), axis == 0 ? kHoleX<T> : 0);
      hn::StoreU(far, Tag<T>(), pack.min(axis) + i);
      if (pack.has_boxes()) hn::StoreU(far, Tag<T>(), pack.max(axis) + i);
    }
  }
}

template <int D, class T>
HWY_INLINE void start_pack(const Group<D, T>& group, const Neighborhood<T>& near,
                           Pack<D, T>& pack) {
  const Tag<T> lanes;
  const Columns<D, T> from = group.items;
  const Columns<D, T> to = pack.items;
  const std::size_t size = pack.size = pack.group_size = near.same_items ? group.slots.size() : 0;
  for (std::size_t i = 0; i < size; i += kLanes<T>) {
    auto items = LaneBoxes<D, T, true>::load(from, i);
    if (!near.mask.admits_all()) {  // the others become holes
      const auto is_wanted = mask_from(lanes, admitted<T>(from.masks() + i, near.mask), 0);
      items.min[0] = hn::IfThenElse(is_wanted, items.min[0], hn::Set(lanes, kHoleX<T>));
      items.max[0] = hn::IfThenElse(is_wanted, items.max[0], hn::Set(lanes, kHoleX<T>));
    }
    for (int axis = 0; axis < D; ++axis) {
      hn::StoreU(items.min[axis], lanes, to.min(axis) + i);
      if (to.has_boxes()) hn::StoreU(items.max[axis], lanes, to.max(axis) + i);
    }
    hn::StoreU(hn::LoadU(IdTag<T>(), from.ids + i), IdTag<T>(), to.ids + i);
  }
}

template <int D, class T>
void open_pack(const Group<D, T>& group, const Neighborhood<T>& near, Pack<D, T>& pack) {
  start_pack(group, near, pack);
  seal(pack.items, pack.size);
}

/// Returns the new size of the pack.
template <bool kToBoxes, int D, class T, bool kBoxes>
HWY_INLINE std::size_t append_items(const LaneBoxes<D, T, kBoxes>& items, const Id* ids,
                                    Bits chosen, const Columns<D, T>& pack, std::size_t size) {
  for (int axis = 0; axis < D; ++axis) {
    store_chosen(Tag<T>(), items.min[axis], chosen, pack.min(axis) + size);
    if (kToBoxes) store_chosen(Tag<T>(), items.max[axis], chosen, pack.max(axis) + size);
  }
  append_ids<T>(ids, chosen, pack.ids + size);
  return size + hwy::PopCount(chosen);
}

template <int D, class T, class Test = NearTest<D, T>>
struct PackStep {
  static constexpr bool kTestsDistance = TestsDistance<Test>;

  Test test;
  Columns<D, T> pack;
  std::size_t size;

  /// The pack may hold boxes even if the items are points.
  template <bool kBoxes>
  HWY_INLINE void operator()(Slot /*slot*/, const Id* ids, const LaneBoxes<D, T, kBoxes>& items,
                             Bits live) {
    const Bits chosen = live & passes(test, items);
    size = kBoxes || pack.has_boxes() ? append_items<true>(items, ids, chosen, pack, size)
                                      : append_items<false>(items, ids, chosen, pack, size);
  }
};

template <int D, class T>
void pack(const Arenas<D, T>& arenas, Runs runs, const NearTest<D, T>& test, MaskFilter mask,
          Pack<D, T>& pack) {
  PackStep<D, T> step{test, pack.items, pack.size};
  scan(arenas, runs, mask, step);
  pack.size = static_cast<std::uint32_t>(step.size);
  seal(pack.items, pack.size);
}

/// A pack of so many vectors, held in registers. The branch that ends a short loop would be
/// mispredicted for nearly every member.
template <std::size_t kVectors, bool kBoxes, int D, class T>
struct HeldPack {
  static constexpr std::size_t kLikelyHits = kVectors <= 2 ? kMaxLanes : 2 * kMaxLanes;

  HWY_INLINE explicit HeldPack(const Pack<D, T>& pack) {
    for (std::size_t i = 0; i < kVectors; ++i) {
      items[i] = LaneBoxes<D, T, kBoxes>::load(pack.items, i * kLanes<T>);
      ids[i] = hn::LoadU(IdTag<T>(), pack.items.ids + i * kLanes<T>);
    }
  }

  /// `wanted` has a bit for each of the first entries.
  HWY_INLINE Id* append_near(const LaneBoxes<D, T, kBoxes>& from, Vec<T> limit,
                             std::uint64_t wanted, Id* out) const {
    NINECELL_UNROLL(8)
    for (std::size_t i = 0; i < kVectors; ++i) {
      Bits hits = bits_of(Tag<T>(), hn::Le(squared_distances(items[i], from), limit));
      if (i * kLanes<T> < kTileSize) hits &= static_cast<Bits>(wanted >> i * kLanes<T>);
      store_chosen(IdTag<T>(), ids[i], hits, out);
      out += hwy::PopCount(hits);
    }
    return out;
  }

  LaneBoxes<D, T, kBoxes> items[kVectors];
  hn::Vec<IdTag<T>> ids[kVectors];
};

/// A pack of any size, read two vectors at a time.
template <bool kBoxes, int D, class T>
struct HeldPack<0, kBoxes, D, T> {
  static constexpr std::size_t kLikelyHits = kMaxLanes;

  HWY_INLINE explicit HeldPack(const Pack<D, T>& pack)
      : items(pack.items), size(pack.size), group_size(pack.group_size) {}

  HWY_INLINE Id* append_near(const LaneBoxes<D, T, kBoxes>& from, Vec<T> limit,
                             std::uint64_t wanted, Id* out) const {
    std::size_t i = 0;
    for (std::uint64_t skipped = ~wanted; i < group_size; i += kLanes<T>, skipped >>= kLanes<T>) {
      const Bits hits = lanes_near<kBoxes>(items, i, from, limit) & ~static_cast<Bits>(skipped);
      out = append_ids<T>(items.ids + i, hits, out);
    }
    for (; i < size; i += 2 * kLanes<T>) {
      const std::size_t next = i + kLanes<T>;
      out = append_ids<T>(items.ids + i, lanes_near<kBoxes>(items, i, from, limit), out);
      out = append_ids<T>(items.ids + next, lanes_near<kBoxes>(items, next, from, limit), out);
    }
    return out;
  }

  Columns<D, T> items;
  std::size_t size;
  std::size_t group_size;
};

template <std::size_t kVectors, bool kBoxes, int D, class T>
void list_in_pack_as(Group<D, T>& group, const Pack<D, T>& pack, const Neighborhood<T>& near,
                     ListOutput& output) {
  const HeldPack<kVectors, kBoxes, D, T> held(pack);
  const Columns<D, T> members = group.items;
  const Vec<T> limit = hn::Set(Tag<T>(), near.limit);
  // A member skips itself at the front of the pack, or itself and those before it.
  const std::uint64_t self = pack.group_size == 0 ? 0 : 1;
  const std::uint64_t earlier = near.later_only ? self : 0;

  Id* out = output.ids.data();
  const Id* const last_start = out + output.ids.size() - pack.room_for_row();
  Row<Id>* row = output.rows;
  std::uint64_t left = group.members;
  for (; left != 0 && out <= last_start; left &= left - 1) {
    const int member = std::countr_zero(left);
    const std::uint64_t skipped = ((self + earlier) << member) - earlier;
    Id* const first = out;
    out = held.append_near(LaneBoxes<D, T, kBoxes>::repeat(members.box(member)), limit, ~skipped,
                           out);
    if (row != nullptr) {
      *row++ = Row<Id>(members.ids[member], first, static_cast<std::size_t>(out - first));
      continue;
    }
    const auto id = hn::Set(IdTag<float>(), members.ids[member]);
    Id* next = first;
    do {
      for (std::size_t i = 0; i < held.kLikelyHits; i += kLanes<float>)
        hn::StoreU(id, IdTag<float>(), next + PairOutput::kToMember + i);
      next += held.kLikelyHits;
    } while (next < out);
  }
  group.members = left;
  output = {output.ids.subspan(static_cast<std::size_t>(out - output.ids.data())), row};
}

template <bool kBoxes, int D, class T, std::size_t... kVectors>
HWY_INLINE auto* loop_for(const Pack<D, T>& pack, std::index_sequence<kVectors...> /*all*/) {
  static constexpr std::array kLoops{list_in_pack_as<kVectors, kBoxes, D, T>...};
  const std::size_t vectors = (pack.size + kLanes<T> - 1) / kLanes<T>;
  return kLoops[vectors < kLoops.size() && pack.group_size <= kTileSize ? vectors : 0];
}

template <int D, class T>
void list_in_pack(Group<D, T>& group, const Pack<D, T>& pack, const Neighborhood<T>& near,
                  ListOutput& output) {
  constexpr std::size_t kMostHeld = kLanes<T> >= 8 ? 8 : 0;
  auto* const loop = pack.items.has_boxes()
                         ? loop_for<true>(pack, std::make_index_sequence<kMostHeld / 2 + 1>())
                         : loop_for<false>(pack, std::make_index_sequence<kMostHeld + 1>());
  loop(group, pack, near, output);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
