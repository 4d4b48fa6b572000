#pragma once

#include <cstddef>
#include <type_traits>
#include <variant>

#include "base/stamp.h"
#include "ninecell/index.h"
#include "status.h"

namespace ninecell::c {

/// Turns C's shapes into those of one kind of index.
template <int D, class T>
struct Space {
  static constexpr ninecell_format kFormat = std::is_same_v<T, float>
                                                 ? (D == 2 ? NINECELL_FLOAT2 : NINECELL_FLOAT3)
                                                 : (D == 2 ? NINECELL_DOUBLE2 : NINECELL_DOUBLE3);

  static T from(double value) { return static_cast<T>(value); }

  static Point<D, T> from(const ninecell_vec& vec) {
    Point<D, T> point{from(vec.x), from(vec.y)};
    if constexpr (D == 3) point.z = from(vec.z);
    return point;
  }

  static Box<D, T> from(const ninecell_box& box) { return {from(box.min), from(box.max)}; }

  static Sphere<D, T> from(const ninecell_sphere& sphere) {
    return {from(sphere.center), from(sphere.radius)};
  }

  static Cone<D, T> from(const ninecell_cone& cone) {
    return {from(cone.apex), from(cone.direction), from(cone.half_angle_degrees), from(cone.range)};
  }

  static Frustum<D, T> from(const ninecell_frustum& given) {
    Frustum<D, T> frustum;
    for (std::size_t i = 0; i < frustum.planes.size(); ++i) {
      frustum.planes[i] = {from(given.planes[i].normal), from(given.planes[i].offset)};
    }
    return frustum;
  }

  static Capsule<D, T> from(const ninecell_capsule& capsule) {
    return {from(capsule.a), from(capsule.b), from(capsule.radius)};
  }

  static OrientedBox<D, T> from(const ninecell_oriented_box& given) {
    OrientedBox<D, T> box{from(given.center), from(given.half_extents)};
    if constexpr (D == 2) {
      box.rotation = from(given.degrees);
    } else {
      const auto& [x, y, z, w] = given.rotation;
      box.rotation = {from(x), from(y), from(z), from(w)};
    }
    return box;
  }

  static Ring<D, T> from(const ninecell_ring& ring) {
    return {from(ring.center), from(ring.inner), from(ring.outer)};
  }

  static Item<D, T> from(const ninecell_item& item) { return {item.id, from(item.box), item.mask}; }

  static Item<D, T> from(const ninecell_round_item& item) {
    return {item.id, from(item.box), item.mask, from(item.radius)};
  }

  static Sweep<D, T> from(const ninecell_sweep& given) {
    Sweep<D, T> sweep(from(given.start), from(given.direction), from(given.max_t));
    sweep.radius = from(given.radius);
    return sweep;
  }

  static Status check(const ninecell_points& points) {
    if (points.format != kFormat) return kOtherFormat;
    return points.data == nullptr && points.count > 0 ? kNull : Status();
  }

  static Strided<Point<D, T>> from(const ninecell_points& points) {
    constexpr std::ptrdiff_t kPacked = sizeof(Point<D, T>);
    return {points.data, points.count, points.stride == 0 ? kPacked : points.stride};
  }
};

/// Calls `function` with the `Space` that a format names.
template <class Function>
Status with_format(ninecell_format format, const Function& function) {
#define NINECELL_STAMP(D, T) \
  if (format == Space<D, T>::kFormat) return function(Space<D, T>{});
  NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP
  return format >= NINECELL_FLOAT2 && format <= NINECELL_DOUBLE3 ? kOmittedFormat : kUnknownFormat;
}

template <class Comma, class... Alternatives>
using VariantAfter = std::variant<Alternatives...>;

#define NINECELL_STAMP(D, T) , Of<D, T>
/// One `Of<D, T>`, in any space that the core is compiled for.
template <template <int, class> class Of>
using InAnySpace = VariantAfter<void NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)>;
#undef NINECELL_STAMP

template <int D, class T>
ninecell_vec to_c(const Point<D, T>& point) {
  return {point[0], point[1], D == 3 ? point[2] : 0};
}

template <int D, class T>
ninecell_box to_c(const Box<D, T>& box) {
  return {to_c(box.min), to_c(box.max)};
}

inline ninecell_hit to_hit(const auto& match) {
  const auto [id, distance] = match;
  return {id, distance};
}

}  // namespace ninecell::c
