#pragma once

// Sorting ids with no branch that depends on them: a few vectors by Batcher's bitonic network, and
// more by first halving their range.

#include "kernels/kernels.h"
#include "simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// Orders each id and the one whose place differs by `kFlipped`, in `kCount` vectors.
template <std::uint32_t kFlipped, std::size_t kCount>
HWY_INLINE void order_partners(Vec<Id> (&ids)[kCount]) {
  const Tag<Id> lanes;
  const Vec<Id> lane = hn::Iota(lanes, 0);
  const auto partner =
      hn::IndicesFromVec(lanes, hn::Xor(lane, hn::Set(lanes, kFlipped % kLanes<Id>)));
  Vec<Id> partners[kCount];
  NINECELL_UNROLL(4)
  for (std::size_t i = 0; i < kCount; ++i) {
    partners[i] = ids[i ^ kFlipped / kLanes<Id>];
    if constexpr (kFlipped % kLanes<Id> != 0)
      partners[i] = hn::TableLookupLanes(partners[i], partner);
  }
  constexpr std::uint32_t kLater = std::bit_floor(kFlipped);
  NINECELL_UNROLL(4)
  for (std::size_t i = 0; i < kCount; ++i) {
    const Vec<Id> least = hn::Min(ids[i], partners[i]);
    const Vec<Id> most = hn::Max(ids[i], partners[i]);
    if constexpr (kLater < kLanes<Id>) {
      ids[i] = hn::IfThenElse(hn::TestBit(lane, hn::Set(lanes, kLater)), most, least);
    } else {
      ids[i] = (i & kLater / kLanes<Id>) != 0 ? most : least;
    }
  }
}

/// Finishes merging runs of `kRun` whose ids are already on the right side of their middles.
template <std::uint32_t kRun, std::size_t kCount>
HWY_INLINE void settle_runs(Vec<Id> (&ids)[kCount]) {
  if constexpr (kRun > 2) {
    order_partners<kRun / 4>(ids);
    settle_runs<kRun / 2>(ids);
  }
}

/// Sorts each run of `kRun` ids.
template <std::uint32_t kRun, std::size_t kCount>
HWY_INLINE void sort_runs(Vec<Id> (&ids)[kCount]) {
  if constexpr (kRun > 1) {
    sort_runs<kRun / 2>(ids);
    order_partners<kRun - 1>(ids);
    settle_runs<kRun>(ids);
  }
}

/// Of at most `kMost` ids.
template <std::size_t kCount, std::uint32_t kMost = kCount * kLanes<Id>>
HWY_INLINE void sort_vectors(Id* ids, std::size_t count) {
  const Tag<Id> lanes;
  Vec<Id> vectors[kCount];
  NINECELL_UNROLL(4)
  for (std::size_t i = 0; i < kCount; ++i) {
    const std::size_t first = std::min(i * kLanes<Id>, count);
    vectors[i] = hn::IfThenElse(hn::FirstN(lanes, count - first), hn::LoadU(lanes, ids + first),
                                hn::Set(lanes, kNoId));
  }
  sort_runs<kMost>(vectors);
  NINECELL_UNROLL(4)
  for (std::size_t i = 0; i < kCount; ++i) {
    const std::size_t first = std::min(i * kLanes<Id>, count);
    hn::BlendedStore(vectors[i], hn::FirstN(lanes, count - first), lanes, ids + first);
  }
}

/// Moves the ids in the lower half of their range to the front, and returns how many those are.
inline std::size_t split_ids(Id* ids, std::size_t count) {
  Id least = ids[0];
  Id most = ids[0];
  for (std::size_t i = 1; i < count; ++i) {
    least = std::min(least, ids[i]);
    most = std::max(most, ids[i]);
  }
  const Id middle = least + (most - least) / 2;
  std::size_t lower = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Id id = std::exchange(ids[i], ids[lower]);
    ids[lower] = id;
    lower += id <= middle ? 1 : 0;
  }
  return lower;
}

inline void sort(Id* ids, std::size_t count) {
  while (count > 4 * kLanes<Id>) {
    const std::size_t lower = split_ids(ids, count);
    if (lower == count) return;  // all alike
    sort(ids + lower, count - lower);
    count = lower;
  }
  if (count > 2 * kLanes<Id>) return sort_vectors<4>(ids, count);
  if (count > kLanes<Id>) return sort_vectors<2>(ids, count);
  // Few lengths lie on both sides of this, so the branch is mostly foreseen.
  constexpr std::uint32_t kShort = std::min(kLanes<Id>, 8U);
  if (count > kShort) return sort_vectors<1>(ids, count);
  if (count > 0) sort_vectors<1, kShort>(ids, count);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
