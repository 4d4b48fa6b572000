#include "core/model/test_allocator.h"
#include "world/life.h"

namespace ninecell::test {
namespace {

NINECELL_ON_EVERY_STRUCTURE(Rollback);

TEST_P(Rollback, KeepsTheOrderOfAnswers) {
  const auto index = make_index<2, float>(GetParam()).value();
  Id id = 0;
  for (const Point2f& at : {Point2f{15, 20}, {39, 4}, {27, 10}}) index->insert(id++, at).check();
  const auto hits = [&] {
    Buffer<Id> found;
    index->query(Sphere2f{{25, 10}, 100}, found).check();
    return Ids(found.begin(), found.end());
  };
  const Ids before = hits();
  const auto history = make_snapshots<2, float>(1).value();
  history->publish(0, *index).check();
  history->restore(0, *index).check();
  EXPECT_EQ(before.size(), 3);
  EXPECT_EQ(hits(), before);
}

TEST_P(Rollback, RestoresTheSameFutureInEverySpace) {
  for (const auto& recipe : recipes_of<2, double>(GetParam())) {
    SCOPED_TRACE(recipe.name);
    const auto world = lived_in(recipe, 1);
    const auto history = make_snapshots(3, Structure::kAuto, recipe.config).value();
    Life life(recipe, 2);
    for (std::uint64_t tick = 0; tick < 3; ++tick) {
      history->publish(tick, *world).check();
      life.play(*world, 200);
    }
    history->restore(0, *world).check();
    expect_same_future(*world, *lived_in(recipe, 1), recipe, 500);
  }
}

/// Each agent adds up pushes in the order of its hits, and leans towards the first.
void push_agents(Index2f& world, Id agents) {
  Buffer<Id> hits;
  for (Id id = 0; id < agents; ++id) {
    Point2f at = world.position(id).value();
    world.query(Sphere2f{at, 12}, hits, {.ignore = id}).check();
    float weight = -0.2F;
    for (const Id other : hits) {
      const Point2f from = world.position(other).value();
      at = {at.x + (at.x - from.x) * weight, at.y + (at.y - from.y) * weight};
      weight = 0.05F;
    }
    world.move(id, at).check();
  }
}

TEST_P(Rollback, ReplaysTwoThousandAgentsBitForBit) {
  constexpr Id kAgents = 2000;
  constexpr std::uint64_t kTicks = 10;
  constexpr std::uint64_t kBackTo = 4;
  const auto world = make_index<2, float>(GetParam(), {.radius = 12}).value();
  const auto history = make_snapshots<2, float>(kTicks).value();
  const auto play_from = [&](std::uint64_t first) {
    for (std::uint64_t tick = first; tick < kTicks; ++tick) {
      history->publish(tick, *world).check();
      push_agents(*world, kAgents);
    }
    return items_of(*world);
  };
  world->assign(Dice(3).points<2, float>(kAgents, 0, 400)).check();
  const auto first_run = play_from(0);

  history->restore(kBackTo, *world).check();
  EXPECT_TRUE(play_from(kBackTo) == first_run);

  // The same positions in a fresh layout do not suffice, or this test would show nothing.
  std::vector<Point2f> positions;
  for (Id id = 0; id < kAgents; ++id)
    positions.push_back(history->at(kBackTo)->position(id).value());
  world->assign(positions).check();
  EXPECT_FALSE(play_from(kBackTo) == first_run);
}

struct Level {
  static constexpr Id kHero = 0;
  static constexpr Id kWall = 1;
  static constexpr Id kDoor = 2;

  explicit Level(Structure movers, Allocator* allocator = nullptr)
      : layers(make_layers<2, float>(Structure::kTree, movers, {.allocator = allocator}).value()) {
    layers->insert(kHero, Point2f{5, 5}).check();
    layers->insert_scenery(kWall, {{0, 0}, {10, 1}}).check();
    layers->insert_scenery(kDoor, {{10, 0}, {12, 1}}, 4).check();
  }

  void open_door(float by) const {
    layers->move(kDoor, Box2f({10 + by, 0}, {12 + by, 1})).check();
    layers->move(kHero, Point2f{11, by}).check();
  }
  [[nodiscard]] auto contents() const {
    layers->validate().check();
    return std::pair(items_of(layers->scenery()), items_of(layers->movers()));
  }

  std::unique_ptr<Layers<2, float>> layers;
  std::unique_ptr<Snapshots<2, float>> history = make_snapshots<2, float>(4).value();
};

TEST_P(Rollback, RestoresBothLayers) {
  const Level level(GetParam());
  const auto closed = level.contents();
  level.history->publish(0, *level.layers).check();
  level.open_door(2);
  level.layers->remove(Level::kWall).check();
  level.history->restore(0, *level.layers).check();
  EXPECT_EQ(level.contents(), closed);

  const Level other(GetParam() == Structure::kHash ? Structure::kGrid : Structure::kHash);
  other.open_door(1);
  level.history->restore(0, *other.layers).check();
  EXPECT_EQ(other.contents(), closed);
}

TEST_P(Rollback, ASnapshotOfTheMoversPutsMovedSceneryBack) {
  const Level level(GetParam());
  std::vector<decltype(level.contents())> past;
  for (std::uint64_t tick = 0; tick < 3; ++tick) {
    past.push_back(level.contents());
    level.history->publish(tick, level.layers->movers()).check();
    level.open_door(static_cast<float>(tick + 1));
  }
  for (const std::uint64_t tick : {2, 1, 0, 0, 2, 0}) {
    EXPECT_STREQ(level.history->restore(tick, *level.layers).reason(), "ok");
    EXPECT_EQ(level.contents(), past[tick]) << "tick " << tick;
  }
}

TEST_P(Rollback, SceneryComesBackHoweverItWasMoved) {
  const std::vector<Box2f> open{{{12, 0}, {14, 1}}};
  const Ids door{Level::kDoor};
  for (int way = 0; way < 3; ++way) {
    const Level level(GetParam());
    Index2f& world = *level.layers;
    const auto closed = level.contents();
    level.history->publish(0, level.layers->movers()).check();
    if (way == 0) world.move(open, {.ids = door}).check();
    if (way == 1) world.apply({{{Action::kReplace, {Level::kDoor, open[0], 8}}}}).check();
    if (way == 2) world.move(Level::kDoor, Sphere2f{{13, 0}, 1}).check();
    level.history->restore(0, world).check();
    EXPECT_EQ(level.contents(), closed) << "way " << way;
  }
}

TEST_P(Rollback, ASnapshotOfTheMoversRevivesNoSceneryThatIsGone) {
  const Level level(GetParam());
  level.open_door(2);
  for (const Id id : {Level::kWall, Level::kDoor}) level.layers->remove(id).check();
  const auto ruined = level.contents();
  level.history->publish(0, level.layers->movers()).check();
  level.history->restore(0, *level.layers).check();
  EXPECT_EQ(level.contents(), ruined);
}

TEST_P(Rollback, ARefusedRestoreLeavesTheDoorOpen) {
  for (std::uint64_t allowed = 0;; ++allowed) {
    TestAllocator allocator;
    const Level level(GetParam(), &allocator);
    const auto closed = level.contents();
    level.history->publish(0, level.layers->movers()).check();
    level.open_door(2);
    const auto open = level.contents();
    allocator.refuse(allocator.allocations() + allowed);
    const Status status = level.history->restore(0, *level.layers);
    ASSERT_EQ(level.contents(), status ? closed : open);
    if (status) break;
    ASSERT_EQ(status.code(), Code::kOutOfMemory);
  }
}

}  // namespace
}  // namespace ninecell::test
