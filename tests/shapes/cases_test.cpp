// Cases with a known answer, and bad input.

#include <source_location>

#include "core/fixtures.h"

namespace ninecell::test {
namespace {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double kBoundless = kInfinity<double>;
using Circles = std::vector<Sphere2d>;

class Cases : public Structures {};
INSTANTIATE_TEST_SUITE_P(Each, Cases, testing::ValuesIn(kStructures),
                         testing::PrintToStringParamName());

void expect_code(Code code, std::initializer_list<Status> outcomes,
                 std::source_location at = std::source_location::current()) {
  for (const Status& outcome : outcomes) {
    EXPECT_TRUE(outcome.code() == code) << "line " << at.line() << ", entry "
                                        << &outcome - outcomes.begin() << ": " << outcome.message();
  }
}

TEST_P(Cases, ABoxOnAFloorJumpsAndSlidesButDoesNotSink) {
  const auto index = make<2>(Boxes2{{{-9, -1}, {9, 0}}, {{-9, 5}, {9, 6}}, {{4, 0}, {5, 5}}});
  const auto first = [&](const Point2d& direction, bool skips) {
    return checked(
        index->first_hit({Box2d{{0, 0}, {1, 2}}, direction}, {.skip_starting_overlaps = skips}));
  };
  EXPECT_TRUE(first({0, 1}, false) == (Hit<double>{0, 0}));
  EXPECT_TRUE(first({0, 1}, true) == (Hit<double>{1, 3}));
  EXPECT_TRUE(first({1, 0}, true) == (Hit<double>{2, 3}));
  EXPECT_TRUE(first({1, -1}, true) == (Hit<double>{0, 0}));
  EXPECT_TRUE(first({0, -0.0}, false) == (Hit<double>{0, 0}));
  EXPECT_FALSE(first({0, 0}, true));
}

TEST_P(Cases, ARestingBulletDoesNotFailItsBatch) {
  const auto index = make<2>(Circles{{{5, 0}, 1}});
  const std::vector<Sweep2d> bullets = {Ray2d{{0, 0}, {1, 0}}, Ray2d{}, Ray2d{{5, 1}, {}}};
  Rows<Hit<double>> hits;
  require_ok(index->first_hit(bullets, hits));
  EXPECT_TRUE(hits[0][0].t == 4 && hits[1].empty() && hits[2][0].t == 0);
  EXPECT_TRUE(checked(index->normal(bullets[0], 0)) == (Point2d{-1, 0}));
  EXPECT_TRUE(checked(index->normal(bullets[2], 0)) == (Point2d{0, 1}));
  EXPECT_TRUE(checked(index->position(0)) == (Point2d{5, 0}));
}

TEST_P(Cases, ARayWrapsAroundAndHitsAnItemOnce) {
  const auto index = make<2>(Circles{{{2, 5}, 1}}, {.period = {10, 10}});
  const Ray2d ray{{2, 5}, {1, 0}, 100};
  Buffer<Hit<double>> hits;
  require_ok(index->all_hits(Ray2d{{28, -5}, {1, 0}, 100}, hits));
  EXPECT_TRUE(to_vector(hits) == (std::vector<Hit<double>>{{0, 3}}));
  EXPECT_TRUE(checked(index->first_hit(ray, {.skip_starting_overlaps = true}))->t == 9);

  require_ok(index->move(0, Sphere2d{{-1, 25}, 2}));
  EXPECT_TRUE(checked(index->position(0)) == (Point2d{9, 5}));
  EXPECT_EQ(ids_in(index, Sphere2d{{1, 5}, 0}), Ids{0});
  EXPECT_EQ(ids_in(index, Capsule2d{{-39, 0}, {-39, 9}, 0}), Ids{0});
}

TEST_P(Cases, ACapsuleTouchesACornerOrAnEdgeAtJustItsRadius) {
  EXPECT_EQ(ids_in(make<2>(Boxes2{{{3, 5}, {4, 5}}}), Capsule2d{{9, 5}, {5, 2}, 3}), Ids{0});
  const auto index = make<3>(Boxes3{{{4, 8, 6}, {7, 11, 8}}});
  EXPECT_EQ(ids_in(index, Capsule3d{{5, 2, 8}, {9, 9, 3}, 2}), Ids{0});
}

/// Points a few roundings from a long edge, where a rounded side test gives a scatter.
template <class T>
void check_side_test(Structure structure, InstructionSet set) {
  std::vector<Point<2, T>> points;
  Ids above;
  for (Id id = 0; id < 1024; ++id) {
    const Id column = id % 32;
    const Id row = id / 32;
    constexpr T kStep = std::numeric_limits<T>::epsilon();
    points.push_back({T{0.5} + column * kStep, T{0.5} + row * kStep});
    if (row >= column) above.push_back(id);
  }
  const std::array<Point<2, T>, 3> corners{{{-1200, -1200}, {2400, 2400}, {-1200, 2400}}};
  const auto index = filled<2, T>(structure, points, {.instruction_set = set});
  EXPECT_EQ(ids_in(index, Polygon<T>{corners}), above);
  require_ok(index->insert(1024, Box<2, T>{points[1], {1, T{0.5}}}));
  require_ok(index->insert(1025, Box<2, T>{points[0], {1, T{0.5}}}));
  above.push_back(1025);
  EXPECT_EQ(ids_in(index, Polygon<T>{corners}), above);
}

TEST_P(Cases, APolygonsSideTestIsExact) {
  for (const InstructionSet set : instruction_sets()) {
    check_side_test<float>(GetParam(), set);
    check_side_test<double>(GetParam(), set);
  }
}

TEST_P(Cases, ShapesWorkAtTheLimitsOfFloat) {
  for (const float unit : {1e-12F, 1.0F, 1e17F}) {
    const std::vector<Sphere2f> items = {{{0, 3 * unit}, 2 * unit}, {{0, 5 * unit}, 0}};
    const auto index = make<2, float>(items);
    const Point2f west{-9 * unit, 0};
    const Point2f east{9 * unit, 0};
    const std::array corners{west, east, Point2f{0, 2 * unit}};
    EXPECT_EQ(ids_in(index, Capsule2f{west, east, 2 * unit}), Ids{0}) << unit;
    EXPECT_EQ(ids_in(index, OrientedBox2f{{}, {2 * unit, 9 * unit}, 90}), Ids{0}) << unit;
    EXPECT_EQ(ids_in(index, Ring2f{{}, unit / 2, 2 * unit}), Ids{0}) << unit;
    EXPECT_EQ(ids_in(index, Polygon2f{corners}), Ids{0}) << unit;
    EXPECT_EQ(ids_in(index, Capsule2f{west, east, unit / 2}), Ids{}) << unit;
  }
}

TEST(Sorted, AnswersOfEverySizeAscend) {
  Random random(1);
  Buffer<Id> hits;
  for (const Id spread : {1U, 300U}) {
    constexpr Id kCount = 5000;
    Ids ids(kCount);
    std::vector<Point2f> points(kCount);
    for (Id i = 0; i < kCount; ++i) {
      ids[i] = i * spread;
      std::swap(ids[i], ids[random.below(i + 1)]);
      points[i].x = static_cast<float>(i);
    }
    for (const InstructionSet set : instruction_sets()) {
      const auto index = checked(make_grid<2, float>({.instruction_set = set}));
      require_ok(index->assign(points, {.ids = ids}));
      for (Id size = 0; size <= kCount; size += size < 300 ? 1 : 235) {
        const Box2f first{{-1, 0}, {static_cast<float>(size) - 1, 0}};
        require_ok(index->query(first, hits, {.sorted = true}));
        require_same(to_vector(hits), ascending(Ids(ids.begin(), ids.begin() + size)), "sorted");
      }
    }
  }
}

TEST_P(Cases, BadShapesAreRefused) {
  const Points2 square = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  const Points2 broken = {{0, 0}, {1, 0}, {kNotANumber, 1}};
  for (const double period : {0, 10}) {
    const auto index = make<2>(Circles{{{1, 1}, 1}}, {.period = {period, period}});
    const auto ask = [&](Region<2, double> region) { return index->count(region).status(); };
    Buffer<Neighbor<double>> found;
    expect_code(
        Code::kInvalidArgument,
        {ask(Capsule2d{{}, {}, -1}), ask(Capsule2d{{}, {}, kBoundless}),
         ask(Capsule2d{{}, {kNotANumber, 0}, 1}), ask(OrientedBox2d{{}, {1, -1}}),
         ask(OrientedBox2d{{}, {1, kBoundless}}), ask(OrientedBox2d{{}, {1, 1}, kBoundless}),
         ask(Ring2d{{}, 2, 1}), ask(Ring2d{{}, -1, 1}), ask(Ring2d{{}, 0, kNotANumber}),
         ask(Cone2d{{}, {}, 10, 1}), index->nearest(Box2d{{1, 0}, {0, 0}}, 1, found),
         index->nearest(Box2d{{0, 0}, {kBoundless, 0}}, 1, found),
         index->normal(Ray2d{{5, 5}, {1, 0}, 1}, 0).status(),
         index->normal(Ray2d{{1, 1}, {kNotANumber, 0}, 1}, 0).status()});
    expect_code(Code::kOutOfRange, {ask(Capsule2d{{}, {1e200, 0}, 1})});
    expect_code(Code::kUnknownId, {index->normal(Ray2d{{}, {1, 0}, 1}, 7).status()});
    Rows<Id> rows;
    EXPECT_TRUE(index->query(std::vector<Ring2d>{{{}, 1, 2}, {{}, 2, 1}}, rows).row() == 1U);
    EXPECT_TRUE(rows.empty());
    if (period > 0) continue;
    expect_code(Code::kInvalidArgument,
                {ask(Polygon2d{}), ask(Polygon2d{broken}), ask(Polygon2d{square, Ids{3}}),
                 ask(Polygon2d{square, Ids{3, 4}}), ask(Polygon2d{square, Ids{9, 4}})});
  }
  expect_code(Code::kInvalidArgument,
              {make<3>()->count(OrientedBox3d{{}, {1, 1, 1}, {0, 0, 0, 0}}).status()});
}

TEST_P(Cases, BadRoundItemsAreRefused) {
  for (const double period : {0, 10}) {
    const auto index = make<2>(Circles{{{1, 1}, 1}}, {.period = {period, period}});
    const std::uint64_t before = index->checksum();
    const std::array<double, 2> radii = {1, 1};
    const Points2 point(1);
    const std::array<Change<2, double>, 1> round_box{{{Action::kMove, {0, {{}, {1, 1}}, 1, 1}}}};
    expect_code(Code::kInvalidArgument,
                {index->insert(1, Sphere2d{{}, -1}), index->insert(1, Sphere2d{{}, kNotANumber}),
                 index->insert(1, Sphere2d{{}, kBoundless}), index->insert(1, Sphere2d{{}, 1}, 0),
                 index->move(0, Sphere2d{{kNotANumber, 0}, 1}), index->apply(round_box),
                 index->assign(Shapes<2, double>(point).with_radii(radii))});
    expect_code(Code::kOutOfRange, {index->move(0, Sphere2d{{}, 1e200})});
    expect_code(Code::kDuplicateId, {index->insert(0, Sphere2d{{}, 3})});
    expect_code(Code::kUnknownId, {index->move(1, Sphere2d{{}, 3})});
    EXPECT_TRUE(index->assign(Circles{{{}, 2}, {{}, -1}}).row() == 1U);
    EXPECT_EQ(index->checksum(), before);

    require_ok(index->move(0, Sphere2d{{1, 1}, 2}));
    EXPECT_NE(index->checksum(), before);
    index->clear();
    require_ok(index->insert(0, {1, 1}));
    EXPECT_EQ(index->find(0)->radius, 0);
  }
}

TEST_P(Cases, EachSpaceRefusesWhatItCannotAnswer) {
  const Points2 triangle = {{0, 0}, {1, 0}, {1, 1}};
  const auto torus = make<2>(triangle, {.period = {10, 10}});
  const auto globe = make<2>(triangle, {.geographic = true});
  Buffer<Neighbor<double>> found;
  expect_code(
      Code::kUnsupported,
      {torus->count(Polygon2d{triangle}).status(), globe->count(Polygon2d{triangle}).status(),
       globe->count(Capsule2d{}).status(), globe->count(OrientedBox2d{}).status(),
       globe->insert(5, Sphere2d{{}, 1}), globe->assign(Circles{{{}, 1}}),
       globe->normal(Ray2d{}, 0).status(), globe->nearest(Box2d{{}, {1, 1}}, 1, found)});
  expect_code(Code::kUnsupported, {torus->count(Cone2d{{}, {1, 0}, 10}).status(),
                                   torus->count(Capsule2d{{}, {1e6, 1e6}, 1}).status(),
                                   torus->first_hit(Ray2d{{}, {1, 0}}).status()});
}

}  // namespace
}  // namespace ninecell::test
