#pragma once

#include "ninecell/shapes.h"
#include "shapes/segment.h"
#include "shapes/sweep.h"

namespace ninecell::detail {

/// A point is measured to the segment. A box that the segment misses is nearest to it at an end of
/// the segment, or at a corner or an edge of the box.
template <int D, class T>
struct CapsuleTest {
  Segment<D, T> segment;
  T radius;
  T limit;  ///< On the squared distance.
  SweepTest<D, T> spine;
  SweepTest<D, T> hull;  ///< Wider than the capsule by more than any rounding.

  explicit CapsuleTest(const Capsule<D, T>& capsule)
      : segment(capsule.a, capsule.b),
        radius(capsule.radius),
        limit(squared_limit(radius)),
        spine(along(0)),
        hull(along(margin_for(radius) + 4 * slack(radius + 2 * segment.end))) {}

  [[nodiscard]] Box<D, T> bounds() const { return hull.bounds({0, 1}); }
  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    const Stretch<T> part = hull.clip(items, {0, 1});
    return part.enter <= part.exit;
  }
  [[nodiscard]] NINECELL_NOINLINE bool touches(const Box<D, T>& item) const {
    if (is_point(item)) return segment.is_near(item.min, limit);
    if (squared_distance(item, box_at(segment.a)) <= limit ||
        squared_distance(item, box_at(segment.b)) <= limit || spine.hit(item) <= 1) {
      return true;
    }
    for (int sides = 0; sides < 1 << D; ++sides) {
      Point<D, T> corner;
      for (int axis = 0; axis < D; ++axis)
        corner[axis] = ((sides >> axis & 1) != 0 ? item.max : item.min)[axis];
      if (segment.is_near(corner, limit)) return true;
      for (int axis = 0; D == 3 && axis < D; ++axis) {
        if ((sides >> axis & 1) == 0 && passes_edge(corner, axis, item.max[axis])) return true;
      }
    }
    return false;
  }
  [[nodiscard]] bool touches(const Sphere<D, T>& item) const {
    return segment.is_near(item.center, squared_limit(radius + item.radius));
  }

 private:
  /// For the edge from `corner` along an axis to `end`. Seen end on, that is a point.
  [[nodiscard]] bool passes_edge(const Point<D, T>& corner, int axis, T end) const {
    Point<D, T> way = segment.way;
    Point<D, T> offset = offset_of(corner, segment.a);
    way[axis] = offset[axis] = 0;
    const T square = dot(way, way);
    const T along = dot(offset, way);
    const T rise = along * segment.way[axis];
    return along > 0 && along < dot(offset_of(segment.b, segment.a), way) &&
           squared_cross(offset, way) <= limit * square &&
           rise >= (corner[axis] - segment.a[axis]) * square &&
           rise <= (end - segment.a[axis]) * square;
  }

  [[nodiscard]] Sweep<D, T> along(T width) const {
    return {Sphere<D, T>{segment.a, width}, offset_of(segment.b, segment.a), 1};
  }
};

template <int D, class T>
Status check_query(const Capsule<D, T>& capsule) {
  if (Status status = check_point(capsule.a); !status) return status;
  if (Status status = check_point(capsule.b); !status) return status;
  return check_size(capsule.radius);
}

template <int D, class T>
CapsuleTest<D, T> test_for(const Capsule<D, T>& capsule, bool /*boxes*/) {
  return CapsuleTest<D, T>(capsule);
}

template <int D, class T>
Point<D, T> place_of(const Capsule<D, T>& capsule) {
  return capsule.a;
}

template <int D, class T>
Capsule<D, T> shifted(const Capsule<D, T>& capsule, const Point<D, T>& by) {
  return {shifted(capsule.a, by), shifted(capsule.b, by), capsule.radius};
}

}  // namespace ninecell::detail

#ifdef NINECELL_TARGET
#include "simd/lanes.h"
HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T>
HWY_INLINE Bits passes(const CapsuleTest<D, T>& test, const LaneBoxes<D, T, true>& items,
                       Bits live) {
  Vec<T> enter;
  return ask_each(test, items, live & may_hit(test.hull, items, {0, 1}, enter));
}

/// Bit for bit what `Segment::is_near` gives.
template <int D, class T>
HWY_INLINE Bits passes(const CapsuleTest<D, T>& test, const LaneBoxes<D, T, false>& points,
                       Bits live) {
  const Tag<T> lanes;
  const Segment<D, T>& segment = test.segment;
  Vec<T> from_a[D];
  Vec<T> along = hn::Zero(lanes);
  for (int axis = 0; axis < D; ++axis) {
    from_a[axis] = hn::Sub(points.min[axis], hn::Set(lanes, segment.a[axis]));
    along = hn::Add(along, hn::Mul(from_a[axis], hn::Set(lanes, segment.way[axis])));
  }
  Vec<T> across = hn::Zero(lanes);
  for (int axis = 0; axis < (D == 2 ? 1 : 3); ++axis) {
    const int next = (axis + 1) % D;
    const Vec<T> cross = hn::Sub(hn::Mul(from_a[axis], hn::Set(lanes, segment.way[next])),
                                 hn::Mul(from_a[next], hn::Set(lanes, segment.way[axis])));
    across = hn::Add(across, hn::Mul(cross, cross));
  }
  const Vec<T> to_ends =
      hn::Min(squared_distances(points, LaneBoxes<D, T, false>::repeat(box_at(segment.a))),
              squared_distances(points, LaneBoxes<D, T, false>::repeat(box_at(segment.b))));
  const auto between =
      hn::And(hn::Gt(along, hn::Zero(lanes)), hn::Lt(along, hn::Set(lanes, segment.end)));
  const auto beside = hn::Le(across, hn::Set(lanes, test.limit * segment.way_square));
  return live & bits_of(lanes, hn::Or(hn::Le(to_ends, hn::Set(lanes, test.limit)),
                                      hn::And(between, beside)));
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
