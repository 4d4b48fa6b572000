#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <numbers>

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
  float crowd;  ///< Items in a cell, around a typical item.

  // Cell (x, y, z) starts at starts[base + x + y * row + z * layer]. The sum may wrap.
  const Slot* starts;
  std::uint32_t base;
  std::uint32_t row;
  std::uint32_t layer;

  /// Every `kLandmarkCells`th of the starts, which are few enough to stay in the cache. Null if the
  /// items fit there anyway.
  const Slot* landmarks;
  static constexpr std::uint32_t kLandmarkCells = 64;

  [[nodiscard]] NINECELL_INLINE std::int32_t cell_along(int axis, T coordinate) const {
    return floor_within((coordinate - origin[axis]) / cell_size, limits.min[axis],
                        limits.max[axis]) >>
           shift;
  }

  /// The starts of the cells along a row, from cell (x, y, z).
  [[nodiscard]] const Slot* line(std::uint32_t x, std::uint32_t y, std::uint32_t z) const {
    return starts + std::uint32_t{base + x + y * row + z * layer};
  }

  /// Asks for the items that probably follow `cell`, so that they arrive while its start does.
  NINECELL_INLINE void foresee(const Slot* cell, const Columns<D, T>& columns) const {
    const auto key = static_cast<std::size_t>(cell - starts);
    const Slot* around = landmarks + key / kLandmarkCells;
    const std::size_t slot =
        around[0] + (around[1] - around[0]) * (key % kLandmarkCells) / kLandmarkCells;
    columns.prefetch_shapes(slot - std::min<std::size_t>(slot, 4));
    columns.prefetch_shapes(slot + 11);
  }
};

/// The radius, in cells, that holds k items in all but a few cases in a hundred, if they fall at
/// random with `crowd` in each cell.
template <int D>
inline float cells_holding(std::size_t k, float crowd) {
  const auto items = static_cast<float>(static_cast<std::int64_t>(k));
  const float volume = (items + 2 * std::sqrt(items) + 0.5F) / (std::numbers::pi_v<float> * crowd);
  if constexpr (D == 2) return std::sqrt(volume);
  // Thirding the exponent gives a cube root to within a few percent.
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(volume * 0.75F) / 3 + 0x2A510554U);
}

}  // namespace ninecell::detail
