// Matching each item straight against the rows of cells around it. Where a row's stretch is about
// one vector long, this tests far fewer items than a pack shared by a group would hold.

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// Writes the column of cells that each x is in, counted from column `first`.
template <int D, class T>
HWY_INLINE void store_cells(const CellTable<D, T>& table, Vec<T> xs, std::int32_t first,
                            std::uint32_t* out) {
  const Tag<T> lanes;
  const hn::Rebind<std::int32_t, Tag<T>> integers;
  const Vec<T> least = hn::Set(lanes, table.limits.min.x);
  Vec<T> place =
      hn::Div(hn::Sub(xs, hn::Set(lanes, table.origin.x)), hn::Set(lanes, table.cell_size));
  place =
      hn::IfThenElse(hn::Gt(place, least), place, least);  // junk past the last member may be NaN
  place = hn::Floor(hn::Min(place, hn::Set(lanes, table.limits.max.x)));
  auto cells = hn::Zero(integers);
  if constexpr (sizeof(T) == sizeof(std::int32_t)) {
    cells = hn::ConvertTo(integers, place);
  } else {
    cells = hn::DemoteTo(integers, place);
  }
  cells = hn::Sub(hn::ShiftRightSame(cells, table.shift), hn::Set(integers, first));
  hn::StoreU(hn::BitCast(IdTag<T>(), cells), IdTag<T>(), out);
}

/// Where a group must look: the same rows of cells for all, and its own stretch of them for each.
struct Windows {
  static constexpr int kMaxLines = 48;

  const Slot* lines[kMaxLines];
  const Slot* const* lines_end;
  std::uint32_t from[kMaxGroup + kMaxLanes];  // indexes into each line
  std::uint32_t to[kMaxGroup + kMaxLanes];
  std::size_t most_partners;

  /// False if there are too many rows. `onward` leaves out those before the group's own.
  template <int D, class T>
  HWY_INLINE bool find(const CellMatch<D, T>& job, Run group, bool onward) {
    const Tag<T> lanes;
    const Columns<D, T>& members = *job.members;
    const CellTable<D, T>& table = *job.table;
    const Box<D, T> own = bounds_of(members, group);
    const Box<D, T> near = inflate(inflate(own, job.reach), table.reach);
    std::int32_t min[3] = {};
    std::int32_t max[3] = {};
    for (int axis = 0; axis < D; ++axis) {
      const T middle = midpoint(members.min[axis][group.begin], members.max[axis][group.begin]);
      min[axis] = table.cell_along(axis, onward && axis == D - 1 ? middle : near.min[axis]);
      max[axis] = table.cell_along(axis, near.max[axis]);
    }
    if ((std::int64_t{max[1]} - min[1] + 1) * (std::int64_t{max[2]} - min[2] + 1) > kMaxLines)
      return false;

    const Slot** line = lines;
    most_partners = 0;
    for (std::int32_t z = min[2]; z <= max[2]; ++z) {
      for (std::int32_t y = min[1]; y <= max[1]; ++y) {
        *line = table.line(min[0], y, z);
        const Slot end = (*line)[max[0] - min[0] + 1];
        most_partners += end - **line;
        line += onward && end <= group.begin ? 0 : 1;
      }
    }
    lines_end = line;

    const Vec<T> reach = hn::Set(lanes, job.reach);
    const Vec<T> wider = hn::Set(lanes, table.reach.x);
    for (std::uint32_t i = 0; i < group.size(); i += kLanes<T>) {
      const auto items = LaneBoxes<D, T, true>::load(members, group.begin + i);
      store_cells(table, hn::Sub(hn::Sub(items.min[0], reach), wider), min[0], from + i);
      store_cells(table, hn::Add(hn::Add(items.max[0], reach), wider), min[0] - 1, to + i);
    }
    return true;
  }
};

template <int D, class T, bool kBoxes, bool kLater, bool kMasked>
struct CellStep {
  LaneBoxes<D, T, kBoxes> own;
  hn::Vec<IdTag<T>> own_id;
  Vec<T> limit;
  Columns<D, T> partners;
  Mask mask;

