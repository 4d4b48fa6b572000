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
  [[nodiscard]] double count() const {
    return static_cast<double>(width(0) * width(1)) * static_cast<double>(width(2));
  }
  [[nodiscard]] bool empty() const { return min[0] > max[0] || min[1] > max[1] || min[2] > max[2]; }
  [[nodiscard]] bool holds(const CellAt& cell) const { return touches({cell, cell}); }
  [[nodiscard]] NINECELL_INLINE CellRange within(CellRange other) const {
    for (int axis = 0; axis < 3; ++axis) {
      other.min[axis] = std::max(min[axis], other.min[axis]);
      other.max[axis] = std::min(max[axis], other.max[axis]);
    }
    return other;
  }
  [[nodiscard]] bool touches(const CellRange& other) const {
    bool all = true;
    for (int axis = 0; axis < 3; ++axis)
      all &= min[axis] <= other.max[axis] && other.min[axis] <= max[axis];
    return all;
  }
};

inline constexpr CellRange kNoCells{{1, 1, 1}, {0, 0, 0}};

/// Calls `visit` with blocks that make up `range` less `hole`, until it returns false.
template <class Visit>
bool for_each_part(CellRange range, CellRange hole, const Visit& visit) {
  hole = range.within(hole);
  if (hole.empty()) return visit(range);
  for (int axis = 2; axis >= 0; --axis) {
    CellRange before = range;
    CellRange after = range;
    before.max[axis] = hole.min[axis] - 1;
    after.min[axis] = hole.max[axis] + 1;
    if ((!before.empty() && !visit(before)) || (!after.empty() && !visit(after))) return false;
    range.min[axis] = hole.min[axis];
    range.max[axis] = hole.max[axis];
  }
  return true;
}

/// Each level of a grid has cells four times as wide as the one before, for larger boxes.
inline constexpr int kLevelShift = 2;
inline constexpr int kMaxLevels = 16;
inline constexpr std::int32_t kMaxCellAt = 1 << 30;

NINECELL_INLINE CellAt at_level(CellAt cell, int level) {
  for (std::int32_t& coordinate : cell) coordinate >>= kLevelShift * level;
  return cell;
}

NINECELL_INLINE CellRange at_level(const CellRange& range, int level) {
  return {at_level(range.min, level), at_level(range.max, level)};
}

/// Cuts space into half-open cells. The outermost cells reach to infinity, so every position has
/// a cell, and a greater coordinate never has a lesser one: that is all that queries rely on.
template <int D, class T>
struct Layout {
  Point<D, T> origin;
  T cell_size = 0;   ///< 0 until the first plan.
  Box<D, T> limits;  ///< The first and last cell on each axis.
  int top_level = 0;

  static Layout covering(const Box<D, T>& bounds, T cell_size) {
    Layout layout{bounds.min, cell_size, {}, 0};
    for (int axis = 0; axis < D; ++axis) {
      const T last = std::floor((bounds.max[axis] - bounds.min[axis]) / cell_size);
      layout.limits.max[axis] = std::min(last, static_cast<T>(kMaxCellAt));
    }
    for (T cells = longest_side(layout.limits); cells >= 1 && layout.top_level < kMaxLevels - 1;
         cells /= 1 << kLevelShift) {
      ++layout.top_level;
    }
    return layout;
  }

  /// Cells start at multiples of their size. The origin moves only for data too far from zero.
  static Layout unbounded(const Point<D, T>& near, T cell_size) {
    constexpr auto kLimit = static_cast<T>(kMaxCellAt - 128);
    Layout layout{{}, cell_size, {splat<D>(-kLimit), splat<D>(kLimit)}, kMaxLevels - 1};
    for (int axis = 0; axis < D; ++axis) {
      if (std::abs(near[axis]) > cell_size * (kLimit / 4))
        layout.origin[axis] = near[axis] - std::fmod(near[axis], cell_size);
    }
    return layout;
  }

  [[nodiscard]] NINECELL_INLINE std::int32_t cell_along(int axis, T coordinate) const {
    return floor_within((coordinate - origin[axis]) / cell_size, limits.min[axis],
                        limits.max[axis]);
  }

  [[nodiscard]] NINECELL_INLINE CellAt cell_of(const Point<D, T>& point) const {
    CellAt cell{};
    for (int axis = 0; axis < D; ++axis) cell[axis] = cell_along(axis, point[axis]);
    return cell;
  }

  [[nodiscard]] NINECELL_INLINE CellRange range_of(const Box<D, T>& box) const {
    return {cell_of(box.min), cell_of(box.max)};
  }
  [[nodiscard]] CellRange all_cells() const {
    CellRange all;
    for (int axis = 0; axis < D; ++axis) {
      all.min[axis] = static_cast<std::int32_t>(limits.min[axis]);
      all.max[axis] = static_cast<std::int32_t>(limits.max[axis]);
    }
    return all;
  }

  /// The block of `rings` rings around the cell at `at`.
  [[nodiscard]] CellRange rings_around(const Point<D, T>& at, std::int64_t rings) const {
    CellRange range = all_cells();
    for (int axis = 0; axis < D; ++axis) {
      const std::int64_t home = cell_along(axis, at[axis]);
      range.min[axis] =
          static_cast<std::int32_t>(std::max<std::int64_t>(range.min[axis], home - rings));
      range.max[axis] =
          static_cast<std::int32_t>(std::min<std::int64_t>(range.max[axis], home + rings));
    }
    return range;
  }

  [[nodiscard]] T cell_size_at(int level) const {
    return cell_size * static_cast<T>(1 << (kLevelShift * level));
  }

  /// The first level whose cells are at least `side` wide. The top level takes all the rest.
  [[nodiscard]] int level_for(T side) const {
    int level = 0;
    for (T width = cell_size; side > width && level < top_level; width *= 1 << kLevelShift) ++level;
    return level;
  }

  /// The space that some cells stand for.
  [[nodiscard]] Box<D, T> box_of(const CellRange& range, int level) const {
    Box<D, T> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = origin[axis] + static_cast<T>(range.min[axis]) * cell_size_at(level);
      box.max[axis] = origin[axis] + static_cast<T>(range.max[axis] + 1) * cell_size_at(level);
    }
    return box;
  }

  /// Holds every position that falls in those cells, despite rounding and clamping.
  [[nodiscard]] Box<D, T> hull_of(const CellRange& range, int level) const {
    const CellRange all = at_level(all_cells(), level);
    Box<D, T> box = box_of(range, level);
    for (int axis = 0; axis < D; ++axis) {
      const T error = slack(std::abs(box.min[axis]) + std::abs(box.max[axis]) +
                            std::abs(origin[axis]) + cell_size);
      box.min[axis] = range.min[axis] <= all.min[axis] ? -kInfinity<T> : box.min[axis] - error;
      box.max[axis] = range.max[axis] >= all.max[axis] ? kInfinity<T> : box.max[axis] + error;
    }
    return box;
  }
};

}  // namespace ninecell::detail
