#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include "support/cliffs/generated.h"
#include "support/cliffs/scene.h"

// Ordinary scenes, each aimed at one way in which an index can be very slow.

namespace ninecell::cliffs {

/// Items assigned in bulk, at `place(id, random)`, with queries from beside them.
template <int D, class T, class Place>
Scene<D, T> scene_of_points(std::size_t n, double radius, Place place) {
  Scene<D, T> scene;
  scene.radius = scene.wide_radius = static_cast<T>(radius);
  Random random(1);
  for (Id id = 0; id < n; ++id) {
    const Point<D, T> at = place(id, random);
    scene.items.emplace_back(at, at);
  }
  scene.start = scene.items;
  for (std::size_t i = 0; i < kProbeCount; ++i)
    scene.add_probe(Origin::kInside, scene.items[random.below(n)].min, {});
  return scene;
}

template <int D, class T>
Scene<D, T> unit_cube(std::size_t n) {
  return scene_of_points<D, T>(n, 0, [](Id, Random& random) { return random.point<D, T>(0, 1); });
}

inline Scene<2, float> leave_bounds(std::size_t n) {
  Scene<2, float> scene = Generator<2, float>::generate({.history = History::kDrift}, n);
  const auto side = static_cast<float>(Population<2>::side_for(n));
  scene.config.bounds = {{-3.5F * side, -3.5F * side}, {-2.5F * side, -2.5F * side}};
  return scene;
}

/// Every second point is in one small square. A regular sample sees only those or only the others,
/// so there are two orders.
inline Scene<2, float> two_densities(std::size_t n, Id dense_parity) {
  const double side = Population<2>::side_for(n);
  const double radius = 0.044 * std::sqrt(1e6 / static_cast<double>(n));
  Scene<2, float> scene = scene_of_points<2, float>(n, radius, [&](Id id, Random& random) {
    return id % 2 == dense_parity ? random.point<2, float>(0.4 * side, 0.4 * side + 10)
                                  : random.point<2, float>(0, side);
  });
  scene.config.radius = scene.radius;
  return scene;
}

inline Scene<3, float> far_from_cube(std::size_t n) {
  Scene<3, float> scene = unit_cube<3, float>(n);
  Random random(2);
  for (std::size_t i = 0; i < kProbeCount; ++i) {
    Point3f at = random.point<3, float>(0, 1);
    at[static_cast<int>(i / 2 % 3)] = i % 2 == 0 ? 3 : -2;
    scene.add_probe(Origin::kOutside, at, {});
  }
  return scene;
}

/// A flat cloud with one height left at the value that many files use for "no data".
inline Scene<3, double> wild_value(std::size_t n) {
  return scene_of_points<3, double>(n, 0, [](Id id, Random& random) {
    Point3d at = random.point<3>(0, 1000);
    at.z = id == 0 ? std::numeric_limits<float>::lowest() : at.z / 1000;
    return at;
  });
}

inline Scene<2, double> far_clusters(std::size_t n) {
  const double side = Population<2>::side_for(n / 2);
  return scene_of_points<2, double>(n, Population<2>::kSpacing, [&](Id id, Random& random) {
    const double corner = id % 2 == 0 ? 0 : 1e12;
    return random.point<2>(corner, corner + side);
  });
}

inline Scene<2, float> coincident(std::size_t n) {
  return scene_of_points<2, float>(n, 1, [](Id, Random&) { return Point2f{3, 4}; });
}

/// Each of them has the others in sight across two faces too.
inline Scene<2, float> coincident_in_corner(std::size_t n) {
  Scene<2, float> scene = scene_of_points<2, float>(n, 1, [](Id, Random&) { return Point2f{}; });
  scene.config.period = {100, 100};
  return scene;
}

template <int D>
Scene<D, float> mostly_in_range(std::size_t n) {
  Scene<D, float> scene = unit_cube<D, float>(n);
  scene.wide_radius = 1;
  return scene;
}

/// Long parallel boxes that touch nothing, in no order.
inline Scene<2, float> thin_walls(std::size_t n) {
  Scene<2, float> scene;
  scene.has_boxes = true;
  Random random(3);
  for (std::size_t i = 0; i < n; ++i) {
    const auto y = static_cast<float>(i);
    scene.items.push_back({{0, y}, {static_cast<float>(n), y + 0.25F}});
    std::swap(scene.items.back(), scene.items[random.below(i + 1)]);
  }
  scene.start = scene.items;
  return scene;
}

/// Calls `visit` with the `Recipe` of each.
template <class Visit>
void for_each_known(Visit visit) {
  using Flat = Recipe<2, float>;
  using Solid = Recipe<3, float>;
  using enum Query;
  constexpr std::size_t kMany = 100'000;
  constexpr std::size_t kMost = 1'000'000;
  const auto flat = [](const Crossing& crossing) { return recipe_for<2, float>(crossing).make; };
  const auto solid = [](const Crossing& crossing) { return recipe_for<3, float>(crossing).make; };

  const std::vector<Question> stale = {{kUpdates}, {kSphere}, {kNearest}, {kPairs}};
  visit(Flat{"spawn-at-origin-2d", 20'000, stale, flat({.history = History::kSpawn})});
  visit(Flat{"crowd-gathers-2d", kMany, stale, flat({.history = History::kGather})});
  visit(Flat{"crowd-leaves-bounds-2d", kMany, stale, leave_bounds});

  for (const Id parity : {0U, 1U}) {
    visit(Flat{parity == 0 ? "two-densities-dense-first-2d" : "two-densities-sparse-first-2d",
               kMost,
               {{kSphere}},
               [=](std::size_t n) { return two_densities(n, parity); }});
  }

  visit(Solid{"far-from-cube-3d", kMost, {{kNearest, Origin::kOutside}}, far_from_cube});
  const std::vector<Question> voids = {{kNearest, Origin::kBetween}, {kRay, Origin::kBetween}};
  visit(Flat{"few-clusters-2d", kMany, voids, flat({Distribution::kClustered})});
  visit(Solid{"few-clusters-3d", kMany, voids, solid({Distribution::kClustered})});
  visit(Solid{"periodic-void-3d",
              kMany,
              {{kNearest, Origin::kOutside}},
              solid({.space = Space::kPeriodic})});

  visit(Recipe<3, double>{"wild-value-3d", kMany, {{kNearestOfAll}}, wild_value});
  visit(Recipe<2, double>{"far-clusters-2d", kMany, {{kPairs}}, far_clusters});
  visit(Flat{"coincident-2d", 80'000, {{kNearestOfAll}, {kCountPairs}, {kCountJoin}}, coincident});
  visit(Flat{"coincident-periodic-2d", 80'000, {{kNearestOfAll}}, coincident_in_corner});

  const std::vector<Question> counts = {{kCountPairs}, {kCountJoin}};
  visit(Flat{"mostly-in-range-2d", kMany, counts, mostly_in_range<2>});
  visit(Solid{"mostly-in-range-3d", kMany, counts, mostly_in_range<3>});
  visit(Flat{"thin-walls-2d", kMany, {{kPairs}}, thin_walls});
}

}  // namespace ninecell::cliffs