  HWY_INLINE Id* operator()(std::size_t slot, Bits live, Id* out) const {
    const Tag<T> lanes;
    const IdTag<T> words;
    const auto ids = hn::LoadU(words, partners.ids + slot);
    auto near =
        hn::Le(squared_distances(LaneBoxes<D, T, kBoxes>::load(partners, slot), own), limit);
    if constexpr (!kLater && sizeof(T) == sizeof(Id)) {
      near = hn::AndNot(hn::RebindMask(lanes, hn::Eq(ids, own_id)), near);
    } else if constexpr (!kLater) {
      live &= ~bits_of(words, hn::Eq(ids, own_id));
    }
    if constexpr (kMasked) live &= admitted<T>(partners.masks + slot, mask);
    const Bits hits = live & bits_of(lanes, near);
    store_chosen(words, ids, hits, out);
    return out + hwy::PopCount(hits);
  }
};

template <bool kBoxes, bool kLater, bool kMasked, int D, class T>
HWY_NOINLINE std::size_t match_windows(const CellMatch<D, T>& job, const Windows& windows,
                                       Slot& next, std::span<Id>& room, Row<Id>* rows) {
  const Columns<D, T>& members = *job.members;
  const Id alien =
      job.siblings == Siblings::kAbsent ? UINT32_MAX : 0;  // makes an id match no other
  CellStep<D, T, kBoxes, kLater, kMasked> step{
      {}, {}, hn::Set(Tag<T>(), job.limit), *job.partners, job.other_mask};
  Id* out = room.data();
  const Id* const last_start = room.data() + room.size() - windows.most_partners - kMaxLanes;
  Row<Id>* row = rows;
  Slot member = next;
  for (std::size_t i = 0; member < job.group.end && out <= last_start; ++member, ++i) {
    if (kMasked && (members.masks[member] & job.mask) == 0) continue;
    const Id id = members.ids[member];
    step.own = LaneBoxes<D, T, kBoxes>::repeat(members.box(member));
    step.own_id = hn::Set(IdTag<T>(), id | alien);
    const std::size_t from = windows.from[i];
    const std::size_t to = windows.to[i];
    Id* const first = out;
    for (const Slot* const* line = windows.lines; line != windows.lines_end; ++line) {
      const Slot end = (*line)[to];
      Slot slot = kLater ? std::min(std::max((*line)[from], member + 1), end) : (*line)[from];
      for (; HWY_UNLIKELY(end - slot > kLanes<T>); slot += kLanes<T>)
        out = step(slot, ~Bits{0}, out);
      // One vector even if nothing is left: a branch on that would cost more.
      out = step(slot, (Bits{1} << (end - slot)) - 1, out);
    }
    *row++ = Row<Id>(id, first, static_cast<std::size_t>(out - first));
  }
  next = member;
  room = room.subspan(static_cast<std::size_t>(out - room.data()));
  return static_cast<std::size_t>(row - rows);
}

template <int D, class T>
std::size_t match_cells(const CellMatch<D, T>& job, Slot& next, std::span<Id>& room,
                        Row<Id>* rows) {
  const bool later = job.siblings == Siblings::kLater;
  Windows windows;
  if (!windows.find(job, {next, job.group.end}, later && job.table->slots.holds(next)) ||
      windows.most_partners + kMaxLanes > room.size()) {
    return 0;
  }
  // The box formula is exact for points too, so the rarer cases share it.
  auto* loop =
      later ? match_windows<true, true, true, D, T> : match_windows<true, false, true, D, T>;
  if ((job.mask & job.other_mask) == kAllMasks) {
    if (!job.members->boxes && !job.partners->boxes) {
      loop = later ? match_windows<false, true, false, D, T>
                   : match_windows<false, false, false, D, T>;
    } else if (later) {
      loop = match_windows<true, true, false, D, T>;
    }
  }
  return loop(job, windows, next, room, rows);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
