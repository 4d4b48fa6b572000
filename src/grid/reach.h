#pragma once

// How far boxes extend from the centres that place them, on each axis. A query is widened by that.

#include <algorithm>
#include <array>
#include <limits>

#include "geometry/box_math.h"
#include "storage/columns.h"

namespace ninecell::detail {

/// Rounded up.
template <class T>
inline T half_width(T min, T max) {
  const T middle = midpoint(min, max);
  const T half = std::max(middle - min, max - middle);
  return half + half * (2 * std::numeric_limits<T>::epsilon());
}

template <int D, class T>
inline void extend_reach(Point<D, T>& reach, const Box<D, T>& box) {
  for (int axis = 0; axis < D; ++axis)
    reach[axis] = std::max(reach[axis], half_width(box.min[axis], box.max[axis]));
}

template <int D, class T>
Point<D, T> reach_of(const Columns<D, T>& columns, Run run) {
  Point<D, T> reach;
  if (!columns.boxes) return reach;
  // Independent lanes, which the compiler can keep in vectors.
  constexpr std::size_t kLanes = 32;
  const std::size_t whole = run.begin + run.size() / kLanes * kLanes;
  for (int axis = 0; axis < D; ++axis) {
    std::array<T, kLanes> most{};
    for (std::size_t slot = run.begin; slot < whole; slot += kLanes) {
      for (std::size_t i = 0; i < kLanes; ++i) {
        most[i] = std::max(T{most[i]},
                           half_width(columns.min[axis][slot + i], columns.max[axis][slot + i]));
      }
    }
    reach[axis] = *std::max_element(most.begin(), most.end());
  }
  for (auto slot = static_cast<Slot>(whole); slot < run.end; ++slot)
    extend_reach(reach, columns.box(slot));
  return reach;
}

}  // namespace ninecell::detail
