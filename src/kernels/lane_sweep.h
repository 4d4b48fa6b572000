// The slab test of a ray or sweep, on a vector of items.

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// The boxes that the moving hull touches `within` a stretch, and when it first does.
template <int D, class T, bool kBoxes, class Lanes>
HWY_INLINE Bits clip(const Box<D, T>& hull, const Point<D, T>& direction,
                     const LaneBoxes<D, T, kBoxes, Lanes>& boxes, Stretch<T> within,
                     hn::Vec<Lanes>& enter) {
  const Lanes lanes;
  const auto zero = hn::Zero(lanes);
  auto exit = hn::Set(lanes, within.exit);
  enter = hn::Set(lanes, within.enter);
  Bits level = ~Bits{0};
  for (int axis = 0; axis < D; ++axis) {
    const auto low = hn::Sub(boxes.min[axis], hn::Set(lanes, hull.max[axis]));
    const auto high = hn::Sub(boxes.max[axis], hn::Set(lanes, hull.min[axis]));
    if (HWY_UNLIKELY(direction[axis] == 0)) {
      level &= bits_of(lanes, hn::And(hn::Le(low, zero), hn::Ge(high, zero)));
      continue;
    }
    // Multiplying by a reciprocal would round twice, and lose hits that only graze a corner.
    const auto at_low = hn::Div(low, hn::Set(lanes, direction[axis]));
    const auto at_high = hn::Div(high, hn::Set(lanes, direction[axis]));
    enter = hn::Max(enter, hn::Min(at_low, at_high));
    exit = hn::Min(exit, hn::Max(at_low, at_high));
  }
  return level & bits_of(lanes, hn::Le(enter, exit));
}

template <int D, class T>
struct SweepStep {
  Box<D, T> hull;
  Point<D, T> direction;
  T max_t;
  Slot* slots;
  T* ts;
  std::size_t count = 0;

  template <class Items>
  HWY_INLINE void operator()(Slot slot, const Items& items, Bits live) {
    Vec<T> enter;
    const Bits hits = live & clip(hull, direction, items, {0, max_t}, enter);
    store_chosen(IdTag<T>(), hn::Iota(IdTag<T>(), slot), hits, slots + count);
    store_chosen(Tag<T>(), hn::Abs(enter), hits, ts + count);  // Abs turns -0 into 0
    count += hwy::PopCount(hits);
  }
};

template <int D, class T>
std::size_t sweep(const Columns<D, T>& columns, Runs runs, const SweepTest<D, T>& test, T max_t,
                  Mask mask, Slot* slots, T* ts) {
  SweepStep<D, T> step{test.hull, test.sweep.direction, max_t, slots, ts};
  scan(columns, runs, mask, step);
  return step.count;
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
