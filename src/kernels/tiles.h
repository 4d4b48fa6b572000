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

/// Packs for the tiles of one group. Each step goes through a few tiles, so that the processor has
/// one to work on while another waits.
template <int D, class T>
class TilePacker {
 public:
  HWY_INLINE TilePacker(Group<D, T>& group, const CellWindow<D, T>& window,
                        const Columns<D, T>& items, const Neighborhood<T>& near,
                        const Pack<D, T>& memory)
      : group_(group), window_(window), items_(items), near_(near), memory_(memory) {
    if (!near.later_only) return;
    const Point<D, T> any = center(group.items.box(std::countr_zero(group.members)));
    CellAt strip{};
    for (int axis = 0; axis < D; ++axis) strip[axis] = window.nearest_cell(axis, any[axis]);
    strip[0] &= -static_cast<std::int32_t>(kStripCells);
    earliest_ = window.key_of(strip);
  }

  /// Serves the tiles of `size` that see at most `most` slots. False if `match` said to stop.
  HWY_NOINLINE bool run(std::uint32_t size, std::uint32_t most,
                        Callback<bool(Group<D, T>&, const Pack<D, T>&)> match) {
    for (std::uint64_t left = group_.members; left != 0;) {
      const std::size_t count = find_tiles(left, size);
      for (std::size_t first = 0, last = 0; first < count; first = last) {
        for (std::uint32_t used = 0; last < count && used <= memory_.capacity / 8; ++last)
          used = fill(tiles_[last], used, most);
        for (Tile& tile : std::span(tiles_ + first, tiles_ + last)) {
          group_.members &= ~(tile.group.members << (tile.group.slots.begin - group_.slots.begin));
          if (tile.group.members != 0 && !match(tile.group, tile.pack)) return false;
        }
      }
    }
    return true;
  }

 private:
  struct Tile {
    Group<D, T> group;
    Box<D, T> bounds;
    CellBlock<D, T> block;
    Pack<D, T> pack;
  };

  /// Takes members from `left`, and keeps the tiles whose few rows the window holds.
  HWY_INLINE std::size_t find_tiles(std::uint64_t& left, std::uint32_t size) {
    std::size_t count = 0;
    while (left != 0 && count < std::size(tiles_)) {
      const std::uint32_t first = std::countr_zero(left) & ~(size - 1);
      Tile& tile = tiles_[count];
      tile.group = group_.part(first, size);
      left &= ~(tile.group.members << first);
      tile.bounds = bounds_of(tile.group);
      if (tile.block.find(window_.ruler, tile.bounds, near_.margin) &&
          tile.block.rows() <= Pieces::kMostRows)
        ++count;
    }
    return count;
  }

  /// Returns how much of the memory is then in use. A tile that sees too much loses its members.
  HWY_INLINE std::uint32_t fill(Tile& tile, std::uint32_t used, std::uint32_t most) const {
    static constexpr std::array kFills{
        pack_pieces<false, false, D, T>, pack_pieces<false, true, D, T>,
        pack_pieces<true, false, D, T>, pack_pieces<true, true, D, T>};
    Pieces pieces;
    if (!pieces.list(window_, tile.block, near_.same_items ? tile.group.slots : Run{},
                     window_.edges + earliest_, near_.later_only, most)) {
      tile.group.members = 0;
      return used;
    }
    tile.pack = {memory_.items.from(used), memory_.capacity - used, 0, 0};
    start_pack(tile.group, near_, tile.pack);
    kFills[(memory_.items.has_boxes() ? 2 : 0) + (near_.mask.admits_all() ? 0 : 1)](
        pieces, items_, tile.bounds, near_, tile.pack);
    return used + (tile.pack.size + 3 * kMaxLanes - 1) / kMaxLanes * kMaxLanes;
  }

  Group<D, T>& group_;
  const CellWindow<D, T>& window_;
  const Columns<D, T>& items_;
  const Neighborhood<T>& near_;
  const Pack<D, T>& memory_;
  std::uint32_t earliest_ = 0;  // the key of the first cell that may hold a later item
  Tile tiles_[Group<D, T>::kMaxSize / kTileSize];
};

template <int D, class T>
void pack_tiles(Group<D, T>& group, const CellWindow<D, T>& window, const Arenas<D, T>& arenas,
                const Neighborhood<T>& near, const Pack<D, T>& memory,
                Callback<bool(Group<D, T>&, const Pack<D, T>&)> match) {
  if (arenas.is_split) return;
  TilePacker<D, T> packer(group, window, arenas.columns[0], near, memory);
  // Members that lie far apart, as large boxes among small ones do, are better off alone.
  const std::uint32_t most = memory.capacity - memory.capacity / 8 - kTileSize;
  if (packer.run(kTileSize, most, match) && group.members != 0) packer.run(1, most / 4, match);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
