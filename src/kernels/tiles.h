#pragma once

// Pairs within one window, with the roles turned round. Where an item meets few others, loading the
// rows around each member would cost most of the time. Instead a tile of members stays in
// registers, and the items near it pass one by one.

#include <bit>

#include "kernels/packs.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// Fixed, so that the order of pairs does not depend on the width of a vector.
inline constexpr std::uint32_t kTileSize = 8;
inline constexpr Bits kWholeTile = (1U << kTileSize) - 1;

/// Some consecutive members of a group, one in each lane.
template <bool kBoxes, int D, class T>
class MemberTile {
 public:
  using Lanes = hn::CappedTag<T, kTileSize>;
  static constexpr std::uint32_t kWidth = hn::MaxLanes(Lanes());

  HWY_INLINE explicit MemberTile(const Columns<D, T>& members) {
    for (std::uint32_t i = 0; i < kVectors; ++i) boxes_[i] = Boxes::load(members, i * kWidth);
  }

  [[nodiscard]] HWY_INLINE Box<D, T> bounds(Bits live) const {
    const auto far = hn::Set(Lanes(), kInfinity<T>);
    Box<D, T> all;
    NINECELL_UNROLL(3)
    for (int axis = 0; axis < D; ++axis) {
      auto least = far;
      auto most = hn::Neg(far);
      for (std::uint32_t i = 0; i < kVectors; ++i) {
        const auto chosen = mask_from(Lanes(), live, i * kWidth);
        least = hn::IfThenElse(chosen, hn::Min(least, boxes_[i].min[axis]), least);
        most = hn::IfThenElse(chosen, hn::Max(most, boxes_[i].max[axis]), most);
      }
      all.min[axis] = hn::GetLane(hn::MinOfLanes(Lanes(), least));
      all.max[axis] = hn::GetLane(hn::MaxOfLanes(Lanes(), most));
    }
    return all;
  }

  /// The lanes within a squared distance of a box.
  [[nodiscard]] HWY_INLINE Bits near(const Box<D, T>& box, T limit) const {
    const Boxes other = Boxes::repeat(box);
    Bits bits = 0;
    for (std::uint32_t i = 0; i < kVectors; ++i) {
      const auto is_near = hn::Le(squared_distances(boxes_[i], other), hn::Set(Lanes(), limit));
      bits |= bits_of(Lanes(), is_near) << i * kWidth;
    }
    return bits;
  }

 private:
  using Boxes = LaneBoxes<D, T, kBoxes, Lanes>;
  static constexpr std::uint32_t kVectors = kTileSize / kWidth;

  Boxes boxes_[kVectors];
};

/// Finds the pairs of a group's members with later items. Each stage goes through all the tiles, so
/// that the processor has one to work on while another waits.
template <bool kBoxes, int D, class T>
class TileMatcher {
 public:
  HWY_INLINE TileMatcher(const Group<D, T>& group, const CellWindow<D, T>& window,
                         const Columns<D, T>& items, const Neighborhood<T>& near)
      : group_(group),
        window_(window),
        items_(items),
        near_(near),
        tile_count_((group.slots.size() + kTileSize - 1) / kTileSize) {}

  /// Returns the members that it has served. It leaves those that a pack would serve better.
  HWY_INLINE std::uint64_t match() {
    find_cells();
    list_candidates();
    test_candidates();
    return group_.members;
  }

  /// False if `renew` said to stop.
  HWY_INLINE bool write(ListOutput& output, Callback<bool()> renew) const {
    constexpr std::size_t kHitsAtOnce = (kWindowRoom - kMaxLanes) / kTileSize;
    constexpr std::uint32_t kWidth = Members::kWidth;
    const hn::Rebind<Id, typename Members::Lanes> words;
    for (std::size_t next = 0; next < hit_count_;) {
      if (output.ids.size() < kWindowRoom && !renew()) return false;
      Id* out = output.ids.data();
      for (const std::size_t end = std::min(next + kHitsAtOnce, hit_count_); next < end; ++next) {
        const Hit hit = hits_[next];
        const auto partner = hn::Set(words, items_.ids[hit.partner]);
        for (std::uint32_t i = 0; i < kTileSize; i += kWidth) {
          const Bits chosen = hit.lanes >> i & ((1U << kWidth) - 1);
          hn::StoreU(partner, words, out);
          store_chosen(words, hn::LoadU(words, group_.items.ids + hit.first_member + i), chosen,
                       out + PairOutput::kToMember);
          out += hwy::PopCount(chosen);
        }
      }
      output.ids = output.ids.subspan(static_cast<std::size_t>(out - output.ids.data()));
    }
    return true;
  }

 private:
  using Members = MemberTile<kBoxes, D, T>;

  static constexpr std::size_t kMaxTiles = Group<D, T>::kMaxSize / kTileSize;
  static constexpr std::int64_t kMaxRows = 16;
  static constexpr std::size_t kMaxScanned = 512;  // for one tile
  static constexpr std::size_t kMaxCandidates = 1024;

  struct Tile {
    Box<D, T> bounds;
    CellRange cells;
    std::size_t candidates_end;
  };

  struct Hit {
    Slot partner;
    std::uint16_t first_member;
    std::uint16_t lanes;
  };

  [[nodiscard]] HWY_INLINE Bits live_in(std::size_t tile) const {
    return group_.members >> tile * kTileSize & kWholeTile;
  }
  HWY_INLINE void leave(std::size_t tile) {
    group_.members &= ~(std::uint64_t{kWholeTile} << tile * kTileSize);
  }

