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

template <int D, class T>
Box<D, T> open_pack(Match<D, T>& match) {
  const Tag<T> lanes;
  const Columns<D, T> members = *match.members;
  const Columns<D, T> pack = match.pack;
  const Run group = match.group;
  auto bounds = LaneBoxes<D, T, true>::repeat(members.box(group.begin));
  for (std::uint32_t i = 0; i < group.size(); i += kLanes<T>) {
    const auto items = LaneBoxes<D, T, true>::load(members, group.begin + i);
    const auto live = hn::FirstN(lanes, group.size() - i);
    for (int axis = 0; axis < D; ++axis) {
      bounds.min[axis] =
          hn::IfThenElse(live, hn::Min(bounds.min[axis], items.min[axis]), bounds.min[axis]);
      bounds.max[axis] =
          hn::IfThenElse(live, hn::Max(bounds.max[axis], items.max[axis]), bounds.max[axis]);
      hn::StoreU(items.min[axis], lanes, pack.min[axis] + i);
      if (pack.boxes) hn::StoreU(items.max[axis], lanes, pack.max[axis] + i);
    }
    hn::StoreU(hn::LoadU(IdTag<T>(), members.ids + group.begin + i), IdTag<T>(), pack.ids + i);
  }
  match.pack_size = match.siblings == Siblings::kAbsent ? 0 : group.size();

  Box<D, T> box;
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] = hn::GetLane(hn::MinOfLanes(lanes, bounds.min[axis]));
    box.max[axis] = hn::GetLane(hn::MaxOfLanes(lanes, bounds.max[axis]));
  }
  return box;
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

  // What a member skips at the front of the pack: itself, or itself and those before it.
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
    for (std::size_t i = 0; i < size; i += kLanes<T>) {
      const Vec<T> squares = squared_distances(Boxes::load(pack, i), own);
      const Bits hits = bits_of(lanes, hn::Le(squares, limit)) & ~static_cast<Bits>(skipped);
      store_chosen(IdTag<T>(), hn::LoadU(IdTag<T>(), pack.ids + i), hits, out);
      out += hwy::PopCount(hits);
      skipped >>= kLanes<T>;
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
