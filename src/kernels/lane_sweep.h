// The slab test of a ray or sweep, on a vector of items.

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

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
    const Tag<T> lanes;
    const Vec<T> zero = hn::Zero(lanes);
    Vec<T> enter = zero;
    Vec<T> exit = hn::Set(lanes, max_t);
    for (int axis = 0; axis < D; ++axis) {
      const T speed = direction[axis];
      const Vec<T> low = hn::Sub(items.min[axis], hn::Set(lanes, hull.max[axis]));
      const Vec<T> high = hn::Sub(items.max[axis], hn::Set(lanes, hull.min[axis]));
      if (speed == 0) {
        live &= bits_of(lanes, hn::And(hn::Le(low, zero), hn::Ge(high, zero)));
        continue;
      }
      // Multiplying by a reciprocal would round twice, and lose hits that only graze a corner.
      enter = hn::Max(enter, hn::Div(speed > 0 ? low : high, hn::Set(lanes, speed)));
      exit = hn::Min(exit, hn::Div(speed > 0 ? high : low, hn::Set(lanes, speed)));
    }
    const Bits hits = live & bits_of(lanes, hn::Le(enter, exit));
    if (hits == 0) return;
    store_chosen(IdTag<T>(), hn::Iota(IdTag<T>(), slot), hits, slots + count);
    store_chosen(lanes, hn::Abs(enter), hits, ts + count);  // Abs turns -0 into 0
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
