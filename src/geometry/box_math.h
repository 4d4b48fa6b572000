#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "base/hints.h"
#include "ninecell/geometry.h"

namespace ninecell::detail {

template <int D, class T>
constexpr Point<D, T> splat(T value) {
  Point<D, T> point;
  for (int axis = 0; axis < D; ++axis) point[axis] = value;
  return point;
}

template <int D, class T>
constexpr Box<D, T> everywhere() {
  return {splat<D>(-kInfinity<T>), splat<D>(kInfinity<T>)};
}

/// Where items may be.
template <int D, class T>
constexpr Box<D, T> all_valid_space() {
  return {splat<D>(-kMaxCoordinate<T>), splat<D>(kMaxCoordinate<T>)};
}

/// The box that touches no finite box, and that `enclose` starts from.
template <int D, class T>
constexpr Box<D, T> nowhere() {
  return {splat<D>(kInfinity<T>), splat<D>(-kInfinity<T>)};
}

template <int D, class T>
NINECELL_INLINE void enclose(Box<D, T>& bounds, const Box<D, T>& box) {
  for (int axis = 0; axis < D; ++axis) {
    bounds.min[axis] = std::min(bounds.min[axis], box.min[axis]);
    bounds.max[axis] = std::max(bounds.max[axis], box.max[axis]);
  }
}

/// Turned inside out on some axis if the two do not touch.
template <int D, class T>
NINECELL_INLINE Box<D, T> intersection(Box<D, T> a, const Box<D, T>& b) {
  for (int axis = 0; axis < D; ++axis) {
    a.min[axis] = std::max(a.min[axis], b.min[axis]);
    a.max[axis] = std::min(a.max[axis], b.max[axis]);
  }
  return a;
}

template <int D, class T>
NINECELL_INLINE bool overlaps(const Box<D, T>& a, const Box<D, T>& b) {
  bool all = true;
  for (int axis = 0; axis < D; ++axis) {
    all &= a.min[axis] <= b.max[axis];
    all &= b.min[axis] <= a.max[axis];
  }
  return all;
}

template <int D, class T>
NINECELL_INLINE bool contains(const Box<D, T>& outer, const Box<D, T>& inner) {
  bool all = true;
  for (int axis = 0; axis < D; ++axis) {
    all &= outer.min[axis] <= inner.min[axis];
    all &= inner.max[axis] <= outer.max[axis];
  }
  return all;
}

/// False if a coordinate is NaN.
template <int D, class T>
NINECELL_INLINE bool contains(const Box<D, T>& box, const Point<D, T>& point) {
  for (int axis = 0; axis < D; ++axis) {
    if (!(box.min[axis] <= point[axis] && point[axis] <= box.max[axis])) return false;
  }
  return true;
}

template <int D, class T>
inline Box<D, T> box_at(const Point<D, T>& point) {
  return {point, point};
}

template <int D, class T>
inline bool is_point(const Box<D, T>& box) {
  return box.min == box.max;
}

/// Never outside the box, and exact for a point.
template <class T>
inline T midpoint(T low, T high) {
  return (low + high) / 2;
}

template <int D, class T>
inline Point<D, T> center(const Box<D, T>& box) {
  Point<D, T> middle;
  for (int axis = 0; axis < D; ++axis) middle[axis] = midpoint(box.min[axis], box.max[axis]);
  return middle;
}

template <int D, class T>
inline T longest_side(const Box<D, T>& box) {
  T longest = 0;
  for (int axis = 0; axis < D; ++axis) longest = std::max(longest, box.max[axis] - box.min[axis]);
  return longest;
}

template <int D, class T>
inline T shortest_side(const Box<D, T>& box) {
  T shortest = kInfinity<T>;
  for (int axis = 0; axis < D; ++axis) shortest = std::min(shortest, box.max[axis] - box.min[axis]);
  return shortest;
}

/// Whether a box is many times as long as it is wide.
template <int D, class T>
inline bool is_thin(const Box<D, T>& box) {
  return longest_side(box) >= 16 * shortest_side(box);
}

/// The point of `box` that is nearest to `point`.
template <int D, class T>
inline Point<D, T> clamp(Point<D, T> point, const Box<D, T>& box) {
  for (int axis = 0; axis < D; ++axis) {
    point[axis] = std::min(std::max(point[axis], box.min[axis]), box.max[axis]);
  }
  return point;
}

/// How far an interval extends from its `midpoint`, rounded up.
template <class T>
inline T half_width(T min, T max) {
  const T middle = midpoint(min, max);
  const T half = std::max(middle - min, max - middle);
  return half + half * (2 * std::numeric_limits<T>::epsilon());
}

/// Rounding is monotonic, so the result holds every representable point that the true box does.
template <int D, class T>
NINECELL_INLINE Box<D, T> inflate(Box<D, T> box, const Point<D, T>& by) {
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] -= by[axis];
    box.max[axis] += by[axis];
  }
  return box;
}

template <int D, class T>
NINECELL_INLINE Box<D, T> inflate(const Box<D, T>& box, T by) {
  return inflate(box, splat<D>(by));
}

template <int D, class T>
inline Point<D, T> shifted(Point<D, T> point, const Point<D, T>& by) {
  for (int axis = 0; axis < D; ++axis) point[axis] += by[axis];
  return point;
}

template <int D, class T>
inline Box<D, T> shifted(const Box<D, T>& box, const Point<D, T>& by) {
  return {shifted(box.min, by), shifted(box.max, by)};
}

template <int D, class T>
inline T dot(const Point<D, T>& a, const Point<D, T>& b) {
  T sum = a.x * b.x;
  for (int axis = 1; axis < D; ++axis) sum += a[axis] * b[axis];
  return sum;
}

/// From `origin` to `point`, in another scalar if that is asked for.
template <class Real = void, int D, class T>
inline auto offset_of(const Point<D, T>& point, const Point<D, T>& origin) {
  using Result = std::conditional_t<std::is_void_v<Real>, T, Real>;
  Point<D, Result> offset;
  for (int axis = 0; axis < D; ++axis) offset[axis] = Result{point[axis]} - origin[axis];
  return offset;
}

/// The square of the length of the cross product.
template <int D, class T>
inline T squared_cross(const Point<D, T>& a, const Point<D, T>& b) {
  T sum = 0;
  for (int axis = 0; axis < (D == 2 ? 1 : 3); ++axis) {
    const T cross = a[axis] * b[(axis + 1) % D] - a[(axis + 1) % D] * b[axis];
    sum += cross * cross;
  }
  return sum;
}

/// The floor of `value`, kept between two whole numbers that fit the result.
template <class T>
NINECELL_INLINE std::int32_t floor_within(T value, T low, T high) {
  // Clamp before the cast: a float beyond the integer's range is undefined behaviour.
  value = std::min(std::max(value, low), high);
  const auto truncated = static_cast<std::int32_t>(value);
  if constexpr (sizeof(T) == sizeof(truncated)) {
    return truncated - (static_cast<T>(truncated) > value ? 1 : 0);
  } else {  // the same at one width, so that a loop of these compiles to vector code
    const auto whole = static_cast<T>(truncated);
    return static_cast<std::int32_t>(whole - (whole > value ? T{1} : T{0}));
  }
}

/// More than the rounding error of a few operations on numbers of this size. Only pruning uses
/// it, to err outward; no exact test does.
template <class T>
inline T slack(T magnitude) {
  return magnitude * (8 * std::numeric_limits<T>::epsilon()) + std::numeric_limits<T>::min();
}

}  // namespace ninecell::detail
