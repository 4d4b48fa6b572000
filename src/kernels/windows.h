#pragma once

// Matching each member of a group straight against the rows of cells around it.

#include <bit>

#include "kernels/tiles.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// The block of cells that each member must see, worked out for a vector of members at a time.
/// All the blocks have the same rows, counted from their own corners.
template <int D, class T>
class MemberBlocks {
 public:
  static constexpr std::size_t kMembers = Group<D, T>::kMaxSize;
  static constexpr std::int32_t kMaxRows = 16;

  // A copy of the group, which a loop can reach through one pointer. Every slot that is no member
  // repeats one that is.
  T min[D][kMembers];
  T max[D][kMembers];
  Id ids[kMembers];

  // The keys that bound the block's first row. Only the part up to `cut` lies in its first strip.
  std::uint32_t begin[kMembers];
  std::uint32_t cut[kMembers];
  std::uint32_t end[kMembers];
  std::uint32_t end_column[kMembers];
  // In a slot that is no member, `end` is `kNoKey`.

  Id* lists[kMembers + 1];  ///< Where the neighbours of each begin, once they are found.

  std::int32_t spans[3] = {};  ///< The most by which a block's last cell is past its first.

  /// False if the window does not hold everything near the group, in few rows.
  HWY_INLINE bool find(const Group<D, T>& group, const CellWindow<D, T>& window, T margin,
                       bool has_boxes) {
    const bool is_complete = has_boxes ? find_corners<true>(group, window, margin)
                                       : find_corners<false>(group, window, margin);
    if (!is_complete || spans[0] >= std::int32_t{kStripCells} ||
        (spans[1] + 1LL) * (spans[2] + 1) > kMaxRows)
      return false;
    find_keys(group, window);
    return true;
  }

 private:
  using Ints = hn::Rebind<std::int32_t, Tag<T>>;

  static HWY_INLINE Vec<T> all(T value) { return hn::Set(Tag<T>(), value); }
  static HWY_INLINE hn::Vec<Ints> ints(std::int32_t value) { return hn::Set(Ints(), value); }
  static HWY_INLINE void store(hn::Vec<Ints> keys, std::uint32_t* out) {
    hn::StoreU(hn::BitCast(IdTag<T>(), keys), IdTag<T>(), out);
  }

  /// `CellWindow::nearest_cell`.
  static HWY_INLINE hn::Vec<Ints> nearest_cell(const CellWindow<D, T>& window, int axis,
                                               Vec<T> at) {
    const Vec<T> cells =
        hn::Div(hn::Sub(at, all(window.lattice.origin[axis])), all(window.lattice.cell_size[axis]));
    return truncate(Tag<T>(), hn::Min(hn::Max(cells, all(0)), all(window.last_cell[axis])));
  }

  /// `CellWindow::column`.
  static HWY_INLINE hn::Vec<Ints> column(hn::Vec<Ints> x) {
    return hn::Add(x, hn::ShiftRight<std::countr_zero(kStripCells)>(x));
  }

  /// Finds the first and last cell of each block, and the most by which they differ.
  template <bool kBoxes>
  HWY_INLINE bool find_corners(const Group<D, T>& group, const CellWindow<D, T> window, T margin) {
    const Tag<T> lanes;
    const Columns<D, T> items = group.items;
    const std::size_t size = group.slots.size();
    const std::uint64_t members = group.members;
    const Box<D, T> any = items.box(std::countr_zero(members));
    auto is_complete = hn::Eq(all(0), all(0));
    hn::Vec<Ints> most[D];
    for (hn::Vec<Ints>& span : most) span = ints(0);
    for (std::size_t i = 0; i < size; i += kLanes<T>) {
      const auto live = mask_from(lanes, members, i);
      for (int axis = 0; axis < D; ++axis) {
        Vec<T> low =
            hn::IfThenElse(live, hn::LoadU(lanes, items.min(axis) + i), all(any.min[axis]));
        Vec<T> high =
            kBoxes ? hn::IfThenElse(live, hn::LoadU(lanes, items.max(axis) + i), all(any.max[axis]))
                   : low;
        hn::StoreU(low, lanes, min[axis] + i);
        hn::StoreU(high, lanes, max[axis] + i);
        low = hn::Sub(low, all(margin));
        high = hn::Add(high, all(margin));
        if constexpr (kBoxes) {
          low = hn::Sub(low, all(window.half_extent[axis]));
          high = hn::Add(high, all(window.half_extent[axis]));
        }
        is_complete = hn::And(is_complete, hn::And(hn::Ge(low, all(window.complete.min[axis])),
                                                   hn::Le(high, all(window.complete.max[axis]))));
        const auto first = nearest_cell(window, axis, low);
        const auto last = nearest_cell(window, axis, high);
        most[axis] = hn::Max(most[axis], hn::Sub(last, first));
        hn::StoreU(first, Ints(), first_[axis] + i);
        if (axis == 0) store(hn::Add(column(last), ints(1)), end_column + i);
      }
    }
    for (int axis = 0; axis < D; ++axis)
      spans[axis] = hn::GetLane(hn::MaxOfLanes(Ints(), most[axis]));
    return hn::AllTrue(lanes, is_complete);
  }

