#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>

#include "storage/cell_window.h"

namespace ninecell::detail {

/// Cuts space into tiles, numbered row by row. Queries are sorted by tile, so that each finds what
/// it needs still in the cache.
template <int D, class T>
struct Tiling {
  Point<D, T> low;
  Point<D, T> scale;
  std::array<std::uint32_t, D> tiles;

  /// Square tiles over where the queries are, with a few in each.
  template <class Place>
  static Tiling over_queries(std::size_t count, const Place& place) {
    // The bounds of a sample, less its extremes, so that one outlier does not spoil the order.
    constexpr std::size_t kSamples = 128;
    Tiling tiling;
    tiling.tiles.fill(1U << std::min(static_cast<int>(std::bit_width(count / 8)), 21) / D);
    for (int axis = 0; axis < D; ++axis) {
      // The extremes, then the runners-up.
      std::array<T, 2> least{kInfinity<T>, kInfinity<T>};
      std::array<T, 2> greatest{-kInfinity<T>, -kInfinity<T>};
      for (std::uint64_t i = 0; i < kSamples; ++i) {
        T value = place(static_cast<std::size_t>((2 * i + 1) * count / (2 * kSamples)))[axis];
        value = std::abs(value) <= kMaxCoordinate<T> ? value : 0;
        least = {std::min(least[0], value), std::clamp(value, least[0], least[1])};
        greatest = {std::max(greatest[0], value), std::clamp(value, greatest[1], greatest[0])};
      }
      tiling.low[axis] = least[1];
      tiling.scale[axis] = static_cast<T>(tiling.tiles[axis]) /
                           std::max(greatest[1] - least[1], 1 / kMaxCoordinate<T>);
    }
    return tiling;
  }

  /// Stretches of the window's own rows, so that the queries sweep through its memory in order.
  /// Nothing if they are too few for that.
  static std::optional<Tiling> along_rows(std::size_t count, const CellWindow<D, T>& window) {
    Tiling tiling;
    T spare = static_cast<T>(std::min<std::size_t>(count, 1 << 21));
    for (int axis = D - 1; axis >= 0; --axis) {
      const T cells = window.last_cell[axis] + 1;
      const T tiles = axis > 0 ? cells : std::min(cells, std::floor(spare));
      if (tiles < 1 || tiles > spare) return std::nullopt;
      spare /= tiles;
      tiling.tiles[axis] = static_cast<std::uint32_t>(tiles);
      tiling.low[axis] = window.lattice.origin[axis];
      tiling.scale[axis] = tiles / cells / window.lattice.cell_size[axis];
    }
    return tiling;
  }

  [[nodiscard]] std::size_t count() const {
    return std::accumulate(tiles.begin(), tiles.end(), std::size_t{1}, std::multiplies());
  }

  /// `at` may be anything, even NaN.
  [[nodiscard]] std::uint32_t tile_at(const Point<D, T>& at) const {
    std::uint32_t tile = 0;
    for (int axis = D - 1; axis >= 0; --axis) {
      const T last = static_cast<T>(static_cast<std::int32_t>(tiles[axis] - 1));
      const T along = std::min(std::max(T{0}, (at[axis] - low[axis]) * scale[axis]), last);
      tile = tile * tiles[axis] + static_cast<std::uint32_t>(static_cast<std::int32_t>(along));
    }
    return tile;
  }
};

}  // namespace ninecell::detail
