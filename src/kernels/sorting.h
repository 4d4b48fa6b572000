#pragma once

// Sorting a few values by counting, for each, those that are less. It is quadratic, but has no
// branch that depends on the values.

#include "kernels/kernels.h"
#include "simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// `count_lesser` for `kVectors` vectors of the keys, from `first`.
template <std::size_t kVectors, class Key>
HWY_INLINE void count_lesser_from(std::size_t first, const Key* keys, std::size_t count,
                                  std::int32_t* places) {
  const Tag<Key> lanes;
  const Tag<std::int32_t> integers;
  Vec<Key> own[kVectors];
  Vec<std::int32_t> lesser[kVectors];
  for (std::size_t i = 0; i < kVectors; ++i) {
    own[i] = hn::LoadU(lanes, keys + first + i * kLanes<Key>);
    lesser[i] = hn::Zero(integers);
  }
  for (std::size_t next = 0; next < count; next += 4) {
    for (std::size_t other = next; other < next + 4; ++other) {
      const Vec<Key> theirs = hn::Set(lanes, keys[other]);
      for (std::size_t i = 0; i < kVectors; ++i) {  // a true comparison is -1
        const auto less = hn::RebindMask(integers, hn::Lt(theirs, own[i]));
        lesser[i] = hn::Sub(lesser[i], hn::VecFromMask(integers, less));
      }
    }
  }
  for (std::size_t i = 0; i < kVectors; ++i) {
    hn::StoreU(lesser[i], integers, places + first + i * kLanes<Key>);
  }
}

/// Writes for each 32-bit key how many are less. Three more keys must follow that are less than
/// none, and both arrays need three vectors to spare.
template <class Key>
HWY_INLINE void count_lesser(const Key* keys, std::size_t count, std::int32_t* places) {
  std::size_t first = 0;
  for (; first + 2 * kLanes<Key> < count; first += 3 * kLanes<Key>) {
    count_lesser_from<3>(first, keys, count, places);
  }
  if (first + kLanes<Key> < count) return count_lesser_from<2>(first, keys, count, places);
  if (first < count) count_lesser_from<1>(first, keys, count, places);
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
  constexpr std::size_t kMostCounted = std::max<std::size_t>(6 * kLanes<Id>, 16);
  while (count > kMostCounted) {
    const std::size_t lower = split_ids(ids, count);
    sort(ids + lower, count - lower);
    count = lower;
  }
  if (count < 2) return;
  std::int32_t keys[kMostCounted + 3 * kMaxLanes];
  std::int32_t places[kMostCounted + 3 * kMaxLanes];
  std::memcpy(keys, ids, count * sizeof(Id));
  std::fill_n(keys + count, 3, INT32_MAX);
  count_lesser(keys, count, places);
  for (std::size_t i = 0; i < count; ++i) ids[places[i]] = static_cast<Id>(keys[i]);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
