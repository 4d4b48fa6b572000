// Matching each item straight against the rows of cells around it. Where a row's stretch is about
// one vector long, this tests far fewer items than a pack shared by a group would hold.

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// The rows of cells in one ring around a cell, and its own.
template <int D>
constexpr std::size_t kRingLines = D == 2 ? 3 : 9;

constexpr std::size_t kNoSelf = SIZE_MAX;

/// Writes the ids of those in one stretch of a row that are near `own`, except slot `self`.
template <bool kMasked, int D, class T, bool kBoxes>
HWY_INLINE Id* match_stretch(const Columns<D, T>& partners, std::size_t slot, std::size_t end,
                             std::size_t self, const LaneBoxes<D, T, kBoxes>& own, Vec<T> limit,
                             Mask mask, Id* out) {
  // Eight slots even if none is left: a branch on that would cost more.
  constexpr std::uint32_t kStep = std::max(kLanes<T>, 8U);
  for (;; slot += kStep) {
    const bool is_last = end - slot <= kStep;
    Bits live = HWY_LIKELY(is_last) ? (Bits{1} << (end - slot)) - 1 : ~Bits{0};
    if (self != kNoSelf) live &= ~(Bits{self - slot < kStep} << (self - slot) % 32);
    for (std::uint32_t i = 0; i < kStep; i += kLanes<T>) {
      const Bits allowed = kMasked ? admitted<T>(partners.masks + slot + i, mask) : ~Bits{0};
      out = store_near(partners, slot + i, own, limit, allowed & live >> i, out);
    }
    if (HWY_LIKELY(is_last)) return out;
  }
}

/// With `kRing`, the members are among the partners, in the middle of `kRingLines` rows. That is
/// the usual case, and its loop is unrolled.
template <bool kBoxes, bool kMasked, bool kRing, int D, class T>
HWY_NOINLINE std::size_t match_windows(const CellMatch<D, T>& job, const Windows& windows,
                                       Slot& next, std::span<Id>& room, Row<Id>* rows) {
  const Columns<D, T> partners = *job.partners;
  const Columns<D, T> members = kRing ? partners : *job.members;
  const Vec<T> limit = hn::Set(Tag<T>(), job.limit);
  const Siblings siblings = job.siblings;
  const std::size_t group_end = job.group.end;
  Id* out = room.data();
  const Id* const last_start = room.data() + room.size() - windows.most_partners - kMaxLanes;
  Row<Id>* row = rows;
  std::size_t member = next;
  for (std::size_t i = 0; member < group_end && out <= last_start; ++member, ++i) {
    if (kMasked && (members.masks[member] & job.mask) == 0) continue;
    const auto own = LaneBoxes<D, T, kBoxes>::repeat(members.box(member));
    const std::size_t from = windows.from[i];
    const std::size_t to = windows.to[i];
    Id* const first = out;
    if constexpr (kRing) {
      NINECELL_UNROLL(9)
      for (std::size_t line = 0; line < kRingLines<D>; ++line) {
        const std::size_t self = line == kRingLines<D> / 2 ? static_cast<Slot>(member) : kNoSelf;
        out = match_stretch<kMasked>(partners, windows.lines[line][from], windows.lines[line][to],
                                     self, own, limit, job.other_mask, out);
      }
    } else {
      const std::size_t self = siblings == Siblings::kOthers ? member : kNoSelf;
      const std::size_t least = siblings == Siblings::kLater ? member + 1 : 0;
      for (const Slot* const* line = windows.lines; line != windows.lines_end; ++line) {
        const std::size_t end = (*line)[to];
        const std::size_t slot = std::min(std::max<std::size_t>((*line)[from], least), end);
        out = match_stretch<kMasked>(partners, slot, end, self, own, limit, job.other_mask, out);
      }
    }
    *row++ = Row<Id>(members.ids[member], first, static_cast<std::size_t>(out - first));
  }
  next = static_cast<Slot>(member);
  room = room.subspan(static_cast<std::size_t>(out - room.data()));
  return static_cast<std::size_t>(row - rows);
}

template <int D, class T>
std::size_t match_cells(const CellMatch<D, T>& job, Slot& next, std::span<Id>& room,
                        Row<Id>* rows) {
  const Run group{next, job.group.end};
  const bool own_pairs = job.siblings == Siblings::kLater && job.table->slots.holds(next);
  Windows windows;
  if (!windows.find(job, group, own_pairs) || windows.most_partners + kMaxLanes > room.size()) {
    return 0;
  }
  // The box formula is exact for points too, so the rarer cases share it.
  const bool boxes = job.members->boxes || job.partners->boxes;
  auto* loop = match_windows<true, false, false, D, T>;
  if ((job.mask & job.other_mask) != kAllMasks) {
    loop = match_windows<true, true, false, D, T>;
  } else if (own_pairs && windows.most_partners <= kMaxMatchRows) {
    loop = boxes ? match_teams<true, D, T> : match_teams<false, D, T>;
  } else if (!boxes) {
    const bool is_ring =
        job.siblings == Siblings::kOthers && windows.surround(group, kRingLines<D>);
    loop = is_ring ? match_windows<false, false, true, D, T>
                   : match_windows<false, false, false, D, T>;
  }
  return loop(job, windows, next, room, rows);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
