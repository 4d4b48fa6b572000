#pragma once

// Packing straight from the rows of a window, for a tile of members at a time.

#include <array>
#include <bit>

#include "kernels/cell_block.h"
#include "kernels/packs.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// The runs near a tile, cut into pieces of at most `kMaxLanes`. One loop over those has one end to
/// mispredict, where a loop over each run would have many.
class Pieces {
 public:
  struct Piece {
    std::uint32_t first;  ///< In the columns.
    std::uint32_t left;   ///< In its run.
  };

  /// Lists a block's slots but for `own`, from the edge `earliest` on. With `later_only`, those
  /// just before `own` are left out too. False if there are over `most`.
  template <int D, class T>
  HWY_INLINE bool list(const CellWindow<D, T>& window, const CellBlock<D, T>& block, Run own,
                       const Slot* earliest, bool later_only, std::size_t most) {
    Piece* end = pieces_;
    std::size_t slots = 0;
    const std::uint32_t last_x = block.first[0] + block.spans[0];
    const Slot* corner = block.corner(window);
    for (std::uint32_t x = block.first[0];;) {
      const std::size_t cells = std::min(last_x, x | (kStripCells - 1)) - x + 1;
      if (static_cast<std::size_t>(end - pieces_) + kMostRows >= kMostRuns + slots / kMaxLanes)
        return false;
      for (std::size_t z = 0; z <= block.spans[2]; ++z) {
        const Slot* edge = corner + z * window.layer;
        for (std::uint32_t y = 0; y <= block.spans[1]; ++y, edge += window.row) {
          if (edge < earliest) continue;
          Run run{edge[0], edge[cells]};
          slots += run.size();
          if (slots > most) return false;
          if (run.begin < own.end && own.begin < run.end) {
            if (!later_only) end = cut({run.begin, std::max(run.begin, own.begin)}, end);
            run.begin = std::min(own.end, run.end);
          }
          end = cut(run, end);
        }
      }
      x += cells;
      if (x > last_x) break;
      corner += cells + 1;
    }
    end_ = end;
    return true;
  }

  [[nodiscard]] const Piece* begin() const { return pieces_; }
  [[nodiscard]] const Piece* end() const { return end_; }

  static constexpr std::size_t kMostRows = 64;

 private:
  static constexpr std::size_t kMostRuns = 3 * kMostRows;

  static HWY_INLINE Piece* cut(Run run, Piece* out) {
    constexpr auto kSize = static_cast<std::uint32_t>(kMaxLanes);
    const std::uint32_t first = run.begin % kSecondArena;
    std::uint32_t i = 0;
    do {
      out[i / kSize] = {first + i, run.size() - i};
      out[i / kSize + 1] = {first + i + kSize, run.size() - i - kSize};
      i += 2 * kSize;
      NINECELL_OPAQUE(i);
    } while (i < run.size());
    return out + (run.size() + kSize - 1) / kSize;
  }

  Piece pieces_[kMostRuns + PairOutput::kRoom / kMaxLanes + 2];
  Piece* end_;
};

template <bool kBoxes, bool kMasked, int D, class T>
HWY_NOINLINE void pack_pieces(const Pieces& pieces, const Columns<D, T>& arena,
                              const Box<D, T>& bounds, const Neighborhood<T>& near,
                              Pack<D, T>& pack) {
  const Columns<D, T> from{arena.reals, arena.ids, arena.length, kBoxes ? arena.to_max : 0};
  const Columns<D, T> to{pack.items.reals, pack.items.ids, pack.items.length,
                         kBoxes ? pack.items.to_max : 0};
  const auto around = LaneBoxes<D, T, true>::repeat(bounds);
  const Vec<T> limit = hn::Set(Tag<T>(), near.limit);
  const MaskFilter mask = near.mask;
  std::size_t size = pack.size;
  for (const Pieces::Piece& piece : pieces) {
    std::size_t i = piece.first;
    Bits live = first_lanes<float, kMaxLanes>(piece.left);
    NINECELL_OPAQUE(live);
    for (;; i += kLanes<T>) {
      const auto items = LaneBoxes<D, T, kBoxes>::load(from, i);
      Bits chosen = live & bits_of(Tag<T>(), hn::Le(squared_distances(items, around), limit));
      if (kMasked) chosen &= admitted<T>(from.masks() + i, mask);
      size = append_items<kBoxes>(items, from.ids + i, chosen, to, size);
      live >>= kLanes<T>;
      if (kLanes<T> == kMaxLanes || live == 0) break;
    }
  }
  pack.size = static_cast<std::uint32_t>(size);
  seal(to, size);
}

/// Each step goes through several tiles, so that the processor has one to work on while another
/// waits.
template <int D, class T>
void pack_tiles(Group<D, T>& group, const CellWindow<D, T>& window, const Arenas<D, T>& arenas,
                const Neighborhood<T>& near, const Pack<D, T>& memory,
                Callback<bool(Group<D, T>&, const Pack<D, T>&)> match) {
  struct Tile {
    Group<D, T> group;
    Box<D, T> bounds;
    CellBlock<D, T> block;
  };
  constexpr std::size_t kMostTiles = Group<D, T>::kMaxSize / kTileSize;
  if (arenas.is_split) return;
  constexpr std::array kFills{pack_pieces<false, false, D, T>, pack_pieces<false, true, D, T>,
                              pack_pieces<true, false, D, T>, pack_pieces<true, true, D, T>};
  auto* const fill = kFills[(memory.items.has_boxes() ? 2 : 0) + (near.mask.admits_all() ? 0 : 1)];
  const Slot* earliest = window.edges;  // or else the start of the group's own strip
  if (near.later_only) {
    const Point<D, T> any = center(group.items.box(std::countr_zero(group.members)));
    if (!contains(window.complete, any)) return;
    CellAt strip{};
    for (int axis = 0; axis < D; ++axis) strip[axis] = window.nearest_cell(axis, any[axis]);
    strip[0] &= -static_cast<std::int32_t>(kStripCells);
    earliest += window.key_of(strip);
  }

  Tile tiles[kMostTiles];
  std::size_t count = 0;
  for (std::uint32_t first = 0; first < group.slots.size(); first += kTileSize) {
    Tile& tile = tiles[count];
    tile.group = group.part(first, kTileSize);
    if (tile.group.members == 0) continue;
    tile.bounds = bounds_of(tile.group);
    if (tile.block.find(window.ruler, tile.bounds, near.margin) &&
        tile.block.rows() <= Pieces::kMostRows)
      ++count;
  }

  Pack<D, T> packs[kMostTiles];
  for (std::size_t first = 0, last = 0; first < count; first = last) {
    for (std::uint32_t used = 0; last < count && used <= memory.capacity / 8; ++last) {
      Tile& tile = tiles[last];
      Pieces pieces;
      if (!pieces.list(window, tile.block, near.same_items ? tile.group.slots : Run{}, earliest,
                       near.later_only, memory.capacity - used - kTileSize)) {
        tile.group.members = 0;
        continue;
      }
      Pack<D, T>& pack = packs[last] = {memory.items.from(used), memory.capacity - used, 0, 0};
      start_pack(tile.group, near, pack);
      fill(pieces, arenas.columns[0], tile.bounds, near, pack);
      used += (pack.size + 3 * kMaxLanes - 1) / kMaxLanes * kMaxLanes;
    }
    for (std::size_t i = first; i < last; ++i) {
      Group<D, T>& tile = tiles[i].group;
      group.members &= ~(tile.members << (tile.slots.begin - group.slots.begin));
      if (tile.members != 0 && !match(tile, packs[i])) return;
    }
  }
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
