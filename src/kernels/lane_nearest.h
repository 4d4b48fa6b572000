// Choosing the k nearest without a heap, whose branches the processor cannot predict.

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T>
struct MeasureStep {
  Point<D, T> from;
  T limit;
  const Id* ids;
  Id* out_ids;
  T* out_squares;
  std::size_t count = 0;

  template <class Items>
  HWY_INLINE void operator()(Slot slot, const Items& items, Bits live) {
    const Tag<T> lanes;
    const Vec<T> squares = squared_distances(items, LaneBoxes<D, T, false>::repeat({from, from}));
    const Bits hits = live & bits_of(lanes, hn::Le(squares, hn::Set(lanes, limit)));
    store_chosen(IdTag<T>(), hn::LoadU(IdTag<T>(), ids + slot), hits, out_ids + count);
    store_chosen(lanes, squares, hits, out_squares + count);
    count += hwy::PopCount(hits);
  }
};

template <int D, class T>
std::size_t measure(const Columns<D, T>& columns, Runs runs, const NearTest<D, T>& test, Mask mask,
                    Id* ids, T* squares) {
  MeasureStep<D, T> step{test.core.min, test.limit, columns.ids, ids, squares};
  scan(columns, runs, mask, step);
  return step.count;
}

template <class T>
HWY_INLINE std::size_t count_up_to(const T* squares, std::size_t count, T cut) {
  const Tag<T> lanes;
  std::size_t below = 0;
  for (std::size_t i = 0; i < count; i += kLanes<T>) {
    below += hn::CountTrue(lanes, hn::Le(hn::LoadU(lanes, squares + i), hn::Set(lanes, cut)));
  }
  return below;
}

/// A square that at least `k` entries do not exceed, and with luck not many more.
template <class T>
HWY_INLINE T find_cut(const T* squares, std::size_t count, std::size_t k) {
  const Tag<T> lanes;
  Vec<T> least = hn::LoadU(lanes, squares + count - kLanes<T>);
  Vec<T> most = least;
  for (std::size_t i = 0; i + kLanes<T> < count; i += kLanes<T>) {
    least = hn::Min(least, hn::LoadU(lanes, squares + i));
    most = hn::Max(most, hn::LoadU(lanes, squares + i));
  }
  T low = hn::GetLane(hn::MinOfLanes(lanes, least));
  if (k == 1) return low;
  T high = hn::GetLane(hn::MaxOfLanes(lanes, most));

  // Counts grow about linearly with the square, so interpolate.
  const std::size_t enough = k + k / 2 + 6;
  const std::size_t aim = (k + enough) / 2;
  std::size_t low_count = 0;
  std::size_t high_count = count;
  for (int round = 0; round < 8 && high_count > enough; ++round) {
    const T share = static_cast<T>(aim - low_count) / static_cast<T>(high_count - low_count);
    const T cut = low + (high - low) * share;
    const std::size_t below = count_up_to(squares, count, cut);
    (below >= k ? high : low) = cut;
    (below >= k ? high_count : low_count) = below;
  }
  return high;
}

template <class T>
std::size_t narrow(Id* ids, T* squares, std::size_t count, std::size_t k) {
  if (count < kMaxLanes) return count;
  const Tag<T> lanes;
  hn::StoreU(hn::Set(lanes, kInfinity<T>), lanes, squares + count);
  const T found = find_cut(squares, count, k);
  const Vec<T> cut = hn::Set(lanes, found + slack(found));  // a larger square may share its root
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; i += kLanes<T>) {
    const Vec<T> values = hn::LoadU(lanes, squares + i);
    const Bits near = bits_of(lanes, hn::Le(values, cut));
    store_chosen(IdTag<T>(), hn::LoadU(IdTag<T>(), ids + i), near, ids + kept);
    store_chosen(lanes, values, near, squares + kept);
    kept += hwy::PopCount(near);
  }
  return kept;
}

/// An entry's place is the number of entries that come before it.
template <class T>
void rank(Id* ids, T* squares, std::size_t count, Neighbor<T>* sorted) {
  const Tag<T> lanes;
  const hn::RebindToSigned<Tag<T>>
      integers;  // distances are not negative, so their bits order them
  const hn::Rebind<std::int32_t, Tag<T>> words;
  using Integer = hn::TFromD<decltype(integers)>;
  T* distances = squares;
  for (std::size_t i = 0; i < count; i += kLanes<T>) {
    hn::StoreU(hn::Sqrt(hn::LoadU(lanes, squares + i)), lanes, distances + i);
  }

  Integer places[kMaxRanked + kMaxLanes];
  for (std::size_t i = 0; i < count; i += kLanes<T>) {
    const auto own = hn::BitCast(integers, hn::LoadU(lanes, distances + i));
    auto own_ids = hn::Zero(integers);
    if constexpr (sizeof(T) == 4) {
      own_ids = hn::BitCast(integers, hn::LoadU(IdTag<T>(), ids + i));
    } else {
      own_ids = hn::PromoteTo(integers, hn::BitCast(words, hn::LoadU(IdTag<T>(), ids + i)));
    }
    auto place = hn::Zero(integers);
    for (std::size_t other = 0; other < count; ++other) {
      // A true comparison is -1: it takes one step off the distance of a smaller id, to break a
      // tie.
      const auto tie = hn::VecFromMask(
          integers, hn::Lt(hn::Set(integers, static_cast<Integer>(ids[other])), own_ids));
      const auto theirs = hn::Add(hn::BitCast(integers, hn::Set(lanes, distances[other])), tie);
      place = hn::Sub(place, hn::VecFromMask(integers, hn::Lt(theirs, own)));
    }
    hn::StoreU(place, integers, places + i);
  }
  for (std::size_t i = 0; i < count; ++i) sorted[places[i]] = {ids[i], distances[i]};
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
