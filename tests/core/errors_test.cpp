#include <cfloat>
#include <limits>

#include "core/fixtures.h"

namespace ninecell::test {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kEndless = kInfinity<double>;

/// Each call in a list must have failed with `code`.
void expect_all(Code code, std::initializer_list<Status> statuses) {
  for (const Status& status : statuses) {
    EXPECT_TRUE(status.code() == code)
        << "call " << &status - statuses.begin() << " gave: " << status.message();
  }
}

void expect_only_first_point(const IndexPtr<2, double>& index) {
  require_ok(index->validate());
  EXPECT_EQ(index->size(), 1U);
  EXPECT_EQ(ids_in(index, Sphere2d{{7, 7}, 0}, kDefaultMask), Ids{0});
}

TEST_P(Structures, ABadRowIsNamedAndChangesNothing) {
  const auto index = make<2>(Points2{{7, 7}});
  EXPECT_EQ(index->assign(Points2{{0, 0}, {kNan, 1}, {2, 2}}).message(),
            "row 1: a coordinate is NaN or infinite");
  expect_all(Code::kOutOfRange, {index->assign(Points2{{-DBL_MAX, 0}, {0, 0}, {DBL_MAX, 0}})});
  expect_only_first_point(index);
}

TEST_P(Structures, BadUpdatesAreRefusedAndChangeNothing) {
  const auto index = make<2>(Points2{{7, 7}}, {.id_limit = 100});
  const Points2 two = {{1, 1}, {2, 2}};
  const auto apply = [&](Action first, Id first_id, Action second, Id second_id) {
    const Change<2, double> changes[] = {{first, {first_id, {}}}, {second, {second_id, {}}}};
    return index->apply(changes);
  };
  using enum Action;
  expect_all(Code::kInvalidArgument,
             {index->insert(1, Point2d{kNan, 0}), index->insert(1, Point2d{0, kEndless}),
              index->insert(1, Box2d{{1, 0}, {0, 1}}), index->insert(1, two[0], 0),
              index->move(0, Point2d{0, kNan}), index->move(0, Box2d{{0, 1}, {1, 0}}),
              index->set_mask(0, 0), index->assign(two, {.ids = Ids{1}}),
              index->assign(two, {.masks = Ids{1, 1, 1}}), index->assign({two, Points2(1)})});
  expect_all(Code::kOutOfRange, {index->insert(100, two[0]), index->insert(UINT32_MAX, two[0]),
                                 index->insert(1, Point2d{2e150, 0}),
                                 index->move(0, Point2d{0, -2e150}), index->assign(Points2(101)),
                                 index->reserve(SIZE_MAX), apply(kRemove, 0, kInsert, 100)});
  expect_all(Code::kDuplicateId,
             {index->insert(0, two[0]), index->assign(two, {.ids = Ids{5, 5}}),
              index->move(two, {.ids = Ids{0, 0}}), apply(kInsert, 1, kInsert, 0),
              apply(kInsert, 1, kInsert, 1), apply(kMove, 0, kRemove, 0)});
  expect_all(Code::kUnknownId,
             {index->move(1, two[0]), index->move(two), index->remove(1), index->remove(UINT32_MAX),
              index->set_mask(1, 1), index->position(1).status(), apply(kRemove, 0, kRemove, 1),
              apply(kInsert, 1, kMove, 2)});
  expect_only_first_point(index);
}

TEST_P(Structures, BadQueriesAreRefused) {
  const auto index = make<2>(Points2{{7, 7}});
  const auto count = [&](Region<2, double> region) { return index->count(region).status(); };
  const auto cast = [&](const Sweep2d& sweep) { return index->first_hit(sweep).status(); };
  Buffer<Id> ids;
  Buffer<Neighbor<double>> neighbors;
  Rows<Id> rows;
  expect_all(Code::kInvalidArgument, {count(Sphere2d{{0, 0}, -1}),
                                      count(Sphere2d{{0, 0}, kNan}),
                                      count(Sphere2d{{kEndless, 0}, 1}),
                                      count(Box2d{{1, 0}, {0, 1}}),
                                      count(Box2d{{0, 0}, {1, kNan}}),
                                      count(Frustum2d{{{{{kNan, 0}, 0}}}}),
                                      count(Frustum2d{{{{{1, 0}, kNan}}}}),
                                      count(Cone2d{{0, 0}, {0, 0}, 30}),
                                      count(Cone2d{{0, 0}, {1, 0}, 181}),
                                      count(Cone2d{{0, 0}, {1, 0}, -1}),
                                      count(Cone2d{{0, 0}, {1, 0}, kNan}),
                                      count(Cone2d{{0, 0}, {1, 0}, 30, -1}),
                                      cast(Ray2d{{kNan, 0}, {1, 0}}),
                                      cast(Ray2d{{0, 0}, {kEndless, 0}}),
                                      cast(Ray2d{{0, 0}, {1, 0}, -1}),
                                      cast({Sphere2d{{0, 0}, -1}, {1, 0}}),
                                      index->candidates({kNan, 0}, 1, ids),
                                      index->nearest({0, kNan}, 1, neighbors),
                                      index->nearest({0, 0}, 1, neighbors, {.max_distance = -1}),
                                      index->neighbors(kNan, rows),
                                      index->count_pairs(-1).status(),
                                      index->count_join(*index, kNan).status()});
  expect_all(Code::kOutOfRange,
             {count(Sphere2d{{2e150, 0}, 1}), index->nearest({2e150, 0}, 1, neighbors)});
}

TEST_P(Structures, AFailedQueryEmptiesItsOutputAndNamesItsRow) {
  const auto index = make<2>(Points2{{0, 0}, {0, 0}});
  std::vector<Sphere2d> spheres(3);
  Buffer<Id> ids;
  Rows<Id> rows;
  Pairs pairs;
  require_ok(index->query(spheres[1], ids));
  require_ok(index->query(spheres, rows));
  require_ok(index->pairs(0, pairs));
  spheres[1].radius = -1;
  expect_all(Code::kInvalidArgument, {index->query(spheres[1], ids), index->pairs(-1, pairs)});
  EXPECT_TRUE(index->query(spheres, rows).row() == 1U);
  EXPECT_EQ(ids.size() + rows.size() + pairs.size(), 0U);

  Rows<Neighbor<double>> neighbors;
  EXPECT_TRUE(index->nearest(Points2{{0, 0}, {0, 0}, {kNan, 0}}, 1, neighbors).row() == 2U);
  Rows<Hit<double>> hits;
  const std::vector<Sweep2d> rays = {Ray2d{}, Ray2d{{}, {kNan, 0}}};
  EXPECT_TRUE(index->first_hit(rays, hits).row() == 1U);
}

Status made(Structure structure, const Config<2, double>& config) {
  return make_index(structure, config).status();
}

TEST(Errors, BadConfigurationsAreRefused) {
  using enum Structure;
  const Box2d world{{0, 0}, {1e6, 1e6}};
  expect_all(
      Code::kInvalidArgument,
      {made(kGrid, {.cell_size = 0}), made(kHash, {.cell_size = -1}),
       made(kHybrid, {.cell_size = kNan}), made(kGrid, {.bounds = {{1, 0}, {0, 1}}}),
       made(kTree, {.bounds = {{0, 0}, {kNan, 1}}}), made(kHash, {.radius = -1}),
       made(kTree, {.tree = {.leaf_capacity = 0}}), made(kTree, {.tree = {.looseness = 0.5}}),
       made(kHybrid, {.tree = {.looseness = kNan}}), made(kTree, {.tree = {.min_node_size = -1}}),
       made(kTree, {.tree = {.max_node_size = 0}})});
  expect_all(
      Code::kOutOfRange,
      {made(kGrid, {.bounds = world, .cell_size = 1}),
       made(kHybrid, {.bounds = world, .cell_size = 100}),
       made(kHash, {.id_limit = kMaxIdLimit + 1}),
       made(kTree, {.bounds = world, .tree = {.build = TreeBuild::kComplete, .max_depth = 20}}),
       made(kTree, {.bounds = world, .tree = {.max_node_size = 1}})});
  EXPECT_FALSE(made(kTree, {.tree = {.max_depth = kMaxTreeDepth + 1}}).ok());
  EXPECT_FALSE(made(kTree, {.tree = {.max_depth = -1}}).ok());
}

TEST(Errors, AnInstructionSetIsUsedOrRefused) {
  for (const InstructionSet set : instruction_sets()) {
    EXPECT_TRUE(checked(make_grid<2, float>({.instruction_set = set}))->stats().instruction_set ==
                set);
  }
  const auto foreign =
      is_supported(InstructionSet::kNeon) ? InstructionSet::kSse4 : InstructionSet::kNeon;
  expect_all(Code::kUnsupported, {made(Structure::kGrid, {.instruction_set = foreign})});
}

TEST(ErrorsDeathTest, CheckAbortsWithTheMessage) {
  EXPECT_DEATH(made(Structure::kGrid, {.cell_size = 0}).check(), "cell");
}

}  // namespace
}  // namespace ninecell::test
