#pragma once

// Choosing the k nearest without a heap, whose branches the processor cannot predict.

#include "kernels/kernels.h"
#include "simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T>
struct MeasureStep {
  static constexpr bool kTestsDistance = true;

  Point<D, T> from;
  T limit;
  Id* out_ids;
  T* out_squares;
  std::size_t count = 0;

  template <class Items>
  HWY_INLINE void operator()(Slot /*slot*/, const Id* ids, const Items& items, Bits live) {
    const Tag<T> lanes;
    const Vec<T> squares = squared_distances(items, LaneBoxes<D, T, false>::repeat({from, from}));
    const Bits hits = live & bits_of(lanes, hn::Le(squares, hn::Set(lanes, limit)));
    store_chosen(IdTag<T>(), hn::LoadU(IdTag<T>(), ids), hits, out_ids + count);
    store_chosen(lanes, squares, hits, out_squares + count);
    count += hwy::PopCount(hits);
  }
};

template <int D, class T>
std::size_t measure(const Arenas<D, T>& arenas, Runs runs, const Point<D, T>& from, T limit,
                    MaskFilter mask, Id* ids, T* squares) {
  MeasureStep<D, T> step{from, limit, ids, squares};
  scan(arenas, runs, mask, step);
  return step.count;
}

/// The vector at `i` of `count` values, with `padding` past their end.
template <class T>
HWY_INLINE Vec<T> load_padded(const T* values, std::size_t i, std::size_t count, T padding) {
  const Tag<T> lanes;
  return hn::IfThenElse(hn::FirstN(lanes, count - i), hn::LoadU(lanes, values + i),
                        hn::Set(lanes, padding));
}

template <class T>
HWY_INLINE T least_of(const T* squares, std::size_t count) {
  Vec<T> least = load_padded(squares, 0, count, kInfinity<T>);
  for (std::size_t i = kLanes<T>; i < count; i += kLanes<T>) {
    least = hn::Min(least, load_padded(squares, i, count, kInfinity<T>));
  }
  return hn::GetLane(hn::MinOfLanes(Tag<T>(), least));
}

template <class T>
HWY_INLINE T greatest_of(const T* squares, std::size_t count) {
  Vec<T> most = hn::Zero(Tag<T>());
  for (std::size_t i = 0; i < count; i += kLanes<T>)
    most = hn::Max(most, load_padded(squares, i, count, T{0}));
  return hn::GetLane(hn::MaxOfLanes(Tag<T>(), most));
}

/// Narrowing further than this is not worth another round.
constexpr std::size_t few_enough(std::size_t k) { return k + k / 4 + 4; }

/// A square that at least `k` entries do not exceed, and with luck not many more.
template <class T>
HWY_INLINE T find_cut(T* squares, std::size_t count, std::size_t k) {
  const Tag<T> lanes;
  T low = least_of(squares, count);  // seen from afar, all lie in a narrow band
  T high = greatest_of(squares, count);
  hn::StoreU(hn::Set(lanes, kInfinity<T>), lanes, squares + count);

  // Counts grow about linearly with the square, so interpolate.
  const std::size_t enough = few_enough(k);
  const std::size_t aim = (k + enough + 1) / 2;
  std::size_t low_count = 0;
  std::size_t high_count = count;
  bool may_tie = false;
  for (int round = 0; round < 8 && high_count > enough && low < high; ++round) {
    const T share = static_cast<T>(static_cast<int>(aim - low_count)) /
                    static_cast<T>(static_cast<int>(high_count - low_count));
    const T cut = may_tie ? low : low + (high - low) * share;
    std::size_t below = 0;
    for (std::size_t i = 0; i < count; i += kLanes<T>) {
      below +=
          hwy::PopCount(bits_of(lanes, hn::Le(hn::LoadU(lanes, squares + i), hn::Set(lanes, cut))));
    }
    may_tie = below == high_count && low_count == 0;
    (below >= k ? high : low) = cut;
    (below >= k ? high_count : low_count) = below;
  }
  return high;
}

/// Keeps the entries whose `keys` are at most `cut`. Those may be the squares themselves.
template <class T>
HWY_INLINE std::size_t keep_within(Id* ids, T* squares, const T* keys, std::size_t count, T cut) {
  const Tag<T> lanes;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; i += kLanes<T>) {
    const Bits near = bits_of(lanes, hn::Le(hn::LoadU(lanes, keys + i), hn::Set(lanes, cut))) &
                      first_lanes<T>(count - i);
    store_chosen(IdTag<T>(), hn::LoadU(IdTag<T>(), ids + i), near, ids + kept);
    store_chosen(lanes, hn::LoadU(lanes, squares + i), near, squares + kept);
    kept += hwy::PopCount(near);
  }
  return kept;
}

/// Of many entries at the greatest square, drops most of those whose ids are too great.
template <class T>
HWY_NOINLINE std::size_t break_ties(Id* ids, T* squares, std::size_t count, std::size_t k,
                                    NearestLimit<T>& limit) {
  // An entry with a lesser key than one at `tied` comes before it. A key may round its id.
  T keys[kMaxMeasured];
  const T tied = greatest_of(squares, count);
  const T nearer = tied - slack(tied);
  for (std::size_t i = 0; i < count; ++i) {
    const T by_id = static_cast<T>(static_cast<std::int32_t>(ids[i]));
    keys[i] = squares[i] < nearer ? 0 : by_id;
  }
  const T cut = find_cut(keys, count, k);
  for (std::size_t i = 0; i < count; ++i) keys[i] = squares[i] < tied ? 0 : keys[i];
  limit.untied_square = tied > 0 ? std::nextafter(tied, T{0}) : -1;
  limit.tied_id = static_cast<Id>(cut + slack(cut)) + 1;
  return keep_within(ids, squares, keys, count, cut);
}

