// Random scenes, changed in every way and asked everything, against brute force.

#include "core/model/test_allocator.h"
#include "shapes/check_casts.h"
#include "shapes/check_distances.h"
#include "shapes/check_regions.h"

namespace ninecell::test {
namespace {

enum class Topic : std::uint8_t { kRegions, kCasts, kNearest, kPairs, kJoins };

template <int D, class T>
void play_scene(Topic topic, const Setting& setting) {
  Scene<D, T> scene(setting, D == 2 ? 70 : 120);
  for (const int odds : {12, 2, 12}) {
    if (topic == Topic::kRegions) check_regions(scene);
    for (int i = 0; topic == Topic::kCasts && i < 5; ++i) check_casts(scene);
    for (int i = 0; topic == Topic::kNearest && i < 4; ++i) check_nearest(scene);
    if (topic == Topic::kPairs) check_pairs(scene);
    if (topic == Topic::kJoins) {
      Setting other = setting;
      other.seed += 2;  // the same period
      if (setting.space != Space::kGeographic) other.kinds = Kinds(scene.random.below(4));
      Scene<D, T> there(other, 30);
      there.play(there.draw_changes(1 + odds / 4));
      check_joins(scene, there);
    }
    scene.play(scene.draw_changes(odds));
  }
}

/// Run it with `--gtest_repeat` to go on to other seeds.
void play_scenes(Topic topic, Space space) {
  static std::array<std::array<std::uint64_t, 3>, 5> seeds{};
  std::uint64_t& seed = seeds[static_cast<int>(topic)][static_cast<int>(space)];
  for (const Kinds kinds : {Kinds::kPoints, Kinds::kBoxes, Kinds::kRound, Kinds::kMixed}) {
    for (const bool is_lattice : {true, false}) {
      const auto play = [&](const char* name, void (*scene)(Topic, const Setting&), Kinds held) {
        ++seed;
        EXPECT_NO_THROW(scene(topic, {space, held, is_lattice, seed + seed / 4}))
            << name << ", kinds " << static_cast<int>(held) << ", lattice " << is_lattice
            << ", scene " << seed;
      };
      if (space == Space::kGeographic) {
        play("2d", play_scene<2, double>, Kinds::kPoints);
        continue;
      }
      play("2f", play_scene<2, float>, kinds);
      play("3f", play_scene<3, float>, kinds);
      play("2d", play_scene<2, double>, kinds);
      play("3d", play_scene<3, double>, kinds);
    }
  }
}

TEST(PlainScenes, Regions) { play_scenes(Topic::kRegions, Space::kPlain); }
TEST(PlainScenes, Casts) { play_scenes(Topic::kCasts, Space::kPlain); }
TEST(PlainScenes, Nearest) { play_scenes(Topic::kNearest, Space::kPlain); }
TEST(PlainScenes, PairsAndLists) { play_scenes(Topic::kPairs, Space::kPlain); }
TEST(PlainScenes, Joins) { play_scenes(Topic::kJoins, Space::kPlain); }

TEST(PeriodicScenes, Regions) { play_scenes(Topic::kRegions, Space::kPeriodic); }
TEST(PeriodicScenes, Casts) { play_scenes(Topic::kCasts, Space::kPeriodic); }
TEST(PeriodicScenes, Nearest) { play_scenes(Topic::kNearest, Space::kPeriodic); }
TEST(PeriodicScenes, PairsAndLists) { play_scenes(Topic::kPairs, Space::kPeriodic); }
TEST(PeriodicScenes, Joins) { play_scenes(Topic::kJoins, Space::kPeriodic); }

TEST(GeographicScenes, Regions) { play_scenes(Topic::kRegions, Space::kGeographic); }
TEST(GeographicScenes, Nearest) { play_scenes(Topic::kNearest, Space::kGeographic); }
TEST(GeographicScenes, PairsAndLists) { play_scenes(Topic::kPairs, Space::kGeographic); }
TEST(GeographicScenes, Joins) { play_scenes(Topic::kJoins, Space::kGeographic); }

/// Enough items for many tiles, deep trees and several tasks.
template <int D>
void check_crowd(Space space) {
  Scene<D, float> scene({.space = space}, 1200);
  scene.indexes.erase(scene.indexes.begin(), scene.indexes.end() - 6);
  check_regions(scene);
  check_casts(scene);
  check_nearest(scene);
  check_pairs(scene);
}

TEST(Crowds, AreAnsweredLikeSmallScenes) {
  check_crowd<2>(Space::kPlain);
  check_crowd<3>(Space::kPeriodic);
}

/// Refuses each allocation of an update in turn, until it goes through.
void starve(Index2f& index, TestAllocator& allocator, Callback<Status()> update) {
  const std::uint64_t before = index.checksum();
  for (std::uint64_t granted = 0;; ++granted) {
    allocator.refuse(allocator.allocations() + granted);
    const Status status = update();
    allocator.relent();
    require_ok(index.validate());
    if (status.ok()) return;
    require(status.code() == Code::kOutOfMemory, "a refusal is reported as one");
    require(index.checksum() == before, "a failed update changes nothing");
  }
}

void check_starved_updates(Space space, int maker, Way way) {
  Scene<2, float> scene({.space = space}, 150);
  scene.indexes.clear();
  TestAllocator allocator;
  scene.config.allocator = &allocator;
  IndexPtr<2, float> index = maker == 5 ? checked(make_layers(scene.config))
                                        : checked(make_index(Structure(maker), scene.config));
  const auto update = [&](Callback<Status()> call) { starve(*index, allocator, call); };
  // The first round item comes to an index that has none.
  for (const Item<2, float>& item : scene.items) require_ok(index->insert(item.id, item.box.min));

  Scene<2, float>::Table table;
  std::vector<Change<2, float>> changes;
  for (const Item<2, float>& item : scene.items) {
    table.add(item);
    changes.push_back({Action::kReplace, item});
  }
  const BulkOptions columns{.ids = table.ids, .masks = table.masks};
  if (way == Way::kApply) update([&] { return index->apply(changes); });
  if (way == Way::kBulk) update([&] { return index->move(table.shapes(), columns); });
  for (const Item<2, float>& item : scene.items) {
    const Sphere2f sphere{item.box.min, item.radius};
    if (way != Way::kSingle) break;
    if (item.radius > 0 && item.id % 2 == 0) {
      require_ok(index->remove(item.id));
      update([&] { return index->insert(item.id, sphere); });
    } else {
      update([&] {
        return item.radius > 0 ? index->move(item.id, sphere) : index->move(item.id, item.box);
      });
    }
    require_ok(index->set_mask(item.id, item.mask));
  }
  scene.check_contents(*index);
  for (Id& id : table.ids) id += 5000;
  update([&] { return index->assign(table.shapes(), columns); });
  for (Item<2, float>& item : scene.items) item.id += 5000;
  scene.check_contents(*index);
  index.reset();
  require(allocator.has_refused() && allocator.live_bytes() == 0, "all memory is given back");
}

TEST(RoundItems, ARefusedAllocationChangesNothing) {
  for (const Space space : {Space::kPlain, Space::kPeriodic}) {
    for (int maker = 0; maker < 6; ++maker) {
      for (const Way way : {Way::kSingle, Way::kApply, Way::kBulk})
        EXPECT_NO_THROW(check_starved_updates(space, maker, way)) << maker << ' ' << int(way);
    }
  }
}

}  // namespace
}  // namespace ninecell::test
