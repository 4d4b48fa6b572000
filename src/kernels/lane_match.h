// Matching a group of items against a pack of everything near it. Packing once spares each member
// the walk through the structure, the half-empty vectors at the ends of runs, and the masks.

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// Appends the chosen lanes to the pack, which may hold boxes even if the items are points.
template <int D, class T, bool kBoxes>
HWY_INLINE void append(const LaneBoxes<D, T, kBoxes>& items, const Id* ids, Bits chosen,
                       const Columns<D, T>& pack, std::uint32_t& size) {
  for (int axis = 0; axis < D; ++axis) {
    store_chosen(Tag<T>(), items.min[axis], chosen, pack.min[axis] + size);
    if (kBoxes || pack.boxes)
      store_chosen(Tag<T>(), items.max[axis], chosen, pack.max[axis] + size);
  }
  store_chosen(IdTag<T>(), hn::LoadU(IdTag<T>(), ids), chosen, pack.ids + size);
  size += static_cast<std::uint32_t>(hwy::PopCount(chosen));
}

template <bool kBoxes = true, int D, class T>
HWY_INLINE Box<D, T> bounds_of(const Columns<D, T>& columns, Run run) {
  const Tag<T> lanes;
  const auto first = LaneBoxes<D, T, true>::repeat(columns.box(run.begin));
  auto bounds = first;
  for (Slot slot = run.begin; slot < run.end; slot += kLanes<T>) {
    const auto items = LaneBoxes<D, T, kBoxes>::load(columns, slot);
    const auto live = hn::FirstN(lanes, run.end - slot);
    for (int axis = 0; axis < D; ++axis) {
      bounds.min[axis] =
          hn::Min(bounds.min[axis], hn::IfThenElse(live, items.min[axis], first.min[axis]));
      bounds.max[axis] =
          hn::Max(bounds.max[axis], hn::IfThenElse(live, items.max[axis], first.max[axis]));
    }
  }
  Box<D, T> box;
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] = hn::GetLane(hn::MinOfLanes(lanes, bounds.min[axis]));
    box.max[axis] = hn::GetLane(hn::MaxOfLanes(lanes, bounds.max[axis]));
  }
  return box;
}

template <int D, class T>
Box<D, T> open_pack(Match<D, T>& match) {
  const Columns<D, T> members = *match.members;
  const Columns<D, T> pack = match.pack;
  const Run group = match.group;
  match.pack_size = match.siblings == Siblings::kAbsent ? 0 : group.size();
  for (std::uint32_t i = 0; i < group.size(); i += kLanes<T>) {
    const auto items = LaneBoxes<D, T, true>::load(members, group.begin + i);
    for (int axis = 0; axis < D; ++axis) {
      hn::StoreU(items.min[axis], Tag<T>(), pack.min[axis] + i);
      if (pack.boxes) hn::StoreU(items.max[axis], Tag<T>(), pack.max[axis] + i);
    }
    hn::StoreU(hn::LoadU(IdTag<T>(), members.ids + group.begin + i), IdTag<T>(), pack.ids + i);
  }
  return bounds_of(members, group);
}

template <int D, class T>
struct PackStep {
  NearTest<D, T> test;
  const Id* ids;
  Columns<D, T> pack;
  std::uint32_t size;

  template <class Items>
  HWY_INLINE void operator()(Slot slot, const Items& items, Bits live) {
    append(items, ids + slot, live & passes(test, items), pack, size);
  }
};

template <int D, class T>
void pack(const Columns<D, T>& columns, Runs runs, const NearTest<D, T>& test, Mask mask,
          Match<D, T>& match) {
  PackStep<D, T> step{test, columns.ids, match.pack, match.pack_size};
  scan(columns, runs, mask, step);
  match.pack_size = step.size;
}

template <int D, class T, bool kBoxes>
HWY_INLINE Id* store_near(const Columns<D, T>& pack, std::size_t i,
                          const LaneBoxes<D, T, kBoxes>& own, Vec<T> limit, Bits live, Id* out) {
  const Vec<T> squares = squared_distances(LaneBoxes<D, T, kBoxes>::load(pack, i), own);
  const Bits hits = live & bits_of(Tag<T>(), hn::Le(squares, limit));
  store_chosen(IdTag<T>(), hn::LoadU(IdTag<T>(), pack.ids + i), hits, out);
  return out + hwy::PopCount(hits);
}

template <bool kBoxes, int D, class T>
HWY_INLINE std::size_t match_as(const Match<D, T>& match, Mask mask, Slot& next,
                                std::span<Id>& room, Row<Id>* rows) {
  using Boxes = LaneBoxes<D, T, kBoxes>;
  const Tag<T> lanes;
  const Columns<D, T> members = *match.members;
  const Columns<D, T> pack = match.pack;
  const Run group = match.group;
  const std::size_t size = match.pack_size;
  const Vec<T> limit = hn::Set(lanes, match.limit);
  // Padding that is infinitely far away, which no finite limit reaches, fills the last vector.
  hn::StoreU(hn::Set(lanes, kInfinity<T>), lanes, pack.min[0] + size);
  if constexpr (kBoxes) hn::StoreU(hn::Set(lanes, kInfinity<T>), lanes, pack.max[0] + size);

  // What a member skips at the front of the pack: itself, or itself and those before it. The
  // front is cut so as to leave an even number of vectors.
  const auto vectors = [](std::size_t count) { return (count + kLanes<T> - 1) / kLanes<T>; };
  const std::size_t siblings = match.siblings == Siblings::kAbsent ? 0 : vectors(group.size());
  const std::size_t front = (siblings + (vectors(size) - siblings) % 2) * kLanes<T>;
  const std::uint64_t hidden = match.hidden;
  const std::uint64_t self = match.siblings == Siblings::kAbsent ? 0 : 1;
  const std::uint64_t earlier = match.siblings == Siblings::kLater ? ~std::uint64_t{0} : 0;

  Id* out = room.data();
  const Id* const last_start = room.data() + room.size() - size - kMaxLanes;
  Row<Id>* row = rows;
  Slot member = next;
  for (; member < group.end && out <= last_start; ++member) {
    if (mask != kAllMasks && (members.masks[member] & mask) == 0) continue;
    const Boxes own = Boxes::repeat(members.box(member));
    const std::uint64_t own_bit = self << (member - group.begin);
    std::uint64_t skipped = hidden | own_bit | (earlier & (own_bit - 1));
    Id* const first = out;
    std::size_t i = 0;
    for (; i < front; i += kLanes<T>, skipped >>= kLanes<T>) {
      out = store_near(pack, i, own, limit, ~static_cast<Bits>(skipped), out);
    }
    for (; i < size; i += 2 * kLanes<T>) {
      out = store_near(pack, i, own, limit, ~Bits{0}, out);
      out = store_near(pack, i + kLanes<T>, own, limit, ~Bits{0}, out);
    }
    *row++ = Row<Id>(members.ids[member], first, static_cast<std::size_t>(out - first));
  }
  next = member;
  room = room.subspan(static_cast<std::size_t>(out - room.data()));
  return static_cast<std::size_t>(row - rows);
}

template <int D, class T>
std::size_t match(const Match<D, T>& job, Mask mask, Slot& next, std::span<Id>& room,
                  Row<Id>* rows) {
  if (job.pack.boxes) return match_as<true>(job, mask, next, room, rows);
  return match_as<false>(job, mask, next, room, rows);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