template <class T>
std::size_t narrow(Id* ids, T* squares, std::size_t count, std::size_t k, NearestLimit<T>& limit) {
  const T found = k == 1 ? least_of(squares, count) : find_cut(squares, count, k);
  limit.square =
      std::min(limit.square, found + slack(found));  // a larger square may share its root
  const std::size_t kept = keep_within(ids, squares, squares, count, limit.square);
  if (kept <= few_enough(k) + 8) [[likely]]
    return kept;
  return break_ties(ids, squares, kept, k, limit);
}

template <class T>
HWY_INLINE Neighbor<T> nearest_of(const Id* ids, const T* squares, std::size_t count) {
  const Tag<T> lanes;
  const T least = least_of(squares, count);
  const Vec<T> cut = hn::Set(lanes, least + slack(least));
  Neighbor<T> nearest{UINT32_MAX, std::sqrt(least)};
  for (std::size_t i = 0; i < count; i += kLanes<T>) {
    Bits rivals =
        bits_of(lanes, hn::Le(hn::LoadU(lanes, squares + i), cut)) & first_lanes<T>(count - i);
    for (; rivals != 0; rivals &= rivals - 1) {
      const std::size_t rival = i + hwy::Num0BitsBelowLS1Bit_Nonzero32(rivals);
      if (squares[rival] == least || std::sqrt(squares[rival]) == nearest.distance) {
        nearest.id = std::min(nearest.id, ids[rival]);
      }
    }
  }
  return nearest;
}

/// Writes for each of `kVectors` vectors of keys, from `first`, how many of all the keys are less.
template <std::size_t kVectors>
HWY_INLINE void count_lesser(const float* keys, std::size_t count, std::size_t first,
                             std::int32_t* places) {
  const Tag<float> lanes;
  const hn::RebindToSigned<Tag<float>> integers;
  Vec<float> own[kVectors];
  hn::Vec<decltype(integers)> lesser[kVectors];
  for (std::size_t i = 0; i < kVectors; ++i) {
    own[i] = hn::LoadU(lanes, keys + first + i * kLanes<float>);
    lesser[i] = hn::Zero(integers);
  }
  for (std::size_t next = 0; next < count; next += 4) {
    for (std::size_t other = next; other < next + 4; ++other) {
      const Vec<float> theirs = hn::Set(lanes, keys[other]);
      for (std::size_t i = 0; i < kVectors; ++i) {  // a true comparison is -1
        const auto less = hn::RebindMask(integers, hn::Lt(theirs, own[i]));
        lesser[i] = hn::Sub(lesser[i], hn::VecFromMask(integers, less));
      }
    }
  }
  for (std::size_t i = 0; i < kVectors; ++i) {
    hn::StoreU(lesser[i], integers, places + first + i * kLanes<float>);
  }
}

/// An entry's place is the number of entries that come before it.
template <class T>
void rank(const Id* ids, T* squares, std::size_t count, std::size_t k, Neighbor<T>* sorted) {
  if (k == 1) {
    sorted[0] = nearest_of(ids, squares, count);
    return;
  }
  const Tag<T> lanes;
  T* distances = squares;
  float keys[kMaxRanked + 4 * kMaxLanes];
  for (std::size_t i = 0; i < count; i += kLanes<T>) {
    const Vec<T> roots = hn::Sqrt(load_padded(squares, i, count, kInfinity<T>));
    hn::StoreU(roots, lanes, distances + i);
    if constexpr (sizeof(T) == sizeof(float)) {
      hn::StoreU(roots, lanes, keys + i);
    } else {
      const hn::Rebind<float, Tag<T>> floats;
      hn::StoreU(hn::DemoteTo(floats, roots), floats, keys + i);
    }
  }
  if constexpr (kLanes<T> < 4) std::fill_n(keys + count, 3, kInfinity<float>);

  std::int32_t places[kMaxRanked + 4 * kMaxLanes];
  std::size_t first = 0;
  for (; first + 2 * kLanes<float> < count; first += 3 * kLanes<float>) {
    count_lesser<3>(keys, count, first, places);
  }
  if (first < count) count_lesser<2>(keys, count, first, places);

  std::size_t sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    sorted[places[i]] = {ids[i], distances[i]};
    sum += static_cast<std::size_t>(places[i]);
  }
  if (2 * sum == count * (count - 1)) [[likely]]
    return;

  // Equal keys share a place, and are followed by as many free ones.
  std::uint8_t taken[kMaxRanked] = {};
  for (std::size_t i = 0; i < count; ++i) {
    const Neighbor<T> entry{ids[i], distances[i]};
    Neighbor<T>* const tied = sorted + places[i];
    Neighbor<T>* place = tied + taken[places[i]]++;
    for (; place > tied && kNearer(entry, place[-1]); --place) *place = place[-1];
    *place = entry;
  }
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
