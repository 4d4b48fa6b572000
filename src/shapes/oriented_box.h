#pragma once

#include <array>
#include <cmath>

#include "geometry/angles.h"
#include "ninecell/shapes.h"
#include "shapes/box.h"

namespace ninecell::detail {

/// Where a rotation takes x and y.
template <class T>
std::array<Point<2, T>, 2> axes_of(T degrees) {
  const auto sine = static_cast<T>(sine_of(degrees));
  const auto cosine = static_cast<T>(cosine_of(degrees));
  return {{{cosine, sine}, {-sine, cosine}}};
}

template <class T>
std::array<Point<3, T>, 3> axes_of(const Quaternion<T>& turn) {
  const double most =
      std::max({std::abs(turn.x), std::abs(turn.y), std::abs(turn.z), std::abs(turn.w)});
  const Point3d v{turn.x / most, turn.y / most, turn.z / most};
  const double w = turn.w / most;
  const double scale = 2 / (dot(v, v) + w * w);
  std::array<Point<3, T>, 3> axes;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    axes[i][i] = static_cast<T>(1 - scale * (v[j] * v[j] + v[k] * v[k]));
    axes[i][j] = static_cast<T>(scale * (v[i] * v[j] + w * v[k]));
    axes[i][k] = static_cast<T>(scale * (v[i] * v[k] - w * v[j]));
  }
  return axes;
}

/// A point is measured along the box's own axes. Another box misses it if some axis parts them.
template <int D, class T>
struct OrientedBoxTest {
  Point<D, T> center;
  Point<D, T> half_extents;
  std::array<Point<D, T>, D> axes;
  T error;  ///< More than the rounding of any test.
  Box<D, T> hull;

  explicit OrientedBoxTest(const OrientedBox<D, T>& box)
      : center(box.center),
        half_extents(box.half_extents),
        axes(axes_of(box.rotation)),
        error(4 * slack(dot(half_extents, splat<D>(T{1}))) + 2 * kUnderflowingGap<T>) {
    Point<D, T> reach = splat<D>(error);
    for (int own = 0; own < D; ++own) {
      for (int axis = 0; axis < D; ++axis)
        reach[axis] += std::abs(axes[own][axis]) * half_extents[own];
    }
    hull = inflate(box_at(center), reach);
  }

  [[nodiscard]] Box<D, T> bounds() const { return hull; }
  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    return overlaps(hull, items) && !is_parted_by_faces(seen_from_center(items), error);
  }

  [[nodiscard]] NINECELL_NOINLINE bool touches(const Box<D, T>& item) const {
    if (is_point(item)) return gaps_to(item.min) == Point<D, T>{};
    const Box<D, double> box = seen_from_center(item);
    if (is_parted_by_faces(box, 0)) return false;
    for (int axis = 0; axis < D; ++axis) {
      Point<D, double> way;
      way[axis] = 1;
      if (is_parted_along(way, box, 0)) return false;
      for (int own = 0; D == 3 && own < D; ++own) {  // across an edge of each
        way = {};
        way[(axis + 1) % D] = axes[own][(axis + 2) % D];
        way[(axis + 2) % D] = -axes[own][(axis + 1) % D];
        if (is_parted_along(way, box, 0)) return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool touches(const Sphere<D, T>& item) const {
    const Point<D, T> gaps = gaps_to(item.center);
    return std::sqrt(dot(gaps, gaps)) <= item.radius;
  }

 private:
  [[nodiscard]] Point<D, T> gaps_to(const Point<D, T>& point) const {
    const Point<D, T> offset = offset_of(point, center);
    Point<D, T> gaps;
    for (int own = 0; own < D; ++own)
      gaps[own] = std::max(std::abs(dot(offset, axes[own])) - half_extents[own], T{0});
    return gaps;
  }

  /// Cut to the hull, so that rounding depends on this box alone.
  [[nodiscard]] Box<D, double> seen_from_center(const Box<D, T>& box) const {
    const Box<D, T> part = intersection(box, hull);
    return {offset_of<double>(part.min, center), offset_of<double>(part.max, center)};
  }

  [[nodiscard]] bool is_parted_by_faces(const Box<D, double>& box, double gap) const {
    return std::ranges::any_of(axes, [&](const Point<D, T>& axis) {
      return is_parted_along(offset_of<double>(axis, {}), box, gap);
    });
  }

  [[nodiscard]] bool is_parted_along(const Point<D, double>& way, const Box<D, double>& box,
                                     double gap) const {
    double reach = gap;
    double low = 0;
    double high = 0;
    for (int i = 0; i < D; ++i) {
      reach += std::abs(dot(way, offset_of<double>(axes[i], {}))) * half_extents[i];
      low += std::min(way[i] * box.min[i], way[i] * box.max[i]);
      high += std::max(way[i] * box.min[i], way[i] * box.max[i]);
    }
    return low > reach || high < -reach;
  }
};

template <int D, class T>
Status check_query(const OrientedBox<D, T>& box) {
  if (Status status = check_point(box.center); !status) return status;
  for (int axis = 0; axis < D; ++axis) {
    if (Status status = check_size(box.half_extents[axis]); !status) return status;
  }
  if constexpr (D == 2) {
    return std::isfinite(box.rotation) ? Status() : invalid("an angle is NaN or infinite");
  } else {
    const auto [x, y, z, w] = box.rotation;
    const T size = std::abs(x) + std::abs(y) + std::abs(z) + std::abs(w);
    return size > 0 && std::isfinite(size) ? Status()
                                           : invalid("a quaternion is zero, NaN or infinite");
  }
}

template <int D, class T>
OrientedBoxTest<D, T> test_for(const OrientedBox<D, T>& box, bool /*boxes*/) {
  return OrientedBoxTest<D, T>(box);
}

template <int D, class T>
Point<D, T> place_of(const OrientedBox<D, T>& box) {
  return box.center;
}

template <int D, class T>
OrientedBox<D, T> shifted(const OrientedBox<D, T>& box, const Point<D, T>& by) {
  return {shifted(box.center, by), box.half_extents, box.rotation};
}

}  // namespace ninecell::detail

#ifdef NINECELL_TARGET
#include "simd/lanes.h"
HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T, bool kBoxes>
HWY_INLINE Bits passes(const OrientedBoxTest<D, T>& test, const LaneBoxes<D, T, kBoxes>& items,
                       Bits live) {
  if constexpr (kBoxes)
    return ask_each(test, items, live & passes(BoxTest<D, T>{test.hull}, items));
  const Tag<T> lanes;
  for (int own = 0; own < D; ++own) {
    Vec<T> along = hn::Zero(lanes);
    for (int axis = 0; axis < D; ++axis) {
      const Vec<T> offset = hn::Sub(items.min[axis], hn::Set(lanes, test.center[axis]));
      along = hn::Add(along, hn::Mul(offset, hn::Set(lanes, test.axes[own][axis])));
    }
    live &= bits_of(lanes, hn::Le(hn::Abs(along), hn::Set(lanes, test.half_extents[own])));
  }
  return live;
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
