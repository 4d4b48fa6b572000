#include "core/model/test_allocator.h"
#include "world/interest/crowd.h"

namespace ninecell::test {
namespace {

NINECELL_ON_EVERY_STRUCTURE(Watching);

constexpr std::array<Crowd, 9> kCrowds = {
    {{},
     {.max_visible = 12},
     {.has_boxes = true},
     {.varied_views = true},
     {.varied_views = true, .has_boxes = true},
     {.items = 150, .one_observer_in = 9, .varied_views = true},
     {.leave_margin = 0},
     {.radius_spread = 1},
     {.has_boxes = true, .radius_spread = 1}}};

TEST_P(Watching, EventsRebuildWhatAScanSees) {
  for (const Crowd& crowd : kCrowds) {
    play_crowd(*make_index<2, float>(GetParam()).value(), crowd);
    play_crowd(*make_index<3, double>(GetParam(), {.period = {9, 0, 11}}).value(), crowd);
  }
}

TEST_P(Watching, WorksOnTheGlobe) {
  for (const bool varied : {false, true}) {
    play_crowd(*make_index<2, double>(GetParam(), {.geographic = true}).value(),
               {.varied_views = varied, .unit = 111'000});
  }
}

TEST(Interest, ComparesSetsOfMoreThanAWord) {
  for (const Id margin : {0, 1}) {
    play_crowd(*make_grid<2, float>().value(),
               {.items = 220, .radius = 15, .leave_margin = margin});
  }
}

// Long enough for the stamps that compare sets to run out and start again.
TEST(Interest, StaysRightOverManyTicks) {
  constexpr Id kItems = 2000;
  const auto index = make_grid<2, float>().value();
  Interest<2, float> interest;
  for (Id id = 0; id < kItems; ++id) interest.watch(id, {.radius = 2}).check();
  std::vector<Point2f> points(kItems);
  for (int tick = 0; tick < 80; ++tick) {
    const bool are_close = tick % 2 == 0;
    for (Id id = 0; id < kItems; id += 2) {
      points[id] = {5.0F * static_cast<float>(id), 0};
      points[id + 1] = {points[id].x, are_close ? 1.0F : 3.0F};
    }
    index->assign(points).check();
    interest.update(*index).check();
    ASSERT_EQ(interest.enters().size(), are_close ? kItems : 0) << "tick " << tick;
    ASSERT_EQ(interest.leaves().size(), are_close ? 0 : kItems) << "tick " << tick;
  }
}

// With one radius and no hysteresis, the visible sets are the rows of the search itself.
TEST(Interest, KeepsItsSetsWhenAnUpdateFailsAfterTheSearch) {
  constexpr Id kItems = 200;
  TestAllocator memory;
  const auto index = make_grid<2, float>().value();
  Interest<2, float> interest(&memory);
  for (Id id = 0; id < kItems; ++id) interest.watch(id, {.radius = 2}).check();
  const auto state = [&] {
    std::vector<Ids> visible(kItems);
    for (Id id = 0; id < kItems; ++id) visible[id] = sorted(interest.visible(id));
    return std::tuple(visible, as_id_pairs(interest.enters()), as_id_pairs(interest.leaves()));
  };
  for (const float side : {40.0F, 20.0F, 8.0F, 2.0F}) {
    index->assign(Dice(4).points<2, float>(kItems, 0, side)).check();
    const auto before = state();
    int failures = 0;
    for (;; ++failures) {
      memory.refuse(memory.allocations() + failures);
      const Status status = interest.update(*index);
      memory.relent();
      if (status) break;
      ASSERT_EQ(state(), before);
    }
    EXPECT_GT(failures, 0);
    EXPECT_NE(state(), before);
  }
}

TEST(Interest, LetsSceneryWatchScenery) {
  const auto layers = make_layers<2, float>().value();
  layers->assign_scenery(std::vector<Point2f>{{0, 0}, {1, 0}}).check();
  Interest<2, float> interest;
  for (const Id id : {0, 1}) interest.watch(id, {.radius = 2}).check();
  interest.update(*layers).check();
  EXPECT_EQ(as_id_pairs(interest.enters()), (IdPairs{{0, 1}, {1, 0}}));
  play_crowd<2, float>(*make_layers<2, float>().value(), kCrowds[4]);
}

TEST(Interest, TellsOfAReusedIdAsALeaveAndThenAnEnter) {
  const auto index = make_grid<2, float>().value();
  index->assign(std::vector<Point2f>{{0, 0}, {1, 0}}, {.ids = Ids{0, 5'000'000}}).check();
  Interest<2, float> interest;
  interest.watch(0, {.radius = 2}).check();
  interest.update(*index).check();
  interest.update(*index, {.removed = Ids{5'000'000}}).check();
  EXPECT_EQ(as_id_pairs(interest.leaves()), (IdPairs{{0, 5'000'000}}));
  EXPECT_EQ(as_id_pairs(interest.enters()), (IdPairs{{0, 5'000'000}}));

  index->clear();
  Interest<2, float> moved = std::move(interest);
  moved.update(*index).check();
  EXPECT_EQ(as_id_pairs(moved.leaves()), (IdPairs{{0, 5'000'000}}));
  EXPECT_TRUE(moved.enters().empty());
}

TEST(Interest, RemovalEndsTheWatchAndTheRangeOfAReusedId) {
  const auto index = make_grid<2, float>().value();
  index->assign(std::vector<Point2f>{{0, 0}, {1, 0}, {90, 0}}).check();
  Interest<2, float> interest;
  for (const Id player : {0, 1, 2}) interest.watch(player, {.radius = 2}).check();
  interest.set_range(0, kInfinity<float>).check();
  interest.update(*index).check();
  EXPECT_EQ(sorted(interest.observers_of(0).value()), (Ids{1, 2}));

  index->remove(0).check();
  interest.remove(0).check();
  index->insert(0, Point2f{0, 0}).check();  // a monster
  interest.update(*index).check();
  EXPECT_EQ(as_id_pairs(interest.leaves()), (IdPairs{{0, 1}, {1, 0}, {2, 0}}));
  EXPECT_EQ(as_id_pairs(interest.enters()), (IdPairs{{1, 0}}));
  EXPECT_EQ(interest.unwatch(0).code(), Code::kUnknownId);
}

TEST(Interest, ASwapMarginKeepsACappedViewSteady) {
  const auto index = make_grid<2, float>().value();
  index->assign(std::vector<Point2f>{{0, 0}, {5, 0}, {-6, 0}}).check();
  Interest<2, float> interest;
  interest.watch(0, {.radius = 9, .max_visible = 1, .swap_margin = 1}).check();
  for (const auto& [x, seen] : {std::pair(-6.0F, 1U), {-4.5F, 1}, {-3.5F, 2}, {-5.5F, 2}}) {
    index->move(2, Point2f{x, 0}).check();
    interest.update(*index).check();
    EXPECT_EQ(sorted(interest.visible(0)), Ids{seen}) << x;
  }
}

// Rounding makes the distance grow by far more than the length of the step.
TEST(Interest, SeesATinyStepAwayFromAHugeRoundObserver) {
  const auto index = make_grid<2, float>().value();
  Interest<2, float> interest;
  index->insert(0, Sphere2f{{-1e6F, 0}, 1e6F}).check();
  index->insert(1, Point2f{1.03F, 0}).check();
  for (Id id = 0; id < 50; ++id) interest.watch(id, {.radius = 1}).check();
  for (int tick = 0; tick < 3; ++tick) interest.update(*index).check();
  ASSERT_EQ(sorted(interest.visible(0)), Ids{1});
  index->move(1, Point2f{1.04F, 0}).check();
  interest.update(*index).check();
  EXPECT_EQ(as_id_pairs(interest.leaves()), (IdPairs{{0, 1}, {1, 0}}));
}

TEST(Interest, CopiesItselfAndAnEmptyOne) {
  const auto index = make_grid<2, float>().value();
  index->assign(std::vector<Point2f>{{0, 0}, {1, 0}}).check();
  Interest<2, float> interest;
  interest.watch(0, {.radius = 2}).check();
  interest.update(*index).check();
  interest.copy_from(interest).check();
  EXPECT_EQ(sorted(interest.visible(0)), Ids{1});
  interest.copy_from(Interest<2, float>()).check();
  EXPECT_TRUE(interest.visible(0).empty() && interest.enters().empty());
  EXPECT_TRUE(interest.observers_of(1).value().empty());
}

TEST(Interest, RefusesBadRanges) {
  Interest<2, float> interest;
  EXPECT_EQ(interest.set_range(0, -1).code(), Code::kInvalidArgument);
  EXPECT_EQ(interest.set_range(0, NAN).code(), Code::kInvalidArgument);
  EXPECT_EQ(interest.set_range(4'000'000'000, 1).code(), Code::kOutOfRange);
}

TEST(Interest, RefusesBadViews) {
  Interest<2, float> interest;
  EXPECT_EQ(interest.watch(0, {.radius = -1}).code(), Code::kInvalidArgument);
  EXPECT_EQ(interest.watch(0, {.radius = NAN}).code(), Code::kInvalidArgument);
  EXPECT_EQ(interest.watch(0, {.radius = 2, .leave_radius = 1}).code(), Code::kInvalidArgument);
  EXPECT_EQ(interest.watch(0, {.radius = 2, .leave_radius = NAN}).code(), Code::kInvalidArgument);
  EXPECT_EQ(interest.watch(0, {.swap_margin = -1}).code(), Code::kInvalidArgument);
  EXPECT_EQ(interest.watch(0, {.swap_margin = NAN}).code(), Code::kInvalidArgument);
  EXPECT_EQ(interest.watch(4'000'000'000, {.radius = 1}).code(), Code::kOutOfRange);
  EXPECT_EQ(interest.unwatch(0).code(), Code::kUnknownId);
}

}  // namespace
}  // namespace ninecell::test
