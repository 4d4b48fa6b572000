#include <array>
#include <cstring>

#include "core/fixtures.h"

namespace ninecell::test {
namespace {

/// How many results a spread of queries gives in all.
std::uint64_t results_of_every_query(const Index2d& index) {
  const Points2 origin(1);
  const std::vector<Sphere2d> everywhere = {{{0, 0}, kInfinity<double>}};
  const std::vector<Sweep2d> rays = {Ray2d{{0, 0}, {1, 1}}};
  std::uint64_t results = index.size() + checked(index.count(everywhere[0])) +
                          checked(index.count(Box2d{{-9, -9}, {9, 9}})) +
                          checked(index.count(Frustum2d{})) +
                          checked(index.count(Cone2d{{0, 0}, {1, 0}, 180})) +
                          checked(index.count_pairs(99)) + checked(index.count_join(index, 99));
  results += checked(index.first_hit(rays[0])) ? 1 : 0;
  Buffer<Id> ids;
  Rows<Id> id_rows;
  Rows<Neighbor<double>> neighbor_rows;
  Rows<Hit<double>> hit_rows;
  require_ok(index.candidates(origin[0], 1, ids));
  require_ok(index.query(everywhere, id_rows));
  require_ok(index.nearest(origin, 3, neighbor_rows));
  require_ok(index.all_hits(rays, hit_rows));
  results += ids.size() + id_rows.total() + neighbor_rows.total() + hit_rows.total();
  require_ok(index.neighbors(99, id_rows));
  return results + id_rows.size();
}

TEST_P(Structures, NewAndEmptiedIndexesFindNothing) {
  const auto index = checked(make_index<2, double>(GetParam()));
  EXPECT_EQ(results_of_every_query(*index), 0U);
  require_ok(index->insert(0, Point2d{1, 1}));
  EXPECT_GT(results_of_every_query(*index), 0U);
  require_ok(index->remove(0));
  EXPECT_EQ(results_of_every_query(*index), 0U);
  require_ok(index->assign(uniform_points<2>(500, 0.0, 9.0)));
  index->clear();
  EXPECT_EQ(results_of_every_query(*index), 0U);
}

TEST_P(Variants, EveryItemCanBeRemovedAfterASplit) {
  const auto index = make<2>(Points2{{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}},
                             {.tree = {.leaf_capacity = 4}, .crowd_threshold = 4});
  for (Id id = 0; id < 5; ++id) EXPECT_TRUE(index->remove(id).ok());
  EXPECT_EQ(index->size(), 0U);
}

TEST_P(Variants, ABoxMovedFarAndRemovedIsInNoPair) {
  const auto index = make<2>(Boxes2{{{0, 0}, {2, 2}}, {{1, 1}, {3, 3}}, {{2, 2}, {4, 4}}});
  require_ok(index->move(1, Box2d{{1e6, 1e6}, {1e6 + 2, 1e6 + 2}}));
  require_ok(index->remove(1));
  require_ok(index->validate());
  Pairs pairs;
  require_ok(index->pairs(0, pairs));
  EXPECT_EQ(to_vector(pairs), (std::vector<Pair>{{0, 2}}));
}

TEST_P(Variants, RemovingAFarItemLeavesTheRest) {
  const auto index =
      make<3>(Points3{{1, 1, 1}, {2, 2, 2}, {900, 900, 900}}, {.tree = {.leaf_capacity = 1}});
  require_ok(index->remove(2));
  EXPECT_EQ(ids_in(index, Sphere3d{{0, 0, 0}, 5}), (Ids{0, 1}));
}

TEST_P(Structures, RemovalsRecordedByAVisitorAreAppliedAfterwards) {
  const auto index = make<2>(uniform_points<2>(300, 0.0, 9.0));
  std::vector<Change<2, double>> changes;
  require_ok(index->query(Frustum2d{}, [&](Id id) {
    changes.push_back({Action::kRemove, {id, {}}});
    return true;
  }));
  EXPECT_EQ(changes.size(), 300U);
  require_ok(index->apply(changes));
  EXPECT_TRUE(index->empty());
}

TEST_P(Structures, StridesMayBeOddNegativeOrZeroAndTheInputIsCopied) {
  constexpr std::ptrdiff_t kStride = sizeof(Point2d) + 1;
  std::array<char, 3 * kStride> bytes{};
  const Points2 points = {{1, 2}, {3, 4}, {5, 6}};
  for (int row = 0; row < 3; ++row)
    std::memcpy(&bytes[row * kStride + 1], &points[row], sizeof(Point2d));
  const Mask mask = 4;
  const auto index = make<2>();
  require_ok(index->assign(Strided<Point2d>(&bytes[2 * kStride + 1], 3, -kStride),
                           {.masks = {&mask, 3, 0}}));
  bytes.fill(0);
  for (Id id = 0; id < 3; ++id)
    EXPECT_EQ(ids_in(index, Sphere2d{points[2 - id], 0}, mask), Ids{id});
}

TEST_P(Structures, ABoxsPositionIsItsCentre) {
  EXPECT_TRUE(checked(make<2>(Boxes2{{{0, 2}, {4, 10}}})->position(0)) == (Point2d{2, 6}));
}

}  // namespace
}  // namespace ninecell::test
