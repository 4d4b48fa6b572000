#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "geometry/orientation.h"
#include "ninecell/shapes.h"
#include "shapes/box.h"
#include "shapes/segment.h"

namespace ninecell::detail {

template <class T>
std::size_t outline_count(const Polygon<T>& polygon) {
  return std::max<std::size_t>(polygon.ends.size(), 1);
}

template <class T>
std::span<const Point<2, T>> outline_at(const Polygon<T>& polygon, std::size_t number) {
  if (polygon.ends.empty()) return polygon.vertices;
  return polygon.vertices.first(polygon.ends[number])
      .subspan(number == 0 ? 0 : polygon.ends[number - 1]);
}

/// An item is in it if it meets an edge, or if a ray from it towards +x crosses an odd number.
template <class T>
struct PolygonTest {
  Polygon<T> polygon;
  Box<2, T> hull = nowhere<2, T>();

  explicit PolygonTest(const Polygon<T>& from) : polygon(from) {
    for (const Point<2, T>& vertex : polygon.vertices) enclose(hull, box_at(vertex));
  }

  [[nodiscard]] Box<2, T> bounds() const { return hull; }
  [[nodiscard]] bool may_touch(const Box<2, T>& items) const { return touches(items); }

  [[nodiscard]] NINECELL_NOINLINE bool touches(const Box<2, T>& item) const {
    const Box<2, T> box = intersection(item, hull);
    const auto crosses = [&](const Point<2, T>& a, const Point<2, T>& b) {
      // The corners that are furthest to the left and to the right of the edge.
      const Point<2, T> left{(b.y > a.y ? box.min : box.max).x, (b.x > a.x ? box.max : box.min).y};
      const Point<2, T> right{(b.y > a.y ? box.max : box.min).x, (b.x > a.x ? box.min : box.max).y};
      return orientation(a, b, left) >= 0 && orientation(a, b, right) <= 0;
    };
    return overlaps(box, box) && holds_or_meets(box.min, box, crosses);
  }

  [[nodiscard]] bool touches(const Sphere<2, T>& item) const {
    const T limit = squared_limit(item.radius);
    const auto is_near = [&](const Point<2, T>& a, const Point<2, T>& b) {
      return Segment(a, b).is_near(item.center, limit);
    };
    return holds_or_meets(item.center, hull_of(Item<2, T>::round(0, item)), is_near);
  }

 private:
  /// Whether it holds `at`, or `meets` is true of an edge that comes near `box`.
  template <class Meets>
  [[nodiscard]] bool holds_or_meets(const Point<2, T>& at, const Box<2, T>& box,
                                    const Meets& meets) const {
    bool is_inside = false;
    for (std::size_t number = 0; number < outline_count(polygon); ++number) {
      const std::span<const Point<2, T>> outline = outline_at(polygon, number);
      Point<2, T> a = outline.back();
      for (const Point<2, T>& b : outline) {
        Box<2, T> edge = box_at(a);
        enclose(edge, box_at(b));
        if (overlaps(edge, box) && meets(a, b)) return true;
        if ((a.y > at.y) != (b.y > at.y)) is_inside ^= (orientation(a, b, at) > 0) == (b.y > a.y);
        a = b;
      }
    }
    return is_inside;
  }
};

template <class T>
Status check_query(const Polygon<T>& polygon) {
  if (!polygon.ends.empty() &&
      (polygon.ends.back() != polygon.vertices.size() || !std::ranges::is_sorted(polygon.ends))) {
    return invalid("a polygon's ends do not ascend to its number of vertices");
  }
  for (std::size_t number = 0; number < outline_count(polygon); ++number) {
    if (outline_at(polygon, number).size() < 3)
      return invalid("a polygon has an outline of fewer than three vertices");
  }
  for (const Point<2, T>& vertex : polygon.vertices) {
    if (Status status = check_point(vertex); !status) return status;
  }
  return {};
}

template <class T>
PolygonTest<T> test_for(const Polygon<T>& polygon, bool /*boxes*/) {
  return PolygonTest<T>(polygon);
}

template <class T>
Point<2, T> place_of(const Polygon<T>& polygon) {
  return polygon.vertices.empty() ? Point<2, T>{} : polygon.vertices[0];
}

}  // namespace ninecell::detail

#ifdef NINECELL_TARGET
#include "simd/lanes.h"
HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// Points that are too near an edge for rounded arithmetic to tell are asked one by one.
template <class T, bool kBoxes>
HWY_INLINE Bits passes(const PolygonTest<T>& test, const LaneBoxes<2, T, kBoxes>& items,
                       Bits live) {
  live &= passes(BoxTest<2, T>{test.hull}, items);
  if (kBoxes || live == 0) return ask_each(test, items, live);
  const Tag<T> lanes;
  Bits inside = 0;
  Bits unsure = 0;
  for (std::size_t number = 0; number < outline_count(test.polygon); ++number) {
    const std::span<const Point<2, T>> outline = outline_at(test.polygon, number);
    const Point<2, T>* last = &outline.back();
    for (const Point<2, T>& next : outline) {
      const auto [a, b] = last->y <= next.y ? std::pair(*last, next) : std::pair(next, *last);
      last = &next;
      const Vec<T> rise = hn::Sub(items.min[1], hn::Set(lanes, a.y));
      const Bits level = live & bits_of(lanes, hn::And(hn::Ge(items.min[1], hn::Set(lanes, a.y)),
                                                       hn::Le(items.min[1], hn::Set(lanes, b.y))));
      if (level == 0) continue;
      const Vec<T> left = hn::Mul(hn::Set(lanes, b.x - a.x), rise);
      const Vec<T> right =
          hn::Mul(hn::Set(lanes, b.y - a.y), hn::Sub(items.min[0], hn::Set(lanes, a.x)));
      const Vec<T> error = hn::Add(
          hn::Mul(hn::Add(hn::Abs(left), hn::Abs(right)), hn::Set(lanes, kOrientationError<T>)),
          hn::Set(lanes, 4 * std::numeric_limits<T>::min()));
      unsure |= level & bits_of(lanes, hn::Le(hn::Abs(hn::Sub(left, right)), error));
      inside ^= level & bits_of(lanes, hn::And(hn::Gt(left, right),
                                               hn::Lt(items.min[1], hn::Set(lanes, b.y))));
    }
  }
  return (inside & ~unsure) | ask_each(test, items, unsure);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
