// The exact tests again, on the boxes around sibling nodes. Each step of them is monotonic, so a
// node passes if any item below it would.

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// Shows `step` each vector of siblings, and returns a bit for each that it and `mask` admit.
template <int D, class T, class Step>
HWY_INLINE Bits scan_family(const Family<D, T>& family, Mask mask, const Step& step) {
  using Lanes = hn::CappedTag<T, Family<D, T>::kSize>;
  const Lanes lanes;
  const hn::Rebind<std::uint32_t, Lanes> words;
  Bits passed = 0;
  for (std::uint32_t first = 0; first < family.kSize; first += hn::MaxLanes(lanes)) {
    LaneBoxes<D, T, true, Lanes> siblings;
    for (int axis = 0; axis < D; ++axis) {
      siblings.min[axis] = hn::LoadU(lanes, &family.min[axis][first]);
      siblings.max[axis] = hn::LoadU(lanes, &family.max[axis][first]);
    }
    const auto shared = hn::And(hn::LoadU(words, &family.masks[first]), hn::Set(words, mask));
    passed |= (step(first, siblings) & ~bits_of(words, hn::Eq(shared, hn::Zero(words)))) << first;
  }
  return passed;
}

template <class Test>
struct SiftStep {
  const Test& test;

  template <class Boxes>
  HWY_INLINE Bits operator()(std::uint32_t /*first*/, const Boxes& siblings) const {
    return passes(test, siblings);
  }
};

template <int D, class T, class Test>
Bits sift(const Family<D, T>& family, const Test& test, Mask mask) {
  return scan_family(family, mask, SiftStep<Test>{test});
}

template <int D, class T>
struct DistanceStep {
  const Point<D, T>& from;
  T limit;
  T* squares;

  template <class Lanes>
  HWY_INLINE Bits operator()(std::uint32_t first,
                             const LaneBoxes<D, T, true, Lanes>& siblings) const {
    const Lanes lanes;
    const auto found =
        squared_distances(siblings, LaneBoxes<D, T, false, Lanes>::repeat({from, from}));
    hn::StoreU(found, lanes, squares + first);
    return bits_of(lanes, hn::Le(found, hn::Set(lanes, limit)));
  }
};

template <int D, class T>
Bits sift_by_distance(const Family<D, T>& family, const Point<D, T>& from, T limit, Mask mask,
                      T* squares) {
  return scan_family(family, mask, DistanceStep<D, T>{from, limit, squares});
}

template <int D, class T>
struct TimeStep {
  const SweepTest<D, T>& test;
  Stretch<T> within;
  T* ts;

  template <class Lanes>
  HWY_INLINE Bits operator()(std::uint32_t first,
                             const LaneBoxes<D, T, true, Lanes>& siblings) const {
    hn::Vec<Lanes> enter;
    const Bits touched = clip(test.hull, test.sweep.direction, siblings, within, enter);
    hn::StoreU(enter, Lanes(), ts + first);
    return touched;
  }
};

template <int D, class T>
Bits sift_by_time(const Family<D, T>& family, const SweepTest<D, T>& test, Stretch<T> within,
                  Mask mask, T* ts) {
  return scan_family(family, mask, TimeStep<D, T>{test, within, ts});
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