  HWY_INLINE void find_keys(const Group<D, T> group, const CellWindow<D, T> window) {
    const std::uint32_t steps[3] = {1, window.row, window.layer};
    for (std::size_t i = 0; i < group.slots.size(); i += kLanes<T>) {
      hn::StoreU(hn::LoadU(IdTag<T>(), group.items.ids + i), IdTag<T>(), ids + i);
      auto row = ints(0);
      for (int axis = 1; axis < D; ++axis) {
        const auto last_corner =
            ints(static_cast<std::int32_t>(window.last_cell[axis]) - spans[axis]);
        row = hn::Add(row, hn::Mul(hn::Min(hn::LoadU(Ints(), first_[axis] + i), last_corner),
                                   ints(steps[axis])));
      }
      const auto x = hn::LoadU(Ints(), first_[0] + i);
      const auto past_x = hn::BitCast(Ints(), hn::LoadU(IdTag<T>(), end_column + i));
      const auto past_strip = hn::Add(column(hn::Or(x, ints(kStripCells - 1))), ints(1));
      store(hn::Add(row, column(x)), begin + i);
      store(hn::Add(row, hn::Min(past_x, past_strip)), cut + i);
      const auto live = mask_from(Ints(), group.members, i);
      store(hn::IfThenElse(live, hn::Add(row, past_x), ints(-1)), end + i);
    }
  }

  std::int32_t first_[D][kMembers];
};

/// What a loop over members is compiled for.
struct Matching {
  bool writes_pairs;
  bool has_boxes;  ///< The formula for boxes is exact for points too.
  /// The rows of a block in one layer. If it is 0, the loop takes any number, and any mask; if not,
  /// pairs are those of one index.
  std::size_t height;
};

/// Finds the neighbours of one member after another.
template <Matching kHow, int D, class T>
class MemberMatcher {
 public:
  HWY_INLINE MemberMatcher(const Group<D, T>& group, const MemberBlocks<D, T>& blocks,
                           const CellWindow<D, T>& window, const Columns<D, T>& items,
                           const Neighborhood<T>& near)
      : blocks_(blocks),
        items_(items),
        edges_(window.edges),
        to_row_(window.row),
        to_layer_(window.layer),
        height_(blocks.spans[1] + 1),
        depth_(blocks.spans[2] + 1),
        after_first_(group.slots.begin + 1),
        limit_(hn::Set(Tag<T>(), near.limit)),
        mask_(near.mask),
        may_be_self_(near.same_items ? ~Bits{0} : 0),
        own_row_(edges_),
        first_later_(edges_) {
    if (!kLaterOnly) return;
    const std::uint32_t key =
        window.key_of(center(group.items.box(std::countr_zero(group.members))));
    const std::uint32_t column = key % window.row;
    own_row_ = edges_ + (key - column);
    first_later_ = own_row_ + to_row_;
    own_cut_ = column + kStripCells - column % (kStripCells + 1);
  }

  /// Appends to `out`. False if one of the member's runs is so long that a pack would do better.
  HWY_INLINE bool match(std::size_t member, Id*& out) {
    for (int axis = 0; axis < D; ++axis) {
      own_.min[axis] = hn::Set(Tag<T>(), blocks_.min[axis][member]);
      own_.max[axis] =
          kHow.has_boxes ? hn::Set(Tag<T>(), blocks_.max[axis][member]) : own_.min[axis];
    }
    own_id_ = hn::Set(IdTag<T>(), blocks_.ids[member]);
    const std::uint32_t cut = blocks_.cut[member];
    if (cut != blocks_.end[member]) [[unlikely]]
      return match_across_strips(member, out);
    const auto next = static_cast<Slot>(after_first_ + member);
    if (kLaterOnly && !match_run(next, own_row_[blocks_.end_column[member]] - next, out))
      return false;
    return match_rows(edges_ + blocks_.begin[member], edges_ + cut, out);
  }

