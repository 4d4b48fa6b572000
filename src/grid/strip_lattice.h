#pragma once

#include <array>
#include <cstddef>

#include "grid/strip.h"

namespace ninecell::detail {

/// Numbers every strip of a block of cells: row by row, from the coarsest level down.
class StripLattice {
 public:
  StripLattice() = default;

  /// `count_for` must have shown that the numbers fit.
  StripLattice(const CellRange& cells, int top_level) : top_level_(top_level) {
    for (int level = top_level; level >= 0; --level) {
      const CellRange strips = strips_of(at_level(cells, level));
      const auto row = static_cast<std::uint32_t>(strips.width(0));
      const auto layer = row * static_cast<std::uint32_t>(strips.width(1));
      levels_[level] = {0, row, layer, strips};
      levels_[level].base =
          count_ - levels_[level].number(strips.min[0], strips.min[1], strips.min[2]);
      count_ += static_cast<std::uint32_t>(strips.count());
    }
  }

  static double count_for(const CellRange& cells, int top_level) {
    double count = 0;
    for (int level = 0; level <= top_level; ++level)
      count += strips_of(at_level(cells, level)).count();
    return count;
  }

  [[nodiscard]] int top_level() const { return top_level_; }
  [[nodiscard]] std::size_t count() const { return count_; }

  [[nodiscard]] std::uint32_t number(const StripKey& key) const {
    return levels_[key.level()].number(key.packed[0] >> kStripShift, key.packed[1], key.packed[2]);
  }

  /// 16 times the number of the cell's strip, plus its place in the strip.
  [[nodiscard]] std::uint32_t key(const CellAt& cell, int level) const {
    return levels_[level].number(0, cell[1], cell[2]) * kStripCells + cell[0];
  }

  /// Fills in how to find the cells of a level, once items are sorted by `key`.
  template <class Table>
  void describe(int level, const Slot* starts, Table& table) const {
    const Level& own = levels_[level];
    const std::uint32_t first = own.number(own.strips.min[0], own.strips.min[1], own.strips.min[2]);
    table.slots = {starts[first * kStripCells],
                   starts[(first + static_cast<std::uint32_t>(own.strips.count())) * kStripCells]};
    table.starts = starts;
    table.base = own.base * kStripCells;
    table.row = own.row * kStripCells;
    table.layer = own.layer * kStripCells;
  }

  /// Calls `visit(key)` in the order of their numbers.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int level = top_level_; level >= 0; --level) {
      const CellRange& strips = levels_[level].strips;
      for (std::int32_t z = strips.min[2]; z <= strips.max[2]; ++z) {
        for (std::int32_t y = strips.min[1]; y <= strips.max[1]; ++y) {
          for (std::int32_t x = strips.min[0]; x <= strips.max[0]; ++x) {
            visit(StripKey::of({x * kStripCells, y, z}, level));
          }
        }
      }
    }
  }

 private:
  struct Level {
    std::uint32_t base;
    std::uint32_t row;
    std::uint32_t layer;
    CellRange strips;

    // The sum may wrap, and `base` wraps it back.
    [[nodiscard]] std::uint32_t number(std::uint32_t x, std::uint32_t y, std::uint32_t z) const {
      return base + x + y * row + z * layer;
    }
  };

  std::array<Level, kMaxLevels> levels_{};
  int top_level_ = -1;
  std::uint32_t count_ = 0;
};

}  // namespace ninecell::detail
