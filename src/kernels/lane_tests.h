// The exact test of each region, on a vector of items, and the filter that applies one.

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T, bool kBoxes, class Lanes>
HWY_INLINE Bits passes(const BoxTest<D, T>& test, const LaneBoxes<D, T, kBoxes, Lanes>& items) {
  const auto box = LaneBoxes<D, T, true, Lanes>::repeat(test.box);
  auto inside = hn::And(hn::Le(items.min[0], box.max[0]), hn::Le(box.min[0], items.max[0]));
  for (int axis = 1; axis < D; ++axis) {
    inside = hn::And(inside, hn::And(hn::Le(items.min[axis], box.max[axis]),
                                     hn::Le(box.min[axis], items.max[axis])));
  }
  return bits_of(Lanes(), inside);
}

template <int D, class T, bool kBoxes, class Lanes>
HWY_INLINE Bits passes(const NearTest<D, T>& test, const LaneBoxes<D, T, kBoxes, Lanes>& items) {
  const auto squares = squared_distances(items, LaneBoxes<D, T, true, Lanes>::repeat(test.core));
  return bits_of(Lanes(), hn::Le(squares, hn::Set(Lanes(), test.limit)));
}

/// A `NearTest` around a point, which takes half the steps.
template <int D, class T>
struct BallTest {
  Point<D, T> center;
  T limit;
};

template <int D, class T, bool kBoxes>
HWY_INLINE Bits passes(const BallTest<D, T>& test, const LaneBoxes<D, T, kBoxes>& items) {
  const auto center = LaneBoxes<D, T, false>::repeat({test.center, test.center});
  return bits_of(Tag<T>(), hn::Le(squared_distances(items, center), hn::Set(Tag<T>(), test.limit)));
}

template <int D, class T, bool kBoxes, class Lanes>
HWY_INLINE Bits passes(const FrustumTest<D, T>& test, const LaneBoxes<D, T, kBoxes, Lanes>& items) {
  const Lanes lanes;
  auto least = hn::Zero(lanes);
  for (const Plane<D, T>& plane : test.planes()) {
    auto side = hn::Zero(lanes);
    for (int axis = 0; axis < D; ++axis) {
      const auto normal = hn::Set(lanes, plane.normal[axis]);
      auto furthest = items.min[axis];
      if constexpr (kBoxes) furthest = hn::IfNegativeThenElse(normal, furthest, items.max[axis]);
      side = axis == 0 ? hn::Mul(normal, furthest) : hn::Add(side, hn::Mul(normal, furthest));
    }
    least = hn::Min(least, hn::Add(side, hn::Set(lanes, plane.offset)));
  }
  return bits_of(lanes, hn::Ge(least, hn::Zero(lanes)));
}

template <int D, class T, bool kBoxes>
HWY_INLINE Bits passes(const ConeTest<D, T>& test, const LaneBoxes<D, T, kBoxes>& items) {
  const Tag<T> lanes;
  const Vec<T> half = hn::Set(lanes, T{0.5});
  Vec<T> offset[D];
  Vec<T> direction[D];
  Vec<T> along = hn::Zero(lanes);
  Vec<T> diagonal = hn::Zero(lanes);
  for (int axis = 0; axis < D; ++axis) {
    const Vec<T> middle = hn::Mul(hn::Add(items.min[axis], items.max[axis]), half);
    const Vec<T> side = hn::Sub(items.max[axis], items.min[axis]);
    offset[axis] = hn::Sub(middle, hn::Set(lanes, test.range.core.min[axis]));
    direction[axis] = hn::Set(lanes, test.direction[axis]);
    along = hn::Add(along, hn::Mul(offset[axis], direction[axis]));
    diagonal = hn::Add(diagonal, hn::Mul(side, side));
  }
  Vec<T> across = hn::Zero(lanes);
  for (int axis = 0; axis < (D == 2 ? 1 : 3); ++axis) {
    const int next = (axis + 1) % D;
    const Vec<T> cross =
        hn::Sub(hn::Mul(offset[axis], direction[next]), hn::Mul(offset[next], direction[axis]));
    across = D == 2 ? hn::Abs(cross) : hn::Add(across, hn::Mul(cross, cross));
  }
  if constexpr (D == 3) across = hn::Sqrt(across);

  Vec<T> margin = hn::Zero(lanes);
  if constexpr (kBoxes) margin = hn::Mul(hn::Sqrt(diagonal), hn::Set(lanes, -test.length / 2));
  const Vec<T> depth = hn::Sub(hn::Mul(hn::Set(lanes, test.sine), along),
                               hn::Mul(hn::Set(lanes, test.cosine), across));
  const Vec<T> least = test.cosine > 0 ? hn::Min(depth, along) : depth;
  return bits_of(lanes, hn::Ge(least, margin)) & passes(test.range, items);
}

template <class T, class Test>
struct FilterStep {
  Test test;
  const Id* ids;
  Id* out;

  template <class Items>
  HWY_INLINE void operator()(Slot slot, const Items& items, Bits live) {
    const Bits hits = live & passes(test, items);
    store_chosen(IdTag<T>(), hn::LoadU(IdTag<T>(), ids + slot), hits, out);
    out += hwy::PopCount(hits);
  }
};

template <int D, class T, class Test>
std::size_t filter(const Columns<D, T>& columns, Runs runs, const Test& test, Mask mask, Id* ids) {
  if constexpr (std::is_same_v<Test, NearTest<D, T>>) {
    if (is_point(test.core))
      return filter(columns, runs, BallTest<D, T>{test.core.min, test.limit}, mask, ids);
  }
  FilterStep<T, Test> step{test, columns.ids, ids};
  scan(columns, runs, mask, step);
  return static_cast<std::size_t>(step.out - ids);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