 private:
  static constexpr bool kLaterOnly = kHow.writes_pairs && kHow.height > 0;
  /// Runs this short take no branch, whatever the width of a vector.
  static constexpr std::uint32_t kShortRun = std::max(kLanes<T>, 8U);
  static constexpr std::uint32_t kLongestRun = D == 2 ? 48 : 32;
  static_assert(2 * MemberBlocks<D, T>::kMaxRows * kLongestRun + kMaxLanes <= kWindowRoom);

  HWY_INLINE bool match_across_strips(std::size_t member, Id*& out) const {
    if (blocks_.end[member] == kNoKey) return true;
    const std::uint32_t own_end = blocks_.end_column[member];
    Run own{static_cast<Slot>(after_first_ + member),
            kLaterOnly ? own_row_[std::min(own_end, own_cut_)] : 0};
    const Slot* begin = edges_ + blocks_.begin[member];
    const Slot* end = edges_ + blocks_.cut[member];
    for (;;) {
      if ((kLaterOnly && !match_run(own.begin, own.size(), out)) || !match_rows(begin, end, out))
        return false;
      if (end == edges_ + blocks_.end[member]) return true;
      own = own_end > own_cut_ ? Run{own_row_[own_cut_ + 1], own_row_[own_end]} : Run{};
      begin = end + 1;
      end = edges_ + blocks_.end[member];
    }
  }

  HWY_INLINE bool match_rows(const Slot* begin, const Slot* end, Id*& out) const {
    const std::size_t height = kHow.height > 0 ? kHow.height : height_;
    for (std::size_t z = 0; z < (D == 3 ? depth_ : 1); ++z) {
      NINECELL_UNROLL(3)
      for (std::size_t y = 0; y < height; ++y) {
        const std::size_t row = z * to_layer_ + y * to_row_;
        if (kLaterOnly && begin + row < first_later_) continue;
        if (!match_run(begin[row], end[row] - begin[row], out)) return false;
      }
    }
    return true;
  }

  HWY_INLINE bool match_run(Slot first, std::size_t size, Id*& out) const {
    std::size_t i = first % kSecondArena;
    if (size > kShortRun) [[unlikely]] {
      if (size > kLongestRun) return false;
      do {
        out = test(i, SIZE_MAX, out);
        i += kLanes<T>;
        size -= kLanes<T>;
        NINECELL_OPAQUE(size);
      } while (size > kShortRun);
    }
    for (std::uint32_t lane = 0; lane < kShortRun; lane += kLanes<T>) {
      out = test(i + lane, ((std::size_t{1} << size) - 1) >> lane, out);
    }
    return true;
  }

  HWY_INLINE Id* test(std::size_t i, std::size_t live, Id* out) const {
    const Tag<T> lanes;
    const auto ids = hn::LoadU(IdTag<T>(), items_.ids + i);
    const auto is_self = hn::Eq(ids, own_id_);
    auto is_near =
        hn::Le(squared_distances(LaneBoxes<D, T, kHow.has_boxes>::load(items_, i), own_), limit_);
    if constexpr (kHow.height == 0) {
      live &= ~(bits_of(IdTag<T>(), is_self) & may_be_self_);
      if (!mask_.admits_all()) live &= admitted<T>(items_.masks() + i, mask_);
    } else if constexpr (!kHow.writes_pairs && sizeof(T) == sizeof(Id)) {
      is_near = hn::AndNot(hn::RebindMask(lanes, is_self), is_near);
    } else if constexpr (!kHow.writes_pairs) {
      live &= ~bits_of(IdTag<T>(), is_self);
    }
    const std::size_t hits = bits_of(lanes, is_near) & live;
    store_chosen(IdTag<T>(), ids, hits, out);
    if (kHow.writes_pairs) hn::StoreU(own_id_, IdTag<T>(), out + PairOutput::kToMember);
    return out + hwy::PopCount(hits);
  }

  const MemberBlocks<D, T>& blocks_;
  Columns<D, T> items_;
  const Slot* edges_;
  std::size_t to_row_;
  std::size_t to_layer_;
  std::size_t height_;
  std::size_t depth_;
  Slot after_first_;
  Vec<T> limit_;
  MaskFilter mask_;
  Bits may_be_self_;

