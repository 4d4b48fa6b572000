#pragma once

#include <numbers>

#include "shapes/scene.h"

namespace ninecell::test {

/// What brute force knows of a shape.
struct Judge {
  const char* name;
  wide::Vector center;
  wide::Real reach;  ///< It holds nothing further from the centre.
  bool is_exact;     ///< Whether it is so on a lattice.
  Callback<bool(const wide::Solid& item, wide::Real slack)> touches;
};

/// Asks every index in every way, with random filters. `truth` is the answer without them.
template <int D, class T>
void check_region(Scene<D, T>& scene, const char* name, Regions<D, T> twice, const Ids& truth) {
  const Region<D, T> region = twice[0];
  Buffer<Id> hits;
  Rows<Id> rows;
  Buffer<std::uint64_t> counts;
  Buffer<bool> found;
  scene.on_each([&](const Index<D, T>& index) {
    Sieve sieve = scene.sieve();
    if (!truth.empty() && scene.random.one_in(4)) sieve.ignore = truth[0];
    auto options = sieve.options<QueryOptions<D, T>>();
    options.sorted = scene.random.one_in(2);
    options.executor = scene.executor();
    Ids expected;
    for (const Item<D, T>& item : scene.items) {
      if (sieve.takes(item.id, item.mask) && std::ranges::binary_search(truth, item.id))
        expected.push_back(item.id);
    }

    require_ok(index.query(region, hits, options));
    require_same_set(hits, expected, options.sorted, name);
    Ids visited;
    const auto visit = [&](Id id) { return visited.push_back(id), true; };
    require_ok(index.query(region, visit, options));
    require_same(ascending(visited), expected, name);
    require(checked(index.count(region, options)) == expected.size(), "count agrees with query");
    require(checked(index.any(region, options)) != expected.empty(), "any agrees with query");

    Ids asked;
    const auto note = [&](Id id) { return sieve(id) && (asked.push_back(id), false); };
    QueryOptions<D, T> refusing = options;
    refusing.filter = note;
    require(!checked(index.any(region, refusing)), "a filter can refuse everything");
    asked = ascending(asked);
    asked.erase(std::ranges::unique(asked).begin(), asked.end());
    require_same(asked, expected, "a filter, which is asked last,");

    require_ok(index.query(twice, rows, options));
    require_ok(index.count(twice, counts, options));
    require_ok(index.any(twice, found, options));
    require_same_set(rows[1], expected, options.sorted, "a batch");
    require(counts[1] == expected.size() && found[1] != expected.empty(), "a batch counts alike");
  });
}

/// What the first index answers, once each of its verdicts has been found fair.
template <int D, class T>
Ids judged_answer(const Scene<D, T>& scene, Region<D, T> region, const Judge& judge) {
  const Ids answer = ids_in(scene.indexes[0], region);
  const bool is_exact = scene.setting.is_lattice && judge.is_exact;
  for (const Item<D, T>& item : scene.items) {
    const bool is_hit = std::ranges::binary_search(answer, item.id);
    const wide::Real slack = is_exact ? wide::kTiny : is_hit ? scene.band() : -scene.band();
    bool touches = false;
    for (const wide::Solid& image :
         wide::images(wide::of(item), wide::of(scene.config.period), judge.center, judge.reach))
      touches = touches || judge.touches(image, slack);
    if (touches == is_hit) continue;
    throw std::runtime_error(
        listed(judge.name, {is_hit ? "reports" : "misses", text(item), text(item.radius)}));
  }
  return answer;
}

template <int D, class T, class Shape>
void check_shape(Scene<D, T>& scene, const Shape& shape, const Judge& judge) {
  check_region<D, T>(scene, judge.name, std::array{shape, shape},
                     judged_answer<D, T>(scene, shape, judge));
}

/// Off the lattice, half of all sizes are made to graze an item, where pruning is put to the test.
template <int D, class T>
T grazing_or(Scene<D, T>& scene, wide::Real grazing, T other) {
  const bool grazes = !scene.setting.is_lattice && grazing > 0 && grazing < 9;
  return grazes && scene.random.one_in(2) ? static_cast<T>(grazing) : other;
}

template <int D, class T>
void check_sphere(Scene<D, T>& scene) {
  const auto center = Item<D, T>::round(0, {scene.viewpoint(), 0});
  const T radius = scene.distance(center, scene.some_item());
  Ids truth;
  for (const Item<D, T>& item : scene.items) {
    if (scene.distance(center, item) <= radius) truth.push_back(item.id);
  }
  const Sphere<D, T> sphere{center.box.min, radius};
  check_region<D, T>(scene, "a sphere", std::array{sphere, sphere}, truth);
}

template <int D, class T>
void check_box(Scene<D, T>& scene) {
  const Box<D, T> box = scene.box();
  const wide::Solid solid = wide::of(Item<D, T>{0, box});
  const auto touches = [&](const wide::Solid& item, wide::Real slack) {
    return wide::signed_distance({}, wide::obstacle(solid, item), D) <= slack;
  };
  check_shape(scene, box, {"a box", solid.min, 16, true, touches});
}

template <int D, class T>
void check_ring(Scene<D, T>& scene) {
  const Point<D, T> at = scene.point();
  const wide::Vector center = wide::of(at);
  Ring<D, T> ring{at};
  ring.inner = grazing_or(scene, wide::farthest_distance(center, wide::of(scene.some_item())),
                          scene.number(0, 9));
  ring.outer = ring.inner + scene.number(0, 3);
  const auto touches = [&](const wide::Solid& item, wide::Real slack) {
    return wide::nearest_distance(center, item) <= ring.outer + slack &&
           wide::farthest_distance(center, item) >= ring.inner - slack;
  };
  check_shape(scene, ring, {"a ring", center, ring.outer, true, touches});
}

/// For points in plain or geographic space, a ring is bounded by the very distances reported.
template <int D, class T>
void check_ring_of_points(Scene<D, T>& scene) {
  const auto center = Item<D, T>::round(0, {scene.viewpoint(), 0});
  const T one = scene.distance(center, scene.some_item());
  const T other = scene.random.one_in(4) ? kInfinity<T> : scene.distance(center, scene.some_item());
  const Ring<D, T> ring{center.box.min, std::min(one, other), std::max(one, other)};
  Ids truth;
  for (const Item<D, T>& item : scene.items) {
    const T distance = scene.distance(center, item);
    if (distance >= ring.inner && distance <= ring.outer) truth.push_back(item.id);
  }
  check_region<D, T>(scene, "a ring of points", std::array{ring, ring}, truth);
}

template <int D, class T>
void check_capsule(Scene<D, T>& scene) {
  Capsule<D, T> capsule;
  capsule.a = scene.point();
  capsule.b = scene.random.one_in(6) ? capsule.a : scene.sum(capsule.a, scene.offset(-8, 8));
  const wide::Vector a = wide::of(capsule.a);
  const wide::Vector b = wide::of(capsule.b);
  capsule.radius = grazing_or(scene, wide::segment_distance(a, b, wide::of(scene.some_item())),
                              scene.number(0, 4));
  const auto touches = [&](const wide::Solid& item, wide::Real slack) {
    return wide::segment_distance(a, b, item) <= capsule.radius + slack;
  };
  const wide::Real reach = wide::norm(wide::plus(b, -1, a)) + capsule.radius;
  check_shape(scene, capsule, {"a capsule", a, reach, true, touches});
}

template <int D, class T>
void check_oriented_box(Scene<D, T>& scene) {
  OrientedBox<D, T> box{scene.point(), scene.offset(0, 5)};
  wide::TurnedBox turned{wide::of(box.center), wide::of(box.half_extents)};
  const bool is_square = scene.random.one_in(3);  // turned by right angles
  if constexpr (D == 2) {
    box.rotation = is_square ? 90 * scene.random.between(-5, 5) : scene.number(-400, 400);
    const wide::Real half_angle = box.rotation * std::numbers::pi_v<wide::Real> / 360;
    turned.axes = wide::axes_of({0, 0, std::sin(half_angle)}, std::cos(half_angle));
    turned.half_extents[2] = 1;
  } else {
    const Point<D, T> axis =
        is_square ? scene.random.template one_of<Point<D, T>>({{}, {3, 0, 0}, {3, -3, 3}})
                  : scene.offset(-3, 3);
    box.rotation = {axis.x, axis.y, axis.z, 3};
    turned.axes = wide::axes_of(wide::of(axis), 3);
  }
  const wide::Solid some = wide::of(scene.some_item());
  const wide::Real along = wide::dot(wide::plus(some.min, -1, turned.center), turned.axes[0]);
  box.half_extents.x = grazing_or(scene, std::abs(along) - some.radius, box.half_extents.x);
  turned.half_extents[0] = box.half_extents.x;
  const auto touches = [&](const wide::Solid& item, wide::Real slack) {
    return wide::touches(turned, item, slack);
  };
  check_shape(
      scene, box,
      {"an oriented box", turned.center, wide::norm(turned.half_extents), is_square, touches});
}

/// A box is surely in it if its centre is, and surely not if it is out of range.
template <int D, class T>
void check_cone(Scene<D, T>& scene) {
  Cone<D, T> cone{scene.point(), scene.offset(-3, 3), scene.number(0, 180), scene.number(1, 12)};
  if (cone.direction == Point<D, T>{}) cone.direction.y = 1;
  if (scene.random.one_in(3)) cone.half_angle_degrees = 45 * scene.random.between(0, 4);
  const wide::Vector apex = wide::of(cone.apex);
  const auto touches = [&](const wide::Solid& item, wide::Real slack) {
    if (item.min != item.max && slack > 0)
      return wide::nearest_distance(apex, item) <= cone.range + slack;
    const wide::Vector middle =
        wide::plus(wide::plus(wide::plus({}, -1, apex), 0.5, item.min), 0.5, item.max);
    return wide::cone_distance(wide::of(cone.direction), cone.half_angle_degrees, cone.range,
                               middle) <= item.radius + slack;
  };
  check_shape(scene, cone, {"a cone", apex, cone.range, false, touches});
}

/// A prism on a triangle. Only a round item is measured to its edges and corners.
template <int D, class T>
void check_frustum(Scene<D, T>& scene) {
  const Point<D, T> at = scene.point();
  const auto reach = [&] { return static_cast<T>(scene.random.between(1, 7)); };
  const T x = std::floor(at.x);
  const T y = std::floor(at.y);
  const std::array<Point<2, T>, 3> corners{
      {{x - reach(), y - reach()}, {x + reach(), y - reach()}, {x, y + reach()}}};
  Frustum<D, T> frustum;
  wide::Outlines base(1);
  for (int i = 0; i < 3; ++i) {
    const Point<2, T> a = corners[i];
    const Point<2, T> b = corners[(i + 1) % 3];
    frustum.planes[i] = {{a.y - b.y, b.x - a.x}, (b.y - a.y) * a.x - (b.x - a.x) * a.y};
    base[0].push_back(wide::of(a));
  }
  const T top = D == 3 ? at[D - 1] : 0;
  if constexpr (D == 3) frustum.planes[4] = {{0, 0, -2}, 2 * top};

  const auto touches = [&](const wide::Solid& item, wide::Real slack) {
    const wide::Vector foot{item.min[0], item.min[1], 0};
    if (item.radius > 0) {
      return std::hypot(wide::polygon_distance(base, {foot, foot}),
                        std::max<wide::Real>(item.min[2] - top, 0)) <= item.radius + slack;
    }
    return std::ranges::all_of(frustum.planes, [&](const Plane<D, T>& plane) {
      const wide::Vector normal = wide::of(plane.normal);
      wide::Real side = plane.offset + slack * wide::norm(normal);
      for (int i = 0; i < D; ++i) side += normal[i] * (normal[i] > 0 ? item.max : item.min)[i];
      return side >= 0;
    });
  };
  check_shape(scene, frustum, {"a frustum", {}, wide::kNever, false, touches});
}

/// Its outlines cross themselves and each other.
template <class T>
void check_polygon(Scene<2, T>& scene) {
  std::vector<Point<2, T>> vertices;
  std::vector<std::uint32_t> ends;
  wide::Outlines outlines(scene.random.between(1, 3));
  for (std::vector<wide::Vector>& outline : outlines) {
    for (int left = scene.random.between(3, 6); left > 0; --left) {
      vertices.push_back(scene.random.one_in(4) ? scene.some_item().box.min : scene.point());
      outline.push_back(wide::of(vertices.back()));
    }
    ends.push_back(static_cast<std::uint32_t>(vertices.size()));
  }
  if (ends.size() == 1 && scene.random.one_in(2)) ends.clear();
  const auto touches = [&](const wide::Solid& item, wide::Real slack) {
    return wide::polygon_distance(outlines, item) <= (item.radius > 0 ? slack : wide::kTiny);
  };
  check_shape(scene, Polygon<T>{vertices, ends}, {"a polygon", {}, wide::kNever, true, touches});
}

template <int D, class T>
void check_regions(Scene<D, T>& scene) {
  const Space space = scene.setting.space;
  check_sphere(scene);
  if (scene.setting.kinds == Kinds::kPoints && space != Space::kPeriodic)
    check_ring_of_points(scene);
  if (space == Space::kGeographic) return;
  check_box(scene);
  check_ring(scene);
  check_capsule(scene);
  check_oriented_box(scene);
  check_cone(scene);
  if (space == Space::kPeriodic) return;
  check_frustum(scene);
  if constexpr (D == 2) check_polygon(scene);
}

}  // namespace ninecell::test
