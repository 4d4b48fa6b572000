#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/hints.h"
#include "geometry/box_math.h"

namespace ninecell::detail {

/// The integer coordinates of a cell. In 2D the last is 0.
using CellAt = std::array<std::int32_t, 3>;

/// A block of cells, with both ends included.
struct CellRange {
  CellAt min{};
  CellAt max{};

  [[nodiscard]] std::int64_t width(int axis) const {
    return std::int64_t{max[axis]} - min[axis] + 1;
  }
  /// As a double, since it can pass 2^64.
  [[nodiscard]] double rows() const { return static_cast<double>(width(1) * width(2)); }
  [[nodiscard]] double count() const { return static_cast<double>(width(0)) * rows(); }
  [[nodiscard]] bool empty() const { return min[0] > max[0] || min[1] > max[1] || min[2] > max[2]; }
  [[nodiscard]] bool holds(const CellAt& cell) const { return !within({cell, cell}).empty(); }
  [[nodiscard]] NINECELL_INLINE CellRange within(CellRange other) const {
    for (int axis = 0; axis < 3; ++axis) {
      other.min[axis] = std::max(min[axis], other.min[axis]);
      other.max[axis] = std::min(max[axis], other.max[axis]);
    }
    return other;
  }
};

/// Cuts space into half-open cells. A greater coordinate never has a lesser cell: that is all that
/// queries rely on.
template <int D, class T>
struct Lattice {
  /// What lies beyond this cell, or its negative, counts as in it.
  static constexpr std::int32_t kLastCell = (1 << 30) - 128;

  Point<D, T> origin;
  Point<D, T> cell_size = splat<D>(T{1});

  /// In cells from the origin.
  [[nodiscard]] NINECELL_INLINE T along(int axis, T coordinate) const {
    return (coordinate - origin[axis]) / cell_size[axis];
  }

  [[nodiscard]] NINECELL_INLINE std::int32_t cell_along(int axis, T coordinate) const {
    return floor_within(along(axis, coordinate), T{-kLastCell}, T{kLastCell});
  }

  [[nodiscard]] NINECELL_INLINE CellAt cell_of(const Point<D, T>& point) const {
    CellAt cell{};
    for (int axis = 0; axis < D; ++axis) cell[axis] = cell_along(axis, point[axis]);
    return cell;
  }

  [[nodiscard]] NINECELL_INLINE CellRange range_of(const Box<D, T>& box) const {
    return {cell_of(box.min), cell_of(box.max)};
  }

  /// Whether the cell has a size, as the outermost have not.
  static bool is_finite(const CellAt& cell) {
    return std::ranges::all_of(cell, [](std::int32_t i) { return std::abs(i) < kLastCell; });
  }

  /// The block of `rings` rings around the cell at `at`.
  [[nodiscard]] CellRange rings_around(const Point<D, T>& at, std::int64_t rings) const {
    CellRange range = range_of(box_at(at));
    for (int axis = 0; axis < D; ++axis) {
      range.min[axis] -= std::min(rings, std::int64_t{kLastCell} + range.min[axis]);
      range.max[axis] += std::min(rings, std::int64_t{kLastCell} - range.max[axis]);
    }
    return range;
  }

  /// The space that some cells stand for.
  [[nodiscard]] Box<D, T> box_of(const CellRange& range) const {
    Box<D, T> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = origin[axis] + static_cast<T>(range.min[axis]) * cell_size[axis];
      box.max[axis] = origin[axis] + static_cast<T>(range.max[axis] + 1) * cell_size[axis];
    }
    return box;
  }

  /// Holds every position that falls in those cells, with room to spare, despite rounding.
  [[nodiscard]] Box<D, T> hull_of(const CellRange& range) const {
    Box<D, T> box = box_of(range);
    for (int axis = 0; axis < D; ++axis) {
      const T error = slack(std::abs(box.min[axis]) + std::abs(box.max[axis]) +
                            std::abs(origin[axis]) + cell_size[axis]);
      box.min[axis] = range.min[axis] <= -kLastCell ? -kInfinity<T> : box.min[axis] - error;
      box.max[axis] = range.max[axis] >= kLastCell ? kInfinity<T> : box.max[axis] + error;
    }
    return box;
  }
};

/// How many cells it takes to cover `bounds`, if each row is rounded up to a multiple.
template <int D, class T>
double count_cells(const Box<D, T>& bounds, T cell_size, int row_multiple) {
  double cells = 1;
  for (int axis = 0; axis < D; ++axis) {
    const double along = std::floor(double{bounds.max[axis] - bounds.min[axis]} / cell_size) + 1;
    cells *= axis == 0 ? std::ceil(along / row_multiple) * row_multiple : along;
  }
  return cells;
}

}  // namespace ninecell::detail
