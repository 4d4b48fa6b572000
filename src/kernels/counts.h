#pragma once

// Counting the partners of a group without listing them, by a `NearTest` or a `WrappedTest`.

#include "kernels/packs.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T, class Test>
struct FringeStep {
  static constexpr bool kTestsDistance = TestsDistance<Test>;

  PackStep<D, T, Test> pack;
  Test near_all;
  std::size_t count = 0;

  template <class Items>
  HWY_INLINE void operator()(Slot slot, const Id* ids, const Items& items, Bits live) {
    // The core may be inside out, which only the formula for two boxes takes.
    LaneBoxes<D, T, true> boxes;
    for (int axis = 0; axis < D; ++axis) {
      boxes.min[axis] = items.min[axis];
      boxes.max[axis] = items.max[axis];
    }
    const Bits inner = live & passes(near_all, boxes);
    count += hwy::PopCount(inner);
    if (inner != live) pack(slot, ids, items, live & ~inner);
  }
};

template <int D, class T, class Test>
std::size_t pack_fringe(const Arenas<D, T>& arenas, Runs runs, const Test& near_some,
                        const Test& near_all, MaskFilter mask, Pack<D, T>& pack) {
  FringeStep<D, T, Test> step{{near_some, pack.items, pack.size}, near_all};
  scan(arenas, runs, mask, step);
  pack.size = static_cast<std::uint32_t>(step.pack.size);
  return step.count;
}

/// A member to each lane, so that no loop over the pack ends in a part of a vector.
template <bool kBoxes, int D, class T, class Test>
HWY_INLINE std::size_t count_as(const Group<D, T>& group, const Pack<D, T>& pack,
                                const Test& test) {
  const hn::RebindToSigned<Tag<T>> integers;
  const Vec<T> limit = hn::Set(Tag<T>(), test.limit);
  auto total = hn::Zero(integers);
  for (std::size_t first = 0; first < group.slots.size(); first += kLanes<T>) {
    const auto members = LaneBoxes<D, T, kBoxes>::load(group.items, first);
    auto counts = hn::Zero(integers);
    for (std::size_t i = 0; i < pack.size; ++i) {  // a true comparison is -1
      const auto partner = LaneBoxes<D, T, kBoxes>::repeat(pack.items.box(i));
      const auto is_near = hn::Le(squares_between(test, members, partner), limit);
      counts = hn::Sub(counts, hn::VecFromMask(integers, hn::RebindMask(integers, is_near)));
    }
    total = hn::Add(total, hn::IfThenElseZero(mask_from(integers, group.members, first), counts));
  }
  return static_cast<std::size_t>(hn::GetLane(hn::SumOfLanes(integers, total)));
}

template <int D, class T, class Test>
std::size_t count_in_pack(const Group<D, T>& group, const Pack<D, T>& pack, const Test& test) {
  return pack.items.has_boxes() ? count_as<true>(group, pack, test)
                                : count_as<false>(group, pack, test);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
