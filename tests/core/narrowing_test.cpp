// How well each structure narrows the candidates, in counts and never in time.

#include "core/fixtures.h"

namespace ninecell::test {
namespace {

struct Tally : Observer<2, double> {
  void entered(const Box2d& /*cells*/) override { ++entries; }
  void tested(std::span<const Id> ids) override {
    candidates.insert(candidates.end(), ids.begin(), ids.end());
  }
  void placed(Id id, const Box2d& cell) override { placements.emplace_back(id, cell); }

  int entries = 0;
  Ids candidates;
  std::vector<std::pair<Id, Box2d>> placements;
};

constexpr Config<2, double> kCellsOfTen = {.bounds = {{0, 0}, {1000, 1000}}, .cell_size = 10};

Ids candidates_of(const IndexPtr<2, double>& index, const Point2d& at, std::uint32_t rings = 1) {
  Buffer<Id> found;
  require_ok(index->candidates(at, rings, found, {.sorted = true}));
  return to_vector(found);
}

TEST(Narrowing, TheNineCellsHoldCandidatesAndTheRadiusPicksFromThem) {
  for (const Structure structure : {Structure::kGrid, Structure::kHash}) {
    const auto index = filled<2>(structure, Points2{{2, 1}, {7, 1}, {20, 20}}, {.cell_size = 5});
    EXPECT_EQ(candidates_of(index, {1, 1}), (Ids{0, 1}));
    EXPECT_EQ(ids_in(index, Sphere2d{{1, 1}, 5}), Ids{0});
    EXPECT_EQ(candidates_of(index, {1, 1}, 0), Ids{0});
    EXPECT_EQ(candidates_of(index, {1, 1}, 3), (Ids{0, 1}));
    EXPECT_EQ(candidates_of(index, {1, 1}, 4), (Ids{0, 1, 2}));
  }
}

TEST(Narrowing, OnePointToACellGivesAboutNineCandidates) {
  const Points2 points = uniform_points<2>(10'000, 0.0, 1000.0);
  for (const Structure structure : {Structure::kGrid, Structure::kHash}) {
    const auto index = filled<2>(structure, points, kCellsOfTen);
    double total = 0;
    for (const Point2d& at : uniform_points<2>(2000, 0.0, 1000.0, 2)) {
      total += static_cast<double>(candidates_of(index, at).size());
    }
    EXPECT_NEAR(total / 2000, 9, 0.4);
  }
}

TEST(Narrowing, OneRingIn3dIs27Cells) {
  Points3 centers;
  for (int n = 0; n < 125; ++n) {
    const int y = n / 5 % 5;
    const int z = n / 25;
    centers.push_back({n % 5 - 1.5, y - 1.5, z - 1.5});
  }
  for (const Structure structure : {Structure::kGrid, Structure::kHash}) {
    Buffer<Id> found;
    require_ok(
        filled<3>(structure, centers, {.cell_size = 1})->candidates({0.5, 0.5, 0.5}, 1, found));
    EXPECT_EQ(found.size(), 27U);
  }
}

TEST(Narrowing, TreesTestUnderATenthOfWhatAGridDoesInAHotSpot) {
  Points2 points = uniform_points<2>(5000, 0.0, 1000.0);
  for (const Point2d& point : uniform_points<2>(5000, 500.0, 510.0, 2)) points.push_back(point);
  for (const bool one_by_one : {false, true}) {
    const auto tested_by = [&](Structure structure) {
      Tally tally;
      const auto index = filled<2>(structure, points, kCellsOfTen, one_by_one);
      checked(index->count(Sphere2d{{505, 505}, 0.1}, {.observer = &tally}));
      return tally.candidates.size();
    };
    const std::size_t by_grid = tested_by(Structure::kGrid);
    EXPECT_GE(by_grid, 5000U);
    for (const Structure structure : {Structure::kTree, Structure::kHybrid}) {
      EXPECT_GT(tested_by(structure), 0U);
      EXPECT_LT(10 * tested_by(structure), by_grid);
    }
  }
}

TEST_P(Structures, WithNoSettingsEachQueryTestsFewItems) {
  const Points2 points = uniform_points<2>(20'000, -500.0, 500.0);
  for (const bool one_by_one : {false, true}) {
    const auto index = filled<2>(GetParam(), points, {}, one_by_one);
    Tally tally;
    const auto expect_few = [&](const Status& status, std::size_t most, const char* query) {
      require_ok(status);
      EXPECT_GT(tally.entries, 0) << query;
      EXPECT_GT(tally.candidates.size(), 0U) << query;
      EXPECT_LT(tally.candidates.size(), most) << query;
      tally = {};
    };
    const QueryOptions<2, double> options{.observer = &tally};
    Buffer<Id> ids;
    Buffer<Neighbor<double>> neighbors;
    expect_few(index->query(Sphere2d{{3, 3}, 10}, ids, options), 500, "sphere");
    expect_few(index->query(Cone2d{{3, 3}, {1, 1}, 20, 100}, ids, options), 1000, "cone");
    expect_few(index->query(Cone2d{{3, 3}, {1, 1}, 2}, ids, options), 2000, "long, thin cone");
    expect_few(index->query(Frustum2d{{{{{1, 1}, -900}}}}, ids, options), 2000, "frustum");
    expect_few(index->nearest({3, 3}, 5, neighbors, {.observer = &tally}), 500, "nearest");
    expect_few(index->first_hit({Sphere2d{{3, 3}, 2}, {1, 1}}, options).status(), 1000, "sweep");
    expect_few(index->count_pairs(2, {.observer = &tally}).status(), 500 * points.size(), "pairs");
  }
}

TEST_P(Structures, AnObserverSeesEachHitTestedAndEachItemPlaced) {
  Tally tally;
  Config<2, double> config = kCellsOfTen;
  config.observer = &tally;
  const auto index = make<2>(uniform_points<2>(1000, 0.0, 100.0), config);
  Buffer<Id> hits;
  require_ok(index->query(Sphere2d{{50, 50}, 4}, hits, {.sorted = true, .observer = &tally}));
  const Ids tested = ascending(tally.candidates);
  EXPECT_FALSE(hits.empty());
  EXPECT_TRUE(std::includes(tested.begin(), tested.end(), hits.begin(), hits.end()));
  EXPECT_LT(tested.back(), 1000U);

  require_ok(index->insert(1000, Point2d{615, 615}));
  ASSERT_EQ(tally.placements.size(), 1U);
  const auto [id, cell] = tally.placements[0];
  EXPECT_EQ(id, 1000U);
  EXPECT_EQ(index->distance(cell, {{615, 615}, {615, 615}}), 0);
}

}  // namespace
}  // namespace ninecell::test
