#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "draw/picture.h"
#include "ninecell/draw.h"
#include "ninecell/ninecell.h"
#include "support/scan.h"

namespace ninecell {
namespace {

using test::Picture;
using testing::HasSubstr;
using testing::Not;

constexpr std::array kStructures{Structure::kGrid, Structure::kHash, Structure::kTree,
                                 Structure::kHybrid};

template <int D>
std::vector<Point<D, double>> scatter(std::size_t count) {
  std::mt19937 random(1);
  std::vector<Point<D, double>> points(count);
  for (auto& point : points) {
    for (int axis = 0; axis < D; ++axis)
      point[axis] = static_cast<double>(random() % 100000) / 1000;
  }
  return points;
}

template <int D>
IndexPtr<D, double> holding(const Shapes<D, double>& shapes,
                            Structure structure = Structure::kTree) {
  auto index = make_index<D, double>(structure).value();
  index->assign(shapes).check();
  return index;
}

TEST(Svg, TheHitsAreTheDotsInsideTheCircle) {
  const auto points = scatter<2>(900);
  test::Scan<2, double> scan;
  for (Id id = 0; id < points.size(); ++id) scan.put({id, {points[id], points[id]}});
  const Sphere2d sphere{{40, 60}, 17};
  const std::size_t hits = scan.query(sphere).size();

  for (const Structure structure : kStructures) {
    SCOPED_TRACE(name_of(structure));
    const Picture picture{draw_svg(*holding<2>(points, structure), {.query = sphere}).value()};
    const auto in_circle = [circle = picture.circle()](Point2d dot) {
      return std::hypot(dot.x - circle.center.x, dot.y - circle.center.y) <= circle.radius;
    };
    EXPECT_EQ(picture.points("items").size(), points.size());
    EXPECT_EQ(picture.points("hits").size(), hits);
    for (const char* layer : {"items", "candidates", "hits"}) {
      EXPECT_EQ(std::ranges::count_if(picture.points(layer), in_circle), hits) << layer;
    }
    EXPECT_GT(picture.points("candidates").size(), hits);
    EXPECT_LT(picture.points("candidates").size(), points.size() / 2);
    EXPECT_THAT(picture.svg, HasSubstr('>' + std::to_string(hits) + " hits<"));
    for (const char* layer : {"cells", "crowding", "visited"}) EXPECT_NE(picture.layer(layer), "");
  }
}

template <int D>
void expect_outline_around_hits(Region<D, double> region, Axis along = Axis::kZ) {
  const Picture picture{draw_svg(*holding<D>(scatter<D>(600)), region, {.along = along}).value()};
  const auto inside = [outline = picture.points("query")](Point2d dot) {
    return test::polygon_holds(outline, dot);
  };
  const auto hits = picture.points("hits");
  EXPECT_GT(hits.size(), 5U);
  EXPECT_TRUE(std::ranges::all_of(hits, inside));
  // In 3D, items in front of the shape and behind it are inside its outline too.
  const auto seen_inside = std::ranges::count_if(picture.points("items"), inside);
  EXPECT_LE(seen_inside, D == 2 ? hits.size() : 500);
}

TEST(Svg, EveryShapeEnclosesItsHits) {
  expect_outline_around_hits<2>(Box2d{{-kInfinity<double>, 20}, {45, 70}});
  expect_outline_around_hits<2>(Cone2d{{20, 30}, {2, 1}, 25});
  expect_outline_around_hits<2>(Cone2d{{50, 50}, {0, -1}, 140, 30});
  expect_outline_around_hits<2>(Frustum2d{{{{{1, -1}, 0}, {{1, 2}, -90}}}});
  expect_outline_around_hits<2>(Capsule2d{{70, 20}, {30, 60}, 12});
  expect_outline_around_hits<2>(OrientedBox2d{{50, 50}, {38, 9}, 30});
  const std::vector<Point2d> arrow{{10, 10}, {50, 40}, {90, 10}, {50, 90}};
  expect_outline_around_hits<2>(Polygon2d{arrow});
  for (const Axis along : {Axis::kX, Axis::kY, Axis::kZ}) {
    expect_outline_around_hits<3>(Capsule3d{{70, 20, 30}, {30, 60, 50}, 15}, along);
    expect_outline_around_hits<3>(OrientedBox3d{{50, 50, 50}, {40, 9, 15}, {1, 2, 3, 4}}, along);
    expect_outline_around_hits<3>(Box3d{{10, 20, 60}, {50, 45, 95}}, along);
    expect_outline_around_hits<3>(Cone3d{{10, 20, 5}, {1, 1, 3}, 25, 80}, along);
    expect_outline_around_hits<3>(
        Frustum3d{{{{{-1, -1, -1}, 90}, {{1, 0, 0}, -5}, {{0, 1, 0}, -5}, {{0, 0, 1}, -5}}}},
        along);
  }
}

TEST(Svg, RingsAndPolygonsShowTheirHoles) {
  const auto index = holding<2>(scatter<2>(600));
  const Picture ring{draw_svg(*index, Ring2d{{50, 50}, 20, 40}).value()};
  const Sphere2d outer = ring.circle(0);
  EXPECT_NEAR(ring.circle(1).radius, outer.radius / 2, 0.1);
  ASSERT_GT(ring.points("hits").size(), 100U);
  for (const Point2d dot : ring.points("hits")) {
    const double distance = std::hypot(dot.x - outer.center.x, dot.y - outer.center.y);
    EXPECT_NEAR(distance, 0.75 * outer.radius, 0.25 * outer.radius + 0.2);
  }

  const std::vector<Point2d> corners{{0, 0}, {99, 0}, {0, 99}, {9, 9}, {40, 9}, {9, 40}};
  const std::vector<std::uint32_t> ends{3, 6};
  const Picture yard{draw_svg(*index, Polygon2d{corners, ends}).value()};
  EXPECT_EQ(yard.points("query").size(), 6U);
  EXPECT_THAT(yard.layer("query"), testing::ContainsRegex("evenodd\" d=\"M[^M]*zM[^M]*z\""));
}

TEST(Svg, RoundItemsAreCirclesOfTheirOwnSize) {
  const auto index = holding<2>(std::vector<Sphere2d>{{{0, 0}, 4}, {{30, 9}, 2}});
  const Picture picture{draw_svg(*index, Sphere2d{{12, 0}, 8}).value()};
  const Sphere2d query = picture.circle();
  const std::vector<Point2d> left_ends = picture.points("hits");
  ASSERT_EQ(left_ends.size(), 1U);
  EXPECT_NEAR(left_ends[0].x, query.center.x - 2 * query.radius, 0.3);
  EXPECT_NEAR(left_ends[0].y, query.center.y, 0.1);
  const std::string hits = picture.layer("hits");
  EXPECT_NEAR(std::stod(hits.substr(hits.find('a', hits.find(" d=")) + 1)), query.radius / 2, 0.2);
  EXPECT_EQ(picture.points("items").size(), 2U);
}

TEST(Svg, ExtremeRegionsAndRadiiGiveOnlyFiniteNumbers) {
  const std::vector<Point2d> sliver{{-1e150, 0}, {1e150, 0}, {0, 1e-300}};
  const auto index = holding<2>(std::vector<Sphere2d>{{{0, 0}, 1e149}, {{1, 1}, 1e-300}});
  const auto expect_finite = [&](Region<2, double> region) {
    for (const auto& view : {std::optional<Box2d>(), std::optional(Box2d{{0, 0}, {2, 2}})}) {
      EXPECT_THAT(draw_svg(*index, region, {.view = view}).value(),
                  testing::AllOf(Not(HasSubstr("nan")), Not(HasSubstr("inf"))));
    }
  };
  expect_finite(Capsule2d{});
  expect_finite(Capsule2d{{-1e150, 0}, {1e150, 1e150}, 1e150});
  expect_finite(OrientedBox2d{});
  expect_finite(OrientedBox2d{{}, {1e150, 1}, 1e308});
  expect_finite(Ring2d{{}, kInfinity<double>, kInfinity<double>});
  expect_finite(Polygon2d{sliver});
}

TEST(Svg, TheRemainingAxesRunRightAndUp) {
  const std::vector<Point3d> points{{0, 0, 0}, {1, 2, 6}};
  for (const auto& [along, slope] : {std::pair{Axis::kX, 3.0}, {Axis::kY, 6.0}, {Axis::kZ, 2.0}}) {
    const auto dots =
        Picture{draw_svg(*holding<3>(points), {.along = along}).value()}.points("items");
    ASSERT_EQ(dots.size(), 2U);
    EXPECT_NEAR((dots[0].y - dots[1].y) / (dots[1].x - dots[0].x), slope, 0.02);
  }
}

TEST(Svg, AMillionPointsMakeASmallFileWithACloseUp) {
  const auto points = scatter<2>(1'000'000);
  const auto index = holding<2>(points, Structure::kGrid);
  const Picture all{draw_svg(*index, {.query = Sphere2d{{50, 50}, 45}, .width = 8192}).value()};
  EXPECT_LT(all.svg.size(), 1'500'000U);
  EXPECT_THAT(all.svg, HasSubstr("in a square"));

  const Picture few{draw_svg(*index, {.query = NearestQuery<2, double>{{50, 50}, 12}}).value()};
  EXPECT_THAT(few.svg, HasSubstr("Around the query"));
  EXPECT_EQ(few.points("hits").size(), 12U);
  EXPECT_GT(few.circle().radius, 30);
}

TEST(Svg, DensityCountsEveryItem) {
  std::vector<Point2d> points(40'000, {1, 1});
  points.push_back({9, 9});
  EXPECT_THAT(draw_svg(*holding<2>(points)).value(), HasSubstr("up to 40,000 items in a square"));
}

TEST(Svg, ExtremeInputGivesOnlyFiniteNumbers) {
  constexpr double kEndless = kInfinity<double>;
  const std::vector<std::vector<Point2d>> scenes{{},
                                                 {{3, 4}},
                                                 {{0, 1}, {0, 2}},
                                                 {{0, 0}, {1e-320, 0}},
                                                 {{1e150, 1e150}},
                                                 {{-1e150, 0}, {1e150, 1}},
                                                 {{1e9, 1e9}, {1e9 + 1e-3, 1e9}}};
  const std::vector<DrawnQuery<2, double>> queries{
      {},
      Sphere2d{{3, 4}, 0},
      Sphere2d{{0, 0}, kEndless},
      Sphere2d{{-1e150, 1e150}, 1},
      Box2d{{-kEndless, -kEndless}, {kEndless, kEndless}},
      Box2d{{1e100, 1e100}, {kEndless, kEndless}},
      NearestQuery<2, double>{{0, 0}, 0},
      NearestQuery<2, double>{{0, 0}, SIZE_MAX},
      Ray2d{{0, 0}, {0, 1e-20}},
      Ray2d{{3, 4}, {0, 0}},
      Cone2d{{0, 0}, {1, 0}, 180},
      Frustum2d{}};
  for (const Structure structure : kStructures) {
    for (const auto& scene : scenes) {
      const auto index = holding<2>(scene, structure);
      for (const auto& query : queries) {
        const std::string svg = draw_svg(*index, {.query = query}).value();
        ASSERT_THAT(svg, testing::AllOf(Not(HasSubstr("nan")), Not(HasSubstr("inf"))));
        ASSERT_LT(svg.size(), 20'000U);
      }
    }
  }
}

TEST(Svg, LabelsStayText) {
  auto index = make_grid<2, float>().value();
  index->insert(7, Point2f{1, 1}).check();
  const auto label = [](Id id) { return "</text><b>&\x01\xff\xc3\xa9" + std::to_string(id); };
  const std::string svg = draw_svg(*index, {.title = "<i>", .label = label}).value();
  EXPECT_THAT(svg, HasSubstr(">&lt;/text&gt;&lt;b&gt;&amp;\uFFFD\uFFFD\u00e97<"));
  EXPECT_THAT(svg, Not(HasSubstr("<i>")));
}

TEST(Svg, TheViewAndTheMaskAreHonoured) {
  auto index = make_tree<2, double>().value();
  for (Id id = 0; id < 10; ++id) index->insert(id, Point2d{1.0 * id, 1.0 * id}, 1 + id % 2).check();
  const Picture picture{
      draw_svg(*index,
               {.query = Sphere2d{{0, 0}, 99}, .mask = 2, .view = Box2d{{1.5, 1.5}, {5.5, 5.5}}})
          .value()};
  EXPECT_EQ(picture.points("items").size(), 4U);
  EXPECT_EQ(picture.points("hits").size(), 2U);
}

TEST(Svg, BadOptionsAreErrors) {
  const auto index = holding<2>(scatter<2>(5));
  EXPECT_EQ(draw_svg(*index, {.width = 10}).status().code(), Code::kOutOfRange);
  EXPECT_FALSE(draw_svg(*index, {.query = Sphere2d{{0, 0}, -1}}).ok());
  EXPECT_FALSE(draw_svg(*index, Polygon2d{}).ok());
  EXPECT_FALSE(draw_svg(*index, Ring2d{}, {.query = Sphere2d{}}).ok());
  EXPECT_FALSE(draw_svg(*index, {.view = Box2d{{1, 1}, {0, 2}}}).ok());
  EXPECT_FALSE(draw_svg(*index, {.view = Box2d{{1, 1}, {1, 1}}}).ok());
  EXPECT_FALSE(draw_svg(*index, {.view = Box2d{{1, 1}, {2, NAN}}}).ok());
}

}  // namespace
}  // namespace ninecell
