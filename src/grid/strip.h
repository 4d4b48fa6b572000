#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "grid/layout.h"
#include "storage/store.h"

namespace ninecell::detail {

/// Grids store their cells in strips of this many along x. A strip's items are contiguous, so a
/// row of a query is a run or two; and only occupied strips exist, so empty space is nearly free.
inline constexpr int kStripShift = 4;
inline constexpr int kStripCells = 1 << kStripShift;

/// Names a strip: the cell it starts at, with the level in the low bits of x, which are spare.
struct StripKey {
  CellAt packed;

  static StripKey of(const CellAt& cell, int level) {
    static_assert(kMaxLevels <= kStripCells);
    return {{(cell[0] & -kStripCells) | level, cell[1], cell[2]}};
  }

  [[nodiscard]] int level() const { return packed[0] & (kStripCells - 1); }
  /// Cells `first` to `last` of the strip.
  [[nodiscard]] CellRange cells(int first = 0, int last = kStripCells - 1) const {
    const std::int32_t x = packed[0] & -kStripCells;
    return {{x + first, packed[1], packed[2]}, {x + last, packed[1], packed[2]}};
  }
  friend bool operator==(const StripKey& a, const StripKey& b) {
    return ((a.packed[0] ^ b.packed[0]) | (a.packed[1] ^ b.packed[1]) |
            (a.packed[2] ^ b.packed[2])) == 0;
  }
};

using StripIndex = std::uint32_t;
inline constexpr StripIndex kNoStrip = UINT32_MAX;

/// Where an item belongs.
struct Home {
  StripKey strip;
  int cell;

  template <int D, class T>
  static Home of(const Layout<D, T>& layout, const Box<D, T>& box) {
    const int level = layout.level_for(longest_side(box));
    return at(at_level(layout.cell_of(center(box)), level), level);
  }
  static Home at(const CellAt& cell, int level) {
    return {StripKey::of(cell, level), cell[0] & (kStripCells - 1)};
  }
  friend bool operator==(const Home&, const Home&) = default;
};

/// Cell c holds the slots from `edges[c]` up to `edges[c + 1]`. Spare slots follow the last cell.
struct Strip {
  std::array<Slot, kStripCells + 1> edges;
  Slot limit;
  StripKey key;

  [[nodiscard]] Run run(int first = 0, int last = kStripCells - 1) const {
    return {edges[first], edges[last + 1]};
  }
  [[nodiscard]] Block block() const { return {edges.front(), edges.back(), limit}; }

  void move_to(const Block& block) {
    const Slot shift = block.begin - edges.front();
    for (Slot& edge : edges) edge += shift;
    limit = block.limit;
  }

  /// Frees a slot in `cell`: each later cell moves its first item to its end. There must be room.
  template <class Store>
  Slot open_slot(int cell, Store& store) {
    Slot gap = edges.back()++;
    for (int later = kStripCells - 1; later > cell; --later) {
      const Slot first = edges[later]++;
      if (first != gap) store.transfer(first, gap);
      gap = first;
    }
    return gap;
  }

  /// The reverse: this cell and each later one move their last item into the gap.
  template <class Store>
  void close_slot(int cell, Slot gap, Store& store) {
    for (int end = cell + 1; end <= kStripCells; ++end) {
      const Slot last = --edges[end];
      if (last != gap) store.transfer(last, gap);
      gap = last;
    }
  }
};

/// The strips that a block of cells touches, as a block in which x counts strips.
inline CellRange strips_of(CellRange cells) {
  cells.min[0] >>= kStripShift;
  cells.max[0] >>= kStripShift;
  return cells;
}

}  // namespace ninecell::detail
