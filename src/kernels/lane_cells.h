// Matching each item straight against the rows of cells around it. Where a row's stretch is about
// one vector long, this tests far fewer items than a pack shared by a group would hold.

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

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
  const bool own_table = later && job.table->slots.holds(next);
  if (!windows.find(job, {next, job.group.end}, own_table) ||
      windows.most_partners + kMaxLanes > room.size()) {
    return 0;
  }
  // The box formula is exact for points too, so the rarer cases share it.
  const bool boxes = job.members->boxes || job.partners->boxes;
  const bool masked = (job.mask & job.other_mask) != kAllMasks;
  auto* loop =
      later ? match_windows<true, true, true, D, T> : match_windows<true, false, true, D, T>;
  if (!masked && own_table && windows.most_partners <= kMaxMatchRows) {
    loop = boxes ? match_teams<true, D, T> : match_teams<false, D, T>;
  } else if (!masked && later) {
    loop = match_windows<true, true, false, D, T>;
  } else if (!masked && !boxes) {
    loop = match_windows<false, false, false, D, T>;
  }
  return loop(job, windows, next, room, rows);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
