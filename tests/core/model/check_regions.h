#pragma once

#include <algorithm>
#include <vector>

#include "core/model/curved.h"
#include "core/model/trial.h"

namespace ninecell::test {

template <int D, class T>
void draw_region(Trial<D, T>& trial, Box<D, T>& box) {
  const Point<D, T> corner = trial.some_point();
  box = trial.draw.one_in(3)
            ? trial.draw.box()
            : trial.draw.around(corner, trial.draw.one_in(4) ? corner : trial.some_point());
  for (int axis = 0; axis < D; ++axis) {
    if (trial.draw.one_in(12)) box.min[axis] = -kInfinity<T>;
    if (trial.draw.one_in(12)) box.max[axis] = kInfinity<T>;
  }
}

template <int D, class T>
void draw_region(Trial<D, T>& trial, Sphere<D, T>& sphere) {
  sphere.center = trial.some_point();
  sphere.radius = trial.some_radius({sphere.center, sphere.center});
}

template <int D, class T>
void draw_region(Trial<D, T>& trial, Frustum<D, T>& frustum) {
  for (Plane<D, T>& plane : frustum.planes) {
    if (trial.draw.one_in(2)) continue;
    const Point<D, T> through = trial.some_point();
    for (int axis = 0; axis < D; ++axis) {
      plane.normal[axis] = trial.draw.one_in(2) ? trial.draw.template one_of<T>({-1, 0, 1})
                                                : trial.draw.template unit<T>() - T{0.5};
      plane.offset -= plane.normal[axis] * through[axis];
    }
  }
}

template <int D, class T>
void draw_region(Trial<D, T>& trial, Cone<D, T>& cone) {
  cone.apex = trial.some_point();
  cone.direction = trial.some_direction(cone.apex);
  cone.half_angle_degrees = trial.draw.one_in(2)
                                ? trial.draw.template one_of<T>({0, 0.01F, 45, 90, 135, 180})
                                : 180 * trial.draw.template unit<T>();
  cone.range = trial.draw.one_in(3) ? kInfinity<T> : trial.some_radius({cone.apex, cone.apex});
}

/// What another index reports, once each of its verdicts has been found fair.
template <int D, class T>
std::vector<Id> judged_answer(const Index<D, T>& other, const Scan<D, T>& scan,
                              const Cone<D, T>& cone, Mask mask) {
  Buffer<Id> found;
  require_ok(other.query(cone, found, {.mask = mask, .sorted = true}));
  std::vector<Id> fair;
  for (const Id id : scan.query(Sphere<D, T>{cone.apex, cone.range}, mask)) {
    const Box<D, T> box = scan.find(id)->box;
    const bool reported = std::binary_search(found.begin(), found.end(), id);
    const bool fits = fits_cone(reported, {widen(box.min), widen(box.max)}, widen(cone.apex),
                                widen(cone.direction), cone.half_angle_degrees, precision_of<T>());
    if (reported == fits) fair.push_back(id);
  }
  require_same(to_vector(found), fair, "the other index");
  return fair;
}

template <int D, class T>
void check_region(Trial<D, T>& trial, Region<D, T> region, const QueryOptions<D, T>& options,
                  const std::vector<Id>& expected) {
  const Index<D, T>& index = *trial.index;
  trial.fill(trial.ids, [&] { return index.query(region, trial.ids, options); });
  require_same_set(trial.ids, expected, options.sorted, "query");

  const std::size_t wanted = trial.draw.one_in(2) ? SIZE_MAX : 1 + trial.draw.below(20);
  std::vector<Id> visited;
  const auto visit = [&](Id id) {
    visited.push_back(id);
    return visited.size() < wanted;
  };
  trial.call([&] { return visited.clear(), index.query(region, visit, options); });
  visited = ascending(visited);
  require(visited.size() == std::min(wanted, expected.size()), "a visitor runs until it stops");
  require(std::includes(expected.begin(), expected.end(), visited.begin(), visited.end()),
          "a visitor is given only hits, each once");

  std::uint64_t count = 0;
  trial.call([&] { return keep(index.count(region, options), count); });
  require(count == expected.size(), "count is the number of hits");
  bool any = false;
  trial.call([&] { return keep(index.any(region, options), any); });
  require(any == !expected.empty(), "any says whether there is a hit");
}

template <int D, class T>
void check_region_batch(Trial<D, T>& trial, Regions<D, T> regions,
                        const QueryOptions<D, T>& options,
                        const std::vector<std::vector<Id>>& expected) {
  const Index<D, T>& index = *trial.index;
  trial.fill(trial.id_rows, [&] { return index.query(regions, trial.id_rows, options); });
  trial.fill(trial.counts, [&] { return index.count(regions, trial.counts, options); });
  trial.fill(trial.flags, [&] { return index.any(regions, trial.flags, options); });
  require(trial.id_rows.size() == regions.size() && trial.counts.size() == regions.size() &&
              trial.flags.size() == regions.size(),
          "a batch has one answer for each query");
  for (std::size_t i = 0; i < regions.size(); ++i) {
    require(trial.id_rows[i].subject() == i, "a row names its query");
    require_same_set(trial.id_rows[i], expected[i], options.sorted, "a batch of queries");
    require(trial.counts[i] == expected[i].size(), "a batch counts the hits");
    require(trial.flags[i] == !expected[i].empty(), "a batch says whether there is a hit");
  }
}

template <class Shape, int D, class T>
void check_regions(Trial<D, T>& trial, std::uint32_t count) {
  constexpr bool kIsCone = std::is_same_v<Shape, Cone<D, T>>;
  const IndexPtr<D, T> other = kIsCone ? trial.another_index(trial.scan) : nullptr;
  const QueryOptions<D, T> options = trial.query_options();
  std::vector<Shape> shapes(count);
  std::vector<std::vector<Id>> expected;
  for (Shape& shape : shapes) {
    draw_region(trial, shape);
    trial.ask("query", {text(shape), text(options.mask)});
    if constexpr (kIsCone) {
      expected.push_back(judged_answer(*other, trial.scan, shape, options.mask));
    } else {
      expected.push_back(trial.scan.query(shape, options.mask));
    }
    check_region<D, T>(trial, shape, options, expected.back());
  }
  trial.ask("batch", {text(shapes), text(options.mask)});
  check_region_batch<D, T>(trial, shapes, options, expected);
}

}  // namespace ninecell::test
