// Tick after tick of bulk builds. A grid keeps its plan while little changes.

#include "core/fixtures.h"
#include "support/scan.h"

namespace ninecell::test {
namespace {

TEST_P(Variants, TicksMatchTheScanAsACrowdCreepsAndStragglersLeap) {
  std::vector<Point2f> points = uniform_points<2, float>(600, 0, 250);
  const auto index = make<2, float>(points, {.radius = 10});
  Pairs pairs;
  for (Id tick = 0; tick < 12; ++tick) {
    for (Point2f& point : points) point.x += 3;
    points[tick].y = tick % 3 == 0 ? -8 : 1000;
    require_ok(index->assign(points));
    require_ok(index->validate());
    require_ok(index->pairs(10, pairs, {.sorted = true}));
    ASSERT_EQ(to_vector(pairs), (scan_of<2, float>(points).pairs(10))) << "tick " << tick;
  }
}

TEST(Ticks, TheCellsFollowACrowdThatGathersSlowly) {
  std::vector<Point2f> points = uniform_points<2, float>(4000, -300, 300);
  const auto index = filled<2, float>(Structure::kGrid, points, {});
  for (int tick = 0; tick < 300; ++tick) {
    for (Point2f& point : points) point = {0.99F * point.x, 0.99F * point.y};
    require_ok(index->assign(points));
  }
  const float fresh = filled<2, float>(Structure::kGrid, points, {})->stats().cell_size;
  EXPECT_NEAR(index->stats().cell_size, fresh, fresh / 4);
}

TEST(Ticks, TheCellsFollowANewRadius) {
  const std::vector<Point2f> points = uniform_points<2, float>(4000, 0, 600);
  const auto index = filled<2, float>(Structure::kGrid, points, {.radius = 10});
  require_ok(index->set_usual_radius(30));
  require_ok(index->assign(points));
  EXPECT_EQ(index->stats().cell_size, 30);
}

}  // namespace
}  // namespace ninecell::test
