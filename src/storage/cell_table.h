#pragma once

#include <array>
#include <cstdint>

#include "geometry/box_math.h"
#include "storage/columns.h"

namespace ninecell::detail {

/// Items laid out cell by cell with no gaps, as a bulk build leaves one level of a grid. Any
/// stretch of a row is then one run, found with two reads. Structures need not offer one.
template <int D, class T>
struct CellTable {
  Point<D, T> origin;
  T cell_size;
  Box<D, T> limits;
  int shift;

  Point<D, T> reach;  ///< How far the items extend from the centres that place them.
  Run slots;

  // Cell (x, y, z) starts at starts[base + x + y * row + z * layer]. The sum may wrap.
  const Slot* starts;
  std::uint32_t base;
  std::uint32_t row;
  std::uint32_t layer;

  [[nodiscard]] std::int32_t cell_along(int axis, T coordinate) const {
    return floor_within((coordinate - origin[axis]) / cell_size, limits.min[axis],
                        limits.max[axis]) >>
           shift;
  }

  /// The starts of the cells along a row, from cell (x, y, z).
  [[nodiscard]] const Slot* line(std::uint32_t x, std::uint32_t y, std::uint32_t z) const {
    return starts + std::uint32_t{base + x + y * row + z * layer};
  }
};

}  // namespace ninecell::detail
