#include <cmath>

#include "core/model/test_allocator.h"
#include "world/model.h"

namespace ninecell::test {
namespace {

std::vector<Point2f> even_spread(unsigned seed = 1) {
  return Dice(seed).points<2, float>(10'000, 0, 1000);
}

/// A third of the items are in a spot a thousandth as wide as the world.
std::vector<Point2f> hot_spot() {
  std::vector<Point2f> points = even_spread();
  std::ranges::copy(Dice(2).points<2, float>(3300, 500, 501), points.begin());
  return points;
}

/// Even clumps, with vast spaces between them.
std::vector<Point2f> islands() {
  std::vector<Point2f> points = Dice(3).points<2, float>(10'000, 0, 300);
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i].x += 1e5F * static_cast<float>(i % 3);
    points[i].y += 1e5F * static_cast<float>(i % 2);
  }
  return points;
}

bool is_a_tree(const Index2f& index) {
  const Structure structure = index.stats().structure;
  return structure == Structure::kTree || structure == Structure::kHybrid;
}

TEST(Auto, FollowsTheDataAtEachAssign) {
  const auto index = make_auto<2, float>().value();
  index->assign(even_spread()).check();
  EXPECT_EQ(index->stats().structure, Structure::kGrid);
  index->assign(hot_spot()).check();
  EXPECT_TRUE(is_a_tree(*index));
  index->assign(even_spread()).check();
  EXPECT_EQ(index->stats().structure, Structure::kGrid);
  index->assign(islands()).check();
  EXPECT_NE(index->stats().structure, Structure::kGrid);
  EXPECT_LE(index->stats().fullest_cell, TreeConfig<float>().leaf_capacity);
}

TEST(Auto, RetunesAtACommitAndAsInsertsGrowIt) {
  const std::vector<Point2f> crowded = hot_spot();
  const auto grown = make_auto<2, float>().value();
  const auto moved = make_auto<2, float>().value();
  moved->assign(even_spread()).check();
  Deferred<2, float> deferred;
  for (Id id = 0; id < crowded.size(); ++id) {
    const Id shuffled = id * 7 % 10'000;
    grown->insert(shuffled, crowded[shuffled], 1 + shuffled % 3).check();
    deferred.lane().move(id, crowded[id]);
    deferred.lane().set_mask(id, 1 + id % 3);
  }
  deferred.commit(*moved).check();
  EXPECT_TRUE(is_a_tree(*grown));
  EXPECT_TRUE(is_a_tree(*moved));
  EXPECT_EQ(contents_of(*grown), contents_of(*moved));
  EXPECT_EQ(moved->find(5)->mask, 3U);
}

// Cells serve a ring well only where they are asked about its own neighbourhood.
TEST(Auto, KeepsCellsThatAreMostlyEmptyOnlyForARadius) {
  std::vector<Point2f> ring(10'000);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const auto angle = static_cast<float>(i) * 2.4F;
    ring[i] = {1000 * std::cos(angle), 1000 * std::sin(angle)};
  }
  const auto untold = make_auto<2, float>().value();
  const auto told = make_auto<2, float>({.radius = 2}).value();
  untold->assign(ring).check();
  told->assign(ring).check();
  EXPECT_TRUE(is_a_tree(*untold));
  EXPECT_EQ(told->stats().structure, Structure::kGrid);
}

TEST(Auto, FollowsItsRadiusHint) {
  const auto index = make_auto<2, float>({.radius = 15}).value();
  index->assign(even_spread()).check();
  EXPECT_EQ(index->stats().cell_size, 15);
  index->set_usual_radius(40).check();
  Deferred<2, float>().commit(*index).check();
  EXPECT_EQ(index->stats().cell_size, 40);
  EXPECT_EQ(index->set_usual_radius(-1).code(), Code::kInvalidArgument);
}

// The spot shrinks until the structure changes, and then trembles about that width.
TEST(Auto, DoesNotFlapAtAThreshold) {
  const auto index = make_auto<2, float>().value();
  const auto assign = [&](double width) {
    std::vector<Point2f> points = even_spread();
    std::ranges::copy(Dice(2).points<2, float>(3300, 0, width), points.begin());
    index->assign(points).check();
  };
  double width = 1000;
  for (; !is_a_tree(*index) && width > 1; width *= 0.9) assign(width);
  for (const double scale : {1.3, 0.9, 1.4, 1.0, 1.3}) {
    assign(width * scale);
    EXPECT_TRUE(is_a_tree(*index)) << scale;
  }
}

TEST(Auto, LosesNothingIfARetuneFails) {
  const std::vector<Point2f> before = Dice(4).points<2, float>(4000, 0, 1000);
  std::vector<Point2f> after = before;
  std::ranges::copy(Dice(5).points<2, float>(1400, 0, 0.1), after.begin());
  for (std::uint64_t refused = 0;; ++refused) {
    TestAllocator memory;
    const auto index = make_auto<2, float>({.allocator = &memory}).value();
    index->assign(before).check();
    after.back().x = NAN;
    ASSERT_EQ(index->assign(after).row(), 3999U);
    after.back().x = 0;
    memory.refuse(memory.allocations() + refused);
    const std::vector<Point2f>& held = index->assign(after) ? after : before;
    index->validate().check();
    for (Id id = 0; id < held.size(); ++id) ASSERT_EQ(index->position(id).value(), held[id]);
    if (memory.has_refused()) continue;
    EXPECT_TRUE(is_a_tree(*index));
    break;
  }
}

TEST(Auto, AnswersAsAScanDoesAndJoinsWithPlainIndexes) {
  Dice dice(12);
  const auto index = make_auto<3, double>().value();
  const auto other = make_grid<3, double>().value();
  Model<3, double> model;
  Model<3, double> other_model;
  for (const double spread : {100.0, 1e-3, 1e9}) {
    const auto draw = [&] {
      const Point3d at = dice.point<3, double>(0, dice.below(2) == 0 ? spread : 10);
      return Box3d(at, {at.x + dice.below(2), at.y, at.z});
    };
    churn(*index, model, 300, dice, draw);
    churn(*other, other_model, 40, dice, draw);
    expect_answers_at(*index, model, draw().min, dice);
    expect_pairs(*index, model, 1.0);
    expect_join(*other, other_model, *index, model, 2.0);
    expect_join(*index, model, *other, other_model, 2.0);
  }
}

TEST(Auto, TakesACellSizeThatAGridWouldRefuse) {
  const auto index =
      make_auto<2, float>({.bounds = {{0, 0}, {1e6, 1e6}}, .cell_size = 0.01F}).value();
  index->assign(even_spread()).check();
  EXPECT_LT(index->stats().bytes, 10'000U * 400);
  EXPECT_STREQ(name_of(Structure::kAuto), "auto");
}

}  // namespace
}  // namespace ninecell::test
