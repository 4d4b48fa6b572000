#include <ninecell/analysis.h>
#include <ninecell/draw.h>
#include <ninecell/lattice.h>
#include <ninecell/ninecell.h>

#include <array>
#include <vector>

#include "api.h"

namespace ninecell::api {
namespace {

template <int D, class T>
void use_analyses_in() {
  const auto index = make_grid<D, T>().value();
  expect(index->assign(std::vector<Point<D, T>>{{0, 0}, {3, 4}}));
  Pairs pairs;
  Rows<Id> rows;
  Buffer<T> distances;
  expect(measure_pairs(*index, 5, pairs, distances, {.sorted = true}) && distances[0] == 5);
  expect(measure_join(*index, *index, 5, pairs, distances, {}) && distances.size() == 4);
  expect(measure_neighbors(*index, 5, rows, distances, {}) && distances.size() == 2);
  expect(measure_query(*index, std::vector<Sphere<D, T>>(1), rows, distances, {}));

  Rows<Neighbor<T>> graph;
  expect(visit_neighbors(*index, 5, [](const Row<Neighbor<T>>&) { return true; }, graph, {}));
  expect(nearest_neighbors(*index, 1, graph, {.max_distance = 5}) && graph[0][0].id == 1);

  Clusters clusters(nullptr);
  expect(find_clusters(*index, 1, 2, clusters, {}));
  const auto [id, cluster] = as<Membership>(clusters[1]);
  expect(as<Id>(id) == 1 && as<std::int32_t>(cluster) == kNoise && kNoise == -1);
  expect(draw_svg(*index, {.cluster = [&](Id item) { return clusters[item].cluster; }}).ok());

  Histogram counts(nullptr);
  const std::array<T, 2> edges{0, 5};
  expect(pair_histogram(*index, edges, counts, {}) && as<std::uint64_t>(counts[0]) == 1);
  expect(join_histogram(*index, *index, edges, counts, {}) && counts[0] == 4);
  if constexpr (D == 2) {
    const std::vector<Point<2, T>> triangle{{0, 0}, {1, 0}, {0, 1}};
    expect(points_in_polygons(*index, std::array{Polygon<T>{triangle}}, rows, {}));
  }
}

void use_lattices() {
  const UnitCell wire{.vectors = {Point3d{3, 0, 0}}, .periodic = {true, false, false}};
  const AtomQuantities all{
      .i = true, .j = true, .distances = true, .displacements = true, .shifts = true};
  const NeighborListOptions options{
      .cutoff = 3, .radii = {}, .skin = 1, .half = true, .quantities = all, .executor = nullptr};
  NeighborList list(nullptr);
  AtomPairs found(nullptr);
  expect(list.update(std::vector<Point3d>(1), wire, found, options));
  expect(as<std::uint64_t>(list.searches()) == 1 && as<Id>(found.i[0]) == as<Id>(found.j[0]));
  expect(as<double>(found.distances[0]) == as<Point3d>(found.displacements[0]).x);
  expect(as<CellShift>(found.shifts[0]) == std::array<std::int32_t, 3>{1, 0, 0});
}

}  // namespace

void use_analyses() {
  use_analyses_in<2, float>();
  use_analyses_in<3, float>();
  use_analyses_in<2, double>();
  use_analyses_in<3, double>();
  use_lattices();
}

}  // namespace ninecell::api
