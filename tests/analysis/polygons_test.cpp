#include <numbers>

#include "analysis/scenes.h"

namespace ninecell::test {
namespace {

/// For whole numbers, in which the arithmetic is exact.
template <class T>
bool holds(const Polygon<T>& polygon, Point<2, T> p) {
  bool is_inside = false;
  std::uint32_t begin = 0;
  for (const std::uint32_t end : polygon.ends) {
    for (std::uint32_t i = begin; i < end; ++i) {
      const Point<2, T> a = polygon.vertices[i];
      const Point<2, T> b = polygon.vertices[i + 1 < end ? i + 1 : begin];
      const T cross = (a.x - p.x) * (b.y - p.y) - (a.y - p.y) * (b.x - p.x);
      if (cross == 0 && (a.x - p.x) * (b.x - p.x) + (a.y - p.y) * (b.y - p.y) <= 0) return true;
      // Upwards, where the library looks to the right.
      if ((a.x > p.x) != (b.x > p.x) && (cross > 0) == (a.x > p.x)) is_inside = !is_inside;
    }
    begin = end;
  }
  return is_inside;
}

template <class T>
void check_random_polygons(Structure structure, Kind kind) {
  auto scene = make_scene<2, T>(structure, Kind::kLattice, 3000);
  if (kind == Kind::kSparseIds) {
    scene.items.push_back({999'999, {{5, 5}, {5, 5}}, 1});
    scene.index->insert(999'999, {5, 5}).check();
  }
  std::mt19937 random(5);
  std::vector<std::vector<Point<2, T>>> vertices(30);
  std::vector<std::vector<std::uint32_t>> ends(vertices.size());
  std::vector<Polygon<T>> polygons;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    for (std::size_t outline = 0; outline <= i % 3; ++outline) {
      const std::size_t count = 3 + random() % (i % 2 == 0 ? 4 : 90);
      const double size = 1 + random() % 35;
      for (std::size_t k = 0; k < count; ++k) {
        const double angle = 2 * std::numbers::pi * k / count + (i % 5 == 0 ? random() % 7 : 0);
        const double reach = size + random() % 4;
        vertices[i].push_back(
            {static_cast<T>(std::round(25 + reach * std::cos(angle))),
             static_cast<T>(i == 4 ? 9 : std::round(25 + reach * std::sin(angle)))});
      }
      ends[i].push_back(vertices[i].size());
    }
    polygons.push_back({vertices[i], ends[i]});
  }
  Rows<Id> hits;
  points_in_polygons(*scene.index, polygons, hits, {.mask = 1, .sorted = true}).check();
  ASSERT_EQ(hits.size(), polygons.size());
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    std::vector<Id> expected;
    for (const Item<2, T>& item : scene.items) {
      if ((item.mask & 1) != 0 && holds(polygons[i], item.box.min)) expected.push_back(item.id);
    }
    EXPECT_EQ(to_vector(hits[i]), expected) << name_of(structure) << ", polygon " << i;
  }
  EXPECT_GT(hits.total(), 10'000U);
}

TEST(Polygons, EqualAScanOnEdgesAndVertices) {
  for (const Structure structure : kStructures) {
    check_random_polygons<double>(structure, Kind::kEven);
    check_random_polygons<float>(structure, Kind::kSparseIds);
  }
}

std::vector<Id> ids_inside(const Config<2, double>& config, const std::vector<Point2d>& points,
                           const std::vector<Point2d>& outline) {
  const auto index = make_auto(config).value();
  index->assign(points).check();
  Rows<Id> hits;
  points_in_polygons(*index, std::array{Polygon2d{outline}}, hits, {.sorted = true}).check();
  return to_vector(hits[0]);
}

TEST(Polygons, OneUlpDecides) {
  const double above = std::nextafter(0.5, 1);
  EXPECT_EQ(
      ids_inside({}, {{0.5, 0.5}, {0.5, above}, {above, 0.5}}, {{-12, -12}, {24, -12}, {24, 24}}),
      (std::vector<Id>{0, 2}));
}

TEST(Polygons, TheAntimeridianIsOnBothSides) {
  const std::vector<Point2d> places{{180, 0}, {175, 0}, {-175, 0}, {0, 90}};
  const Config<2, double> globe{.geographic = true};
  EXPECT_EQ(ids_inside(globe, places, {{170, 0}, {180, -91}, {180, 9}}), (std::vector<Id>{0, 1}));
  EXPECT_EQ(ids_inside(globe, places, {{-170, 0}, {-180, -9}, {-180, 9}}), (std::vector<Id>{0, 2}));
}

TEST(Polygons, Refusals) {
  const std::vector<Point2d> square{{0, 0}, {9, 0}, {9, 9}, {0, 9}};
  const std::vector<Point2d> broken{{0, 0}, {NAN, 0}, {9, 9}};
  const auto ask = [&](Kind kind, Polygon2d second) {
    const auto scene = make_scene<2, double>(Structure::kAuto, kind, 50);
    Rows<Id> hits;
    const Status status =
        points_in_polygons(*scene.index, std::array{Polygon2d{square}, second}, hits);
    EXPECT_TRUE(hits.empty());
    return status;
  };
  using Ends = std::vector<std::uint32_t>;
  EXPECT_EQ(ask(Kind::kEven, {broken}).row(), 1U);
  EXPECT_EQ(ask(Kind::kEven, {}).row(), 1U);
  for (const Ends& ends : {Ends{3}, Ends{5}, Ends{3, 4}}) {
    EXPECT_EQ(ask(Kind::kEven, {square, ends}).code(), Code::kInvalidArgument);
  }
  EXPECT_EQ(ask(Kind::kBoxes, {square}).code(), Code::kUnsupported);
  EXPECT_EQ(ask(Kind::kPeriodic, {square}).code(), Code::kUnsupported);
}

}  // namespace
}  // namespace ninecell::test
