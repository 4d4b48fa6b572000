#include "core/model/test_allocator.h"
#include "support/global_new.h"
#include "world/contacts/arena.h"

namespace ninecell::test {
namespace {

NINECELL_ON_EVERY_STRUCTURE(ContactsTest);

constexpr int kArenaTicks = 120;

template <int D, class T>
void expect_contacts_of_a_scan(Structure structure, const ArenaSetup<D, T>& setup) {
  const unsigned seed = 100 * static_cast<unsigned>(structure) + D;
  Arena<D, T> arena(structure, setup, seed);
  Contacts<D, T> contacts(setup.radius);
  for (int tick = 0; tick < kArenaTicks; ++tick) {
    if (tick >= kArenaTicks / 2 && tick % 20 == 0) arena.change_meeting(contacts);
    arena.tick();
    arena.expect_update();
    contacts.update(arena.index()).check();
    ASSERT_NO_FATAL_FAILURE(arena.check(contacts)) << "seed " << seed << ", tick " << tick;
  }
  EXPECT_GT(arena.events(), kArenaTicks);
}

TEST_P(ContactsTest, MatchAScanOfPoints) {
  expect_contacts_of_a_scan<2, float>(GetParam(), {.bodies = Bodies::kPoints, .radius = 2.5});
  expect_contacts_of_a_scan<3, double>(GetParam(), {.bodies = Bodies::kPoints, .radius = 2.5});
  expect_contacts_of_a_scan<2, float>(GetParam(), {.bodies = Bodies::kPoints, .side = 0.75});
}

TEST_P(ContactsTest, MatchAScanOfBoxes) {
  expect_contacts_of_a_scan<2, float>(GetParam(), {.bodies = Bodies::kBoxes});
  expect_contacts_of_a_scan<3, double>(GetParam(), {.bodies = Bodies::kBoxes, .radius = 0.5});
}

TEST_P(ContactsTest, MatchAScanOfRoundItemsAmongOthers) {
  expect_contacts_of_a_scan<2, float>(GetParam(), {.radius = 0.5});
  expect_contacts_of_a_scan<3, double>(GetParam(), {});
}

TEST_P(ContactsTest, MatchAScanWhereAStepIsOneRounding) {
  expect_contacts_of_a_scan<2, float>(GetParam(), {.radius = 0.25, .corner = 1 << 19});
}

TEST_P(ContactsTest, MatchAScanInPeriodicSpace) {
  expect_contacts_of_a_scan<2, float>(GetParam(), {.config = {.period = {32, 32}}, .radius = 0.5});
  expect_contacts_of_a_scan<3, double>(GetParam(), {.config = {.period = {14, 0, 14}}});
}

TEST_P(ContactsTest, MatchAScanOnTheGlobe) {
  expect_contacts_of_a_scan<2, double>(
      GetParam(),
      {.config = {.geographic = true}, .bodies = Bodies::kPoints, .radius = 2e5, .corner = 57});
}

TEST_P(ContactsTest, MatchAScanOfLayers) {
  expect_contacts_of_a_scan<2, float>(GetParam(), {.radius = 0.5, .has_layers = true});
  expect_contacts_of_a_scan<3, double>(GetParam(),
                                       {.config = {.period = {14, 14, 14}}, .has_layers = true});
}

/// A row of sleepers far from the origin, so that what happens near it counts as little movement.
void add_sleepers(Index2f& index) {
  for (Id id = 10; id < 50; ++id)
    index.insert(id, Point2f{static_cast<float>(id) * 4, 100}).check();
}

// Whatever their speeds, and wherever in its fat box each is when the other leaves its own.
TEST_P(ContactsTest, SeeEveryHeadOnMeeting) {
  Dice dice(9);
  const auto index = make_index<2, float>(GetParam(), {.period = {256, 0}}).value();
  add_sleepers(*index);
  index->insert(0, Point2f{0, 0}).check();
  index->insert(1, Point2f{20, 0}).check();
  Contacts<2, float> contacts(1);
  for (int run = 0; run < 300; ++run) {
    const auto eighths = [&](Id most) { return static_cast<float>(1 + dice.below(most)) / 8; };
    const std::array speeds = {eighths(4), eighths(4)};
    float left = -eighths(160);  // They meet about where the world wraps.
    float right = eighths(160);
    for (; left < right + 2; left += speeds[0], right -= speeds[1]) {
      index->move(0, Point2f{left, 0}).check();
      index->move(1, Point2f{right, 0}).check();
      contacts.update(*index).check();
      ASSERT_EQ(contacts.size(), std::abs(right - left) <= 1 ? 1 : 0) << "run " << run;
    }
  }
}

// Most of their steps are too short to need a test. Coming from a corner, they meet the soonest.
TEST_P(ContactsTest, SeeCreepersMeetAndPartOnTheVeryTick) {
  Dice dice(10);
  const auto index = make_index<2, float>(GetParam()).value();
  add_sleepers(*index);
  index->insert(0, Point2f{0, 0}).check();
  index->insert(1, Point2f{20, 0}).check();
  Contacts<2, float> contacts(1);
  for (int run = 0; run < 40; ++run) {
    const auto speed = [&] { return static_cast<float>(dice.below(8)) / 256; };
    const std::array speeds = {speed() + 1.0F / 256, speed()};
    const auto slope = static_cast<float>(run % 2);
    for (float left = -2, right = 0; left < right + 2; left += speeds[0], right -= speeds[1]) {
      index->move(0, Point2f{left, slope * left}).check();
      index->move(1, Point2f{right, slope * right}).check();
      contacts.update(*index).check();
      const float gap = right - left;
      ASSERT_EQ(contacts.size(), (1 + slope) * gap * gap <= 1 ? 1 : 0) << "run " << run;
    }
  }
}

TEST(Contacts, SeeABoxThatShrinksAndGrowsBack) {
  const auto index = make_grid<2, float>().value();
  add_sleepers(*index);
  const Box2f wide{{0, 0}, {80, 1}};
  index->insert(0, wide).check();
  index->insert(1, Point2f{70, 50}).check();
  Contacts<2, float> contacts;
  const auto contacts_after = [&](Id id, const Box2f& to) {
    index->move(id, to).check();
    contacts.update(*index).check();
    return contacts.size();
  };
  for (int tick = 0; tick < 4; ++tick) EXPECT_EQ(contacts_after(0, wide), 0);
  EXPECT_EQ(contacts_after(0, {{0, 0}, {1, 1}}), 0);
  EXPECT_EQ(contacts_after(1, {{70, 0}, {71, 1}}), 0);
  EXPECT_EQ(contacts_after(0, wide), 1);
}

TEST(Contacts, SeeSceneryThatBecomesAMoverWhereItStands) {
  const auto layers = make_layers<2, float>().value();
  add_sleepers(*layers);
  const Box2f box{{0, 0}, {1, 1}};
  for (const Id id : {0U, 1U}) layers->insert_scenery(id, box).check();
  Contacts<2, float> contacts;
  for (int tick = 0; tick < 4; ++tick) {
    layers->set_mask(10, 2).check();
    contacts.update(*layers).check();
    EXPECT_EQ(contacts.size(), 0);
  }
  layers->move(1, box).check();
  contacts.update(*layers).check();
  EXPECT_EQ(as_id_pairs(contacts.begins()), (IdPairs{{0, 1}}));
}

TEST(Contacts, TakeAnInfiniteRadius) {
  expect_contacts_of_a_scan<2, float>(Structure::kGrid, {.radius = kInfinity<float>});
}

TEST(Contacts, RefuseABadRadius) {
  const auto index = make_grid<2, float>().value();
  for (const float radius : {-1.0F, std::nanf("")}) {
    EXPECT_EQ((Contacts<2, float>(radius).update(*index).code()), Code::kInvalidArgument);
  }
}

TEST_P(ContactsTest, ARefusedAllocationChangesNothing) {
  Arena<2, float> arena(GetParam(), {.radius = 0.5}, 7);
  TestAllocator allocator;
  int refusals = 0;
  {
    Contacts<2, float> contacts(0.5, &allocator);
    for (int tick = 0; tick < kArenaTicks; ++tick) {
      if (tick == kArenaTicks / 2) arena.change_meeting(contacts);
      arena.tick();
      // A fresh copy has no memory to spare, so each step of its update must allocate.
      for (std::uint64_t granted = 0;; ++granted) {
        Contacts<2, float> copy(0, &allocator);
        copy.copy_from(contacts).check();
        allocator.refuse(allocator.allocations() + granted);
        const Status status = copy.update(arena.index());
        allocator.relent();
        if (!status) {
          ++refusals;
          ASSERT_EQ(status.code(), Code::kOutOfMemory);
          ASSERT_NO_FATAL_FAILURE(arena.check(copy)) << "tick " << tick;
          if (granted != static_cast<std::uint64_t>(tick) % 16) continue;
          copy.update(arena.index()).check();
        }
        contacts = std::move(copy);
        break;
      }
      arena.expect_update();
      ASSERT_NO_FATAL_FAILURE(arena.check(contacts)) << "tick " << tick;
    }
  }
  EXPECT_GT(refusals, kArenaTicks);
  EXPECT_EQ(allocator.live_bytes(), 0);
}

TEST_P(ContactsTest, ACopyRollsBackWithItsIndex) {
  Arena<2, float> arena(GetParam(), {.radius = 0.5}, 3);
  Index2f& index = arena.index();
  Contacts<2, float> contacts(0.5);
  Contacts<2, float> saved;
  const auto saved_index = index.clone().value();
  for (int tick = 0; tick < kArenaTicks; ++tick) {
    if (tick == kArenaTicks / 2) arena.change_meeting(contacts);
    if (tick % 3 == 0) {
      saved.copy_from(contacts).check();
      saved_index->copy_from(index).check();
      // A future that is then undone.
      for (Id id = 0; id < 4; ++id) {
        if (index.contains(id)) index.remove(id).check();
        index.insert(id, Sphere2f{{16, 16}, 5}).check();
        contacts.update(index).check();
      }
      contacts.set_meeting(kAllMasks, kAllMasks, false);
      index.copy_from(*saved_index).check();
      contacts.copy_from(saved).check();
      ASSERT_NO_FATAL_FAILURE(arena.check(contacts)) << "tick " << tick;
    }
    arena.tick();
    arena.expect_update();
    contacts.update(index).check();
    ASSERT_NO_FATAL_FAILURE(arena.check(contacts)) << "tick " << tick;
  }
}

TEST(Contacts, ARefusedCopyChangesNothing) {
  Arena<2, float> small(Structure::kGrid, {}, 1);
  Arena<2, float> large(Structure::kGrid, {.radius = 3}, 2);
  TestAllocator allocator;
  Contacts<2, float> target(0, &allocator);
  Contacts<2, float> source(3);
  small.expect_update();
  target.update(small.index()).check();
  for (int tick = 0; tick < 8; ++tick) {
    large.tick();
    large.expect_update();
    source.update(large.index()).check();
  }
  do {
    small.check(target);
    allocator.refuse(allocator.allocations() + 1);
  } while (!target.copy_from(source));
  EXPECT_TRUE(allocator.has_refused());
  large.check(target);
}

TEST(Contacts, FollowAnotherIndex) {
  const auto first = make_grid<2, float>().value();
  const auto second = make_tree<2, float>().value();
  first->assign(std::vector<Point2f>{{0, 0}, {1, 0}, {2, 0}, {9, 0}}).check();
  second->assign(std::vector<Point2f>{{0, 0}, {1, 0}, {8, 0}, {9, 0}}).check();
  Contacts<2, float> contacts(1);
  contacts.update(*first).check();
  int visits = 0;
  contacts.for_each([&](const Pair& /*pair*/) { return ++visits < 1; });
  EXPECT_EQ(visits, 1);
  contacts.update(*second).check();
  EXPECT_EQ(as_id_pairs(contacts.ends()), (IdPairs{{1, 2}}));
  EXPECT_EQ(as_id_pairs(contacts.begins()), (IdPairs{{2, 3}}));
}

/// A field of points of which the first `awake` swing to and fro.
class Swings {
 public:
  explicit Swings(Structure structure)
      : index(make_index<2, float>(structure).value()),
        homes_(Dice(4).points<2, float>(20'000, 0, 200)) {
    index->assign(homes_).check();
  }

  void swing(Id awake) {
    const auto offset = static_cast<float>(std::abs(ticks_++ % 8 - 4)) / 4;
    for (Id id = 0; id < awake; ++id) {
      index->move(id, Point2f{homes_[id].x + (id % 2 == 0 ? offset : -offset), homes_[id].y})
          .check();
    }
  }

  IndexPtr<2, float> index;

 private:
  std::vector<Point2f> homes_;
  int ticks_ = 0;
};

TEST_P(ContactsTest, ASteadyTickAllocatesNothing) {
  for (const Id awake : {200U, 5000U}) {
    TestAllocator allocator;
    Swings world(GetParam());
    Contacts<2, float> contacts(1, &allocator);
    for (int tick = 0; tick < 32; ++tick) {
      world.swing(awake);
      const std::uint64_t before = allocator.allocations() + global_allocations();
      contacts.update(*world.index).check();
      if (tick < 24) continue;
      EXPECT_EQ(allocator.allocations() + global_allocations(), before) << awake << " awake";
      EXPECT_FALSE(contacts.begins().empty());
    }
  }
}

// Only a search for all pairs uses the threads, so they show whether there was one.
TEST_P(ContactsTest, SearchEverythingOnlyWhenMuchMoves) {
  Swings world(GetParam());
  Contacts<2, float> threaded(1);
  Contacts<2, float> alone(1);
  const auto searches_all = [&](Id awake) {
    ThreadExecutor executor(2);
    world.swing(awake);
    threaded.update(*world.index, {.executor = &executor}).check();
    alone.update(*world.index).check();
    EXPECT_EQ(as_id_pairs(threaded.ends()), as_id_pairs(alone.ends()));
    EXPECT_EQ(as_id_pairs(threaded.begins()), as_id_pairs(alone.begins()));
    return executor.parallel_calls() > 0;
  };
  for (int round = 0; round < 2; ++round) {
    EXPECT_TRUE(searches_all(15'000));
    for (int tick = 0; tick < 2; ++tick) searches_all(100);
    for (const Id awake : {100U, 0U, 1U, 1000U}) EXPECT_FALSE(searches_all(awake));
  }
}

}  // namespace
}  // namespace ninecell::test
