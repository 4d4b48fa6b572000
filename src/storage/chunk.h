#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/hints.h"
#include "base/tasks.h"
#include "ninecell/item.h"

namespace ninecell::detail {

inline constexpr std::size_t kChunkRows = 32;

/// Some rows of bulk input, turned into one array for each axis so that loops over them compile to
/// vector code. A short chunk is filled up with repeats of its first row.
template <int D, class T>
struct Chunk {
  using Lanes = std::array<T, kChunkRows>;

  std::size_t first;
  std::size_t count;
  std::array<Lanes, D> min;
  std::array<Lanes, D> max;  ///< Not set for points.
};

/// `kStride` is how many points apart the rows are, or 0 if that is not known when compiling.
template <std::size_t kStride, int D, class T>
NINECELL_INLINE void transpose(const Strided<Point<D, T>>& points, std::size_t first,
                               std::size_t count, std::array<std::array<T, kChunkRows>, D>& axes) {
  const auto* start = static_cast<const char*>(points.address(first));
  for (std::size_t i = 0; i < kChunkRows; ++i) {
    const auto row = static_cast<std::ptrdiff_t>(i < count ? i : 0);
    const char* point =
        start + (kStride > 0 ? static_cast<std::ptrdiff_t>(i * kStride * sizeof(Point<D, T>))
                             : row * points.stride());
    for (int axis = 0; axis < D; ++axis)
      std::memcpy(&axes[axis][i], point + axis * sizeof(T), sizeof(T));
  }
}

template <bool kBoxes, int D, class T, class Take>
NINECELL_INLINE void for_each_chunk(const Shapes<D, T>& shapes, Share rows, const Take& take) {
  constexpr std::size_t kUsualStride = kBoxes ? 2 : 1;
  Chunk<D, T> chunk;
  const auto load = [&](const Strided<Point<D, T>>& points, auto& axes) {
    if (chunk.count == kChunkRows && points.stride() == kUsualStride * sizeof(Point<D, T>)) {
      transpose<kUsualStride, D, T>(points, chunk.first, chunk.count, axes);
    } else {
      transpose<0, D, T>(points, chunk.first, chunk.count, axes);
    }
  };
  for (chunk.first = rows.begin; chunk.first < rows.end; chunk.first += kChunkRows) {
    chunk.count = std::min(kChunkRows, rows.end - chunk.first);
    load(shapes.min(), chunk.min);
    if constexpr (kBoxes) load(shapes.max(), chunk.max);
    take(chunk);
  }
}

}  // namespace ninecell::detail