  const Slot* own_row_;        // its first edge
  const Slot* first_later_;    // that of the row after it
  std::uint32_t own_cut_ = 0;  // the column that ends the group's strip

  LaneBoxes<D, T, kHow.has_boxes> own_;
  hn::Vec<IdTag<T>> own_id_;
};

/// Goes through the slots of a group from `first` while `out` is not past `last_start`, and returns
/// where it stopped. It sets the bits of the `crowded` members that it leaves.
///
/// What changes in the loop must stay in registers: on some processors a value that is stored and
/// loaded again waits for each store of hits in between, which halves the speed.
template <Matching kHow, int D, class T>
HWY_NOINLINE std::size_t match_members(const Group<D, T>& group, std::size_t first,
                                       MemberBlocks<D, T>& blocks, const CellWindow<D, T>& window,
                                       const Columns<D, T>& items, const Neighborhood<T>& near,
                                       const Id* last_start, std::uint64_t& crowded) {
  MemberMatcher<kHow, D, T> matcher(group, blocks, window, items, near);
  const std::size_t size = group.slots.size();
  Id* out = blocks.lists[first];
  std::size_t member = first;
  for (; member < size && out <= last_start; blocks.lists[++member] = out) {
    NINECELL_OPAQUE(member);
    if (matcher.match(member, out)) [[likely]]
      continue;
    crowded |= std::uint64_t{1} << member;
    out = blocks.lists[member];
  }
  return member;
}

/// The fastest `match_members` that serves blocks of some height.
template <bool kPairs, int D, class T>
HWY_INLINE auto* member_loop(const Neighborhood<T>& near, bool has_boxes, std::int32_t height) {
  if constexpr (kPairs && D == 2) {
    if (near.later_only) return match_members<Matching{true, false, 3}, D, T>;
  } else if constexpr (!kPairs) {
    if (near.mask.admits_all() && height == 2) {
      return has_boxes ? match_members<Matching{false, true, 2}, D, T>
                       : match_members<Matching{false, false, 2}, D, T>;
    }
    if (near.mask.admits_all() && height == 3) {
      return has_boxes ? match_members<Matching{false, true, 3}, D, T>
                       : match_members<Matching{false, false, 3}, D, T>;
    }
  }
  return match_members<Matching{kPairs, true, 0}, D, T>;
}

template <bool kPairs, int D, class T>
void match_in_window(Group<D, T>& group, const CellWindow<D, T>& window, const Arenas<D, T>& arenas,
                     const Neighborhood<T>& near, ListOutput& output, Callback<bool()> renew) {
  const bool has_boxes = arenas.has_boxes || group.items.has_boxes();
  if (arenas.is_split) return;
  MemberBlocks<D, T> blocks;
  if (kPairs && near.later_only) {
    // Points in 2D that see three rows have so many hits that each is better off alone.
    const bool is_dense = D == 2 && !has_boxes && near.mask.admits_all() &&
                          near.margin > T{0.6} * window.lattice.cell_size.y;
    if (!is_dense || !blocks.find(group, window, near.margin, false) || blocks.spans[1] != 2) {
      auto* pair = has_boxes ? pair_by_tiles<true, D, T> : pair_by_tiles<false, D, T>;
      return pair(group, window, arenas.columns[0], near, output, renew);
    }
  } else if (!blocks.find(group, window, near.margin, has_boxes)) {
    return;
  }
  auto* match = member_loop<kPairs, D>(near, has_boxes, blocks.spans[1] + 1);
  std::uint64_t crowded = 0;
  for (std::size_t first = 0; first < group.slots.size();) {
    if (output.ids.size() < kWindowRoom && !renew()) return;
    blocks.lists[first] = output.ids.data();
    const std::size_t last = match(group, first, blocks, window, arenas.columns[0], near,
                                   &output.ids.back() + 1 - kWindowRoom, crowded);
    output.ids =
        output.ids.subspan(static_cast<std::size_t>(blocks.lists[last] - blocks.lists[first]));
    std::uint64_t served =
        kPairs ? 0 : group.members & ~crowded & UINT64_MAX << first & UINT64_MAX >> (64 - last);
    Row<Id>* row = output.rows;
    for (; served != 0; served &= served - 1) {
      Id* const* list = blocks.lists + std::countr_zero(served);
      *row++ = Row<Id>(blocks.ids[std::countr_zero(served)], list[0],
                       static_cast<std::size_t>(list[1] - list[0]));
    }
    output.rows = row;
    first = last;
  }
  group.members = crowded;
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