  HWY_INLINE void find_cells() {
    own_ = window_.range_of(box_at(center(group_.items.box(std::countr_zero(group_.members))))).min;
    for (std::size_t i = 0; i < tile_count_; ++i) {
      const Box<D, T> bounds = Members(group_.items.from(i * kTileSize)).bounds(live_in(i));
      if (live_in(i) == 0) continue;
      const Box<D, T> centers = inflate(inflate(bounds, near_.margin), window_.half_extent);
      const CellRange cells = window_.range_of(centers);
      tiles_[i] = {bounds, cells, 0};
      if (!contains(window_.complete, centers) ||
          (cells.max[1] - cells.min[1] + 1LL) * (cells.max[2] - own_[2] + 1) > kMaxRows)
        leave(i);
    }
  }

  HWY_INLINE void list_candidates() {
    std::size_t count = 0;
    for (std::size_t i = 0; i < tile_count_; ++i) {
      const std::size_t end = live_in(i) == 0 ? count : list_near(i, count);
      if (end > kMaxCandidates) leave(i);
      tiles_[i].candidates_end = count = end > kMaxCandidates ? count : end;
    }
  }

  /// Appends the later slots near the box around a tile, and returns the new count.
  HWY_INLINE std::size_t list_near(std::size_t tile, std::size_t count) {
    const CellRange cells = tiles_[tile].cells;
    const auto around = LaneBoxes<D, T, true>::repeat(tiles_[tile].bounds);
    const std::uint32_t last_x = cells.max[0];
    // The own row starts after the tile, wherever that is in its strip.
    Slot after = std::min<Slot>(group_.slots.begin + (tile + 1) * kTileSize, group_.slots.end);
    std::uint32_t x = own_[0];
    std::size_t scanned = 0;
    for (std::int32_t z = own_[2], y = own_[1]; z <= cells.max[2]; ++z, y = cells.min[1]) {
      for (; y <= cells.max[1]; ++y, x = cells.min[0]) {
        const Slot* row = window_.edges + window_.key_of(CellAt{0, y, z});
        do {
          const std::uint32_t end_x = std::min(last_x, x | (kStripCells - 1)) + 1;
          const Slot* edge = row + window_.column(x);
          const Run run{std::min(std::max(edge[0], after), edge[end_x - x]), edge[end_x - x]};
          scanned += run.size();
          if (scanned > kMaxScanned) return kDeclined;
          count = list_in(run, around, count);
          after = 0;
          x = end_x;
        } while (x <= last_x);
      }
    }
    return count;
  }

  HWY_INLINE std::size_t list_in(Run run, const LaneBoxes<D, T, true>& around, std::size_t count) {
    const IdTag<T> words;
    Slot i = run.begin % kSecondArena;
    const Slot end = i + run.size();
    do {
      Bits near = lanes_near<kBoxes>(items_, i, around, hn::Set(Tag<T>(), near_.limit)) &
                  first_lanes<T>(end - i);
      if (!near_.mask.admits_all()) near &= admitted<T>(items_.masks() + i, near_.mask);
      store_chosen(words, hn::Add(hn::Iota(words, 0), hn::Set(words, i)), near,
                   candidates_ + count);
      count += hwy::PopCount(near);
      i += kLanes<T>;
    } while (i < end);
    return count;
  }

  /// Most tests find nothing, so each only notes its lanes.
  HWY_INLINE void test_candidates() {
    const Columns<D, T> items = items_;
    const T limit = near_.limit;
    Hit* hit = hits_;
    for (std::size_t i = 0, next = 0; i < tile_count_; ++i) {
      const auto first_member = static_cast<std::uint16_t>(i * kTileSize);
      const Slot first = group_.slots.begin % kSecondArena + first_member;
      const Members tile(items.from(first));
      const Bits live = live_in(i);
      for (std::uint32_t later = 1; later < kTileSize; ++later) {
        const Bits earlier = (live >> later & 1) * ((1U << later) - 1) & live;
        const Bits lanes = tile.near(items.box(first + later), limit) & earlier;
        *hit = {first + later, first_member, static_cast<std::uint16_t>(lanes)};
        hit += lanes != 0 ? 1 : 0;
      }
      for (const std::size_t end = tiles_[i].candidates_end; next < end; ++next) {
        const Bits lanes = tile.near(items.box(candidates_[next]), limit) & live;
        *hit = {candidates_[next], first_member, static_cast<std::uint16_t>(lanes)};
        hit += lanes != 0 ? 1 : 0;
      }
    }
    hit_count_ = static_cast<std::size_t>(hit - hits_);
  }

  Group<D, T> group_;
  const CellWindow<D, T>& window_;
  Columns<D, T> items_;
  Neighborhood<T> near_;
  std::size_t tile_count_;
  std::size_t hit_count_ = 0;
  CellAt own_{};  // the cell of the first member
  Tile tiles_[kMaxTiles];
  Slot candidates_[kMaxCandidates + kMaxScanned + kMaxLanes];
  Hit hits_[kMaxCandidates + Group<D, T>::kMaxSize];
};

/// `Kernels::pair_in_window`, where the members are among the items and only later ones count.
template <bool kBoxes, int D, class T>
HWY_NOINLINE void pair_by_tiles(Group<D, T>& group, const CellWindow<D, T>& window,
                                const Columns<D, T>& items, const Neighborhood<T>& near,
                                ListOutput& output, Callback<bool()> renew) {
  TileMatcher<kBoxes, D, T> matcher(group, window, items, near);
  const std::uint64_t served = matcher.match();
  if (matcher.write(output, renew)) group.members &= ~served;
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
