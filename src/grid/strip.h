#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "grid/layout.h"
#include "storage/store.h"

namespace ninecell::detail {

/// Grids store their cells in strips of this many along x. A strip's items are contiguous, so a
/// row of a query is a run or two; and only occupied strips exist, so empty space is nearly free.
inline constexpr int kStripShift = 4;
inline constexpr int kStripCells = 1 << kStripShift;

/// The most cells for each item that a bulk build counts through, which leaves a table of them.
/// That takes about as long as hashing the item instead.
inline constexpr double kTableCellsPerItem = 8;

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
  /// The order of a bulk build: row by row, from the coarsest level down.
  friend bool operator<(const StripKey& a, const StripKey& b) {
    const auto place = [](const StripKey& key) {
      constexpr std::int64_t kHigh = std::int64_t{1} << 32;
      return std::pair(key.packed[2] - key.level() * kHigh, key.packed[0] + key.packed[1] * kHigh);
    };
    return place(a) < place(b);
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
  NINECELL_INLINE static Home of(const Layout<D, T>& layout, const Box<D, T>& box) {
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
  static constexpr int kSpare = kStripCells;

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

  /// Turns the free slot `gap` of cell `from` into one of cell `to`, and returns that. Each cell on
  /// the way moves one item from one of its ends to the other. The spare slots count as `kSpare`.
  template <class Store>
  Slot carry_gap(Slot gap, int from, int to, Store& store) {
    std::array<Slot, kStripCells + 2> chain;
    chain[0] = gap;
    std::size_t count = 1;
    const auto pass = [&](Slot next) {  // with no branch on empty cells, which come at random
      chain[count] = next;
      count += next != gap ? 1 : 0;
      gap = next;
    };
    for (int cell = from; cell < to; ++cell) pass(--edges[cell + 1]);
    for (int cell = from; cell > to; --cell) pass(edges[cell]++);
    store.shift({chain.data(), count});
    return gap;
  }
};

/// The strips that a block of cells touches, as a block in which x counts strips.
inline CellRange strips_of(CellRange cells) {
  cells.min[0] >>= kStripShift;
  cells.max[0] >>= kStripShift;
  return cells;
}

}  // namespace ninecell::detail
