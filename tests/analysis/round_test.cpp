// The analyses of round items, and under the filters that name ids.

#include <cmath>
#include <random>

#include "analysis/scenes.h"

namespace ninecell::test {
namespace {

struct Discs {
  std::vector<Sphere2d> discs;
  IndexPtr<2, double> index;

  explicit Discs(Structure structure) : index(make_index<2, double>(structure).value()) {
    std::mt19937 random(3);
    const auto unit = [&] { return static_cast<double>(random() % 4096) / 4096; };
    for (int i = 0; i < 90; ++i) discs.push_back({{10 * unit(), 10 * unit()}, unit() / 2});
    index->assign(discs).check();
  }

  [[nodiscard]] double gap(Id a, Id b) const {
    const double x = discs[a].center.x - discs[b].center.x;
    const double y = discs[a].center.y - discs[b].center.y;
    return std::max(std::sqrt(x * x + y * y) - (discs[a].radius + discs[b].radius), 0.0);
  }
};

void check_round_analyses(const Discs& scene, const PairOptions<2, double>& options) {
  constexpr double kRadius = 0.5;
  std::size_t links = 0;
  for (Id a = 0; a < scene.discs.size(); ++a) {
    for (Id b = 0; b < scene.discs.size(); ++b) {
      const bool is_wanted =
          a != options.ignore && b != options.ignore && (!options.filter || options.filter(a, b));
      links += a != b && is_wanted && scene.gap(a, b) <= kRadius ? 1 : 0;
    }
  }

  Pairs pairs;
  Buffer<double> distances;
  measure_pairs(*scene.index, kRadius, pairs, distances, options).check();
  ASSERT_EQ(2 * pairs.size(), links);
  for (std::size_t i = 0; i < pairs.size(); ++i)
    EXPECT_EQ(distances[i], scene.gap(pairs[i].a, pairs[i].b));

  Rows<Id> lists;
  measure_neighbors(*scene.index, kRadius, lists, distances, options).check();
  EXPECT_EQ(distances.size(), links);

  std::size_t visited = 0;
  const auto visit = [&](const Row<Neighbor<double>>& row) {
    for (const auto [id, distance] : row) EXPECT_EQ(distance, scene.gap(row.subject(), id));
    visited += row.size();
    return true;
  };
  Rows<Neighbor<double>> scratch;
  visit_neighbors(*scene.index, kRadius, visit, scratch, options).check();
  EXPECT_EQ(visited, links);

  Histogram counts;
  pair_histogram(*scene.index, std::array{0.0, 0.1, kRadius}, counts, options).check();
  EXPECT_EQ(2 * (counts[0] + counts[1]), links);
}

TEST(RoundItems, AreMeasuredFromTheirRims) {
  using enum Structure;
  const auto is_odd_sum = [](Id a, Id b) { return (a + b) % 2 == 1; };
  for (const Structure structure : {kGrid, kHash, kTree, kHybrid}) {
    const Discs scene(structure);
    check_round_analyses(scene, {});
    check_round_analyses(scene, {.ignore = 7, .filter = is_odd_sum});

    Rows<Neighbor<double>> graph;
    nearest_neighbors(*scene.index, 1, graph).check();
    for (Id a = 0; a < scene.discs.size(); ++a) {
      double least = kInfinity<double>;
      for (Id b = 0; b < scene.discs.size(); ++b)
        least = a == b ? least : std::min(least, scene.gap(a, b));
      EXPECT_EQ(graph[a][0].distance, least);
    }
  }
}

}  // namespace
}  // namespace ninecell::test
