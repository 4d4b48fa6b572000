// Inputs where touching, ties or rounding decide the answer.

#include <cmath>
#include <limits>

#include "core/fixtures.h"
#include "support/scan.h"

namespace ninecell::test {
namespace {

constexpr Config<2, double> kSplitEight = {
    .bounds = {{0, 0}, {8, 8}}, .tree = {.leaf_capacity = 1}, .crowd_threshold = 1};

TEST_P(Variants, PointsOnOneLineAreAllFound) {
  Points2 points;
  for (int y = 0; y < 10; ++y) points.push_back({2, static_cast<double>(y)});
  const auto index = make<2>(points, {.tree = {.leaf_capacity = 4}, .crowd_threshold = 4});
  EXPECT_EQ(ids_in(index, Box2d{{2, 0}, {2, 9}}).size(), 10U);
}

TEST_P(Variants, ACrowdIsToldFromAPointOneUlpAway) {
  Points2 points(100, {1, 1});
  points.push_back({std::nextafter(1.0, 2.0), 1});
  const auto index = make<2>(points, {.tree = {.leaf_capacity = 1}, .crowd_threshold = 1});
  EXPECT_EQ(ids_in(index, Sphere2d{{1, 1}, 0}).size(), 100U);
}

TEST_P(Variants, NegativeCoordinatesAndNegativeZeroAreFound) {
  const auto index = make<2>(Points2{{-2, 0}, {-0.5, 0}, {-0.0, 0}, {0.5, 0}}, {.cell_size = 2});
  EXPECT_EQ(ids_in(index, Sphere2d{{-1, 0}, 1}), (Ids{0, 1, 2}));
  EXPECT_EQ(ids_in(index, Box2d{{0, 0}, {0, 0}}), Ids{2});
}

TEST_P(Variants, APointOnTheRimIsInRange) {
  const auto index = make<2>(Points2{{3, 4}});
  EXPECT_EQ(ids_in(index, Sphere2d{{0, 0}, 5}), Ids{0});
  EXPECT_EQ(ids_in(index, Sphere2d{{0, 0}, std::nextafter(5.0, 0.0)}), Ids{});
}

TEST_P(Variants, FlatBoxesOnEdgesAndSplitsAreFoundOnce) {
  const Boxes2 boxes = {{{1, 8}, {3, 8}}, {{1, 4}, {3, 4}}, {{4, 1}, {4, 7}}};
  for (const double looseness : {1, 2}) {
    Config<2, double> config = kSplitEight;
    config.tree.looseness = looseness;
    const auto index = make<2>(boxes, config);
    EXPECT_EQ(ids_in(index, config.bounds), (Ids{0, 1, 2}));
    for (Id id = 0; id < 3; ++id) EXPECT_EQ(ids_in(index, boxes[id]), Ids{id});
  }
}

TEST_P(Variants, ANearestDistanceReusedAsARadiusFindsTheItem) {
  const auto index = make<3>(Points3{{1, 1, 1}});
  const double distance = nearest_to(index, {0, 0, 0}, 1).at(0).distance;
  ASSERT_LT(distance * distance, 3);
  EXPECT_EQ(ids_in(index, Sphere3d{{0, 0, 0}, distance}), Ids{0});
}

void add_splits(double low, double high, int depth, Points2& points) {
  if (depth == 0) return;
  const double split = (low + high) / 2;
  for (const double x : {std::nextafter(split, 0.0), split, std::nextafter(split, 1.0)}) {
    points.push_back({x, x});
  }
  add_splits(low, split, depth - 1, points);
  add_splits(split, high, depth - 1, points);
}

TEST_P(Variants, PointsOnAndBesideEverySplitAreFound) {
  Points2 points;
  add_splits(0.1, 0.7, 8, points);
  const auto index = make<2>(points, {.bounds = {{0.1, 0.1}, {0.7, 0.7}},
                                      .cell_size = 0.6 / 16,
                                      .tree = {.leaf_capacity = 1},
                                      .crowd_threshold = 1});
  for (Id id = 0; id < points.size(); ++id) {
    ASSERT_EQ(ids_in(index, Box2d{points[id], points[id]}), Ids{id});
    ASSERT_EQ(ids_in(index, Sphere2d{points[id], 0}), Ids{id});
  }
}

TEST_P(Variants, NearTiesOnALatticeOfTenthsFallAsInTheScan) {
  Points2 points;
  Scan<2, double> scan;
  for (Id id = 0; id < 25; ++id) {
    const Id row = id / 5;
    points.push_back({0.1 * (id % 5), 0.1 * row});
    scan.put({id, {points[id], points[id]}});
  }
  const auto index = make<2>(points, {.tree = {.leaf_capacity = 1}, .crowd_threshold = 1});
  for (std::size_t k = 1; k <= 25; ++k) {
    EXPECT_EQ(nearest_to(index, {0.25, 0.15}, k), scan.nearest({0.25, 0.15}, k));
  }
}

TEST_P(Variants, AGrazeBetweenTwoFloatsIsHitAtTheNearer) {
  const auto index = make<2, float>();
  require_ok(index->insert(7, Box2f{{-1, 0}, {0, 1000}}));
  Sweep<2, float> sweep = Ray2f{{1, 0}, {-3, 3000}};
  sweep.radius = std::numeric_limits<float>::denorm_min();
  Buffer<Hit<float>> hits;
  require_ok(index->all_hits(sweep, hits));
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].t, 1.0F / 3);
}

TEST_P(Variants, TheNearestMayLieAcrossASplit) {
  const auto index = make<2>(Points2{{0, 0}, {4.1, 3}}, kSplitEight);
  EXPECT_EQ(nearest_to(index, {3.9, 3}, 1).at(0).id, 1U);
  EXPECT_EQ(nearest_to(index, {50, 3}, 1).at(0).id, 1U);
}

TEST_P(Variants, TiesGoToTheLowerId) {
  const auto index = make<2>(Points2{{1, 0}, {0, 1}, {-1, 0}, {0, -1}});
  EXPECT_EQ(nearest_to(index, {0, 0}, 2), (std::vector<Neighbor<double>>{{0, 1}, {1, 1}}));
}

TEST_P(Variants, KMayBeZeroOrVast) {
  const auto index = make<2>(Points2{{1, 0}});
  EXPECT_EQ(nearest_to(index, {0, 0}, 0).size(), 0U);
  EXPECT_EQ(nearest_to(index, {0, 0}, SIZE_MAX).size(), 1U);
}

// The ids are too large for a float to tell apart.
TEST_P(Variants, TheLeastIdsWinAmongManyAtOneDistance) {
  constexpr Id kFirst = 60'000'000;
  const auto index = make<2, float>();
  Scan<2, float> scan;
  for (Id i = 0; i < 300; ++i) {
    const Id id = kFirst + i * 77 % 300;
    const Point2f at = i < 3 ? Point2f{1, 0} : i % 2 == 0 ? Point2f{3, 4} : Point2f{-5, 0};
    require_ok(index->insert(id, at));
    scan.put({id, {at, at}, kDefaultMask});
  }
  for (const std::size_t k : {1U, 4U, 8U, 60U, 150U}) {
    for (const Point2f at : {Point2f{0, 0}, Point2f{3, 4}})
      EXPECT_EQ(nearest_to(index, at, k), scan.nearest(at, k)) << "k = " << k;
  }
}

}  // namespace
}  // namespace ninecell::test
