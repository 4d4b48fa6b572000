#pragma once

#include <algorithm>
#include <vector>

#include "core/model/trial.h"

namespace ninecell::test {

/// Candidates depend on the structure, but must hold whatever is at `at` and grow with the rings.
template <int D, class T>
void check_candidates(Trial<D, T>& trial, const Point<D, T>& at) {
  const QueryOptions<D, T> options = trial.query_options();
  const std::vector<Id> all = trial.scan.query(Sphere<D, T>{at, kInfinity<T>}, options.mask);
  std::vector<Id> least = trial.scan.query(Box<D, T>{at, at}, options.mask);
  for (const std::uint32_t rings : {0U, 1U, 3U, UINT32_MAX}) {
    trial.ask("candidates", {text(at), text(rings), text(options.mask)});
    trial.fill(trial.ids, [&] { return trial.index->candidates(at, rings, trial.ids, options); });
    const std::vector<Id> found = ascending(to_vector(trial.ids));
    require(!options.sorted || found == to_vector(trial.ids), "candidates are sorted on request");
    require(std::includes(all.begin(), all.end(), found.begin(), found.end()),
            "candidates are items that match the mask, each once");
    require(std::includes(found.begin(), found.end(), least.begin(), least.end()),
            "candidates include what touches the point, and those of fewer rings");
    least = found;
  }
}

template <int D, class T>
void check_nearest(Trial<D, T>& trial, std::uint32_t count) {
  const Index<D, T>& index = *trial.index;
  std::vector<Point<D, T>> points(count);
  const Point<D, T> first = trial.some_point();
  const auto k = trial.draw.template one_of<std::size_t>({0, 1, 1, 2, 5, 8, 16, 17, 70, SIZE_MAX});
  const auto two_in_three = [](Id id) { return id % 3 != 0; };
  NearestOptions<D, T> options{
      .mask = trial.draw.query_mask(), .executor = trial.executor(), .observer = trial.observer()};
  if (trial.draw.one_in(2)) options.max_distance = trial.some_radius({first, first});
  if (trial.draw.one_in(3)) options.filter = two_in_three;
  const std::string settings = listed(options.filter ? "filtered" : "",
                                      {text(k), text(options.mask), text(options.max_distance)});

  std::vector<std::vector<Neighbor<T>>> expected;
  for (Point<D, T>& at : points) {
    at = expected.empty() ? first : trial.some_point();
    trial.ask("nearest", {text(at), settings});
    expected.push_back(trial.scan.nearest(at, k, options));
    trial.fill(trial.neighbors, [&] { return index.nearest(at, k, trial.neighbors, options); });
    require_same(to_vector(trial.neighbors), expected.back(), "nearest");
  }

  trial.ask("nearest batch", {text(points), settings});
  auto& rows = trial.neighbor_rows;
  trial.fill(rows, [&] { return index.nearest(points, k, rows, options); });
  require(rows.size() == count, "a batch has one answer for each query");
  for (std::size_t i = 0; i < count; ++i) {
    require(rows[i].subject() == i, "a row names its query");
    require_same(to_vector(rows[i]), expected[i], "a batch of nearest");
  }

  const Box<D, T> a = trial.draw.shape();
  const Box<D, T> b = trial.draw.box();
  trial.ask("distance", {text(a), text(b)});
  require(index.distance(a, b) == trial.scan.distance(a, b), "distance follows the formula");
  check_candidates(trial, first);
}

}  // namespace ninecell::test
