#include <ninecell/deferred.h>
#include <ninecell/interest.h>
#include <ninecell/key_map.h>
#include <ninecell/layers.h>
#include <ninecell/locked.h>
#include <ninecell/snapshots.h>
#include <ninecell/world.h>

#include <array>
#include <utility>

#include "api.h"

namespace ninecell::api {
namespace {

static_assert(kMaxHistory >= 4096 && Deferred<2, float>::kLanes >= 256);

/// Leaves items 0, 1 and 2 at the origin.
template <int D, class T>
void use_deferred(Index<D, T>& index) {
  Deferred<D, T> changes(nullptr);
  Lane<D, T>& lane = changes.lane();
  lane.insert(0, Point<D, T>());
  lane.insert(1, Point<D, T>(), 2);
  lane.insert(2, Box<D, T>());
  lane.insert(3, Box<D, T>(), 2);
  lane.move(0, Point<D, T>());
  lane.move(1, Box<D, T>());
  lane.set_mask(2, 4);
  expect(changes.commit(index));
  changes.lane(1).remove(3);
  expect(changes.commit(index, nullptr) && as<std::span<const Id>>(changes.removed())[0] == 3);
  Deferred<D, T>().clear();
}

template <int D, class T>
void use_interest(const Index<D, T>& index) {
  Interest<D, T> interest(nullptr);
  interest = Interest<D, T>();
  expect(interest.watch(0, View<T>{.radius = 1, .leave_radius = 2, .mask = 2, .max_visible = 9}));
  expect(interest.update(index) && as<std::span<const Id>>(interest.visible(0)).size() == 1);
  const auto [observer, item] = as<std::span<const InterestEvent>>(interest.enters()).front();
  expect(interest.unwatch(0));
  expect(interest.update(index, InterestOptions{.removed = {}, .executor = nullptr}));
  expect(interest.leaves()[0] == InterestEvent{.observer = observer, .item = item});
}

template <int D, class T>
void use_snapshots(Index<D, T>& index) {
  expect(make_snapshots<D, T>(1).ok() && make_snapshots<D, T>(1, Structure::kHash).ok());
  const std::unique_ptr<Snapshots<D, T>> history =
      make_snapshots(4, Structure::kGrid, Config<D, T>()).value();
  const std::array<Point<D, T>, 1> points{};
  expect(history->publish(1, index) && history->publish(2, index, nullptr));
  expect(history->publish(3, points) && history->publish(4, points, BulkOptions()));
  expect(history->restore(1, index) && history->restore(2, index, nullptr));
  Snapshot<D, T> past;
  past = history->at(2);
  expect(past && past.tick() == 2 && (*past).size() == 3 && history->latest()->size() == 1);
}

template <int D, class T>
void use_layers() {
  expect(make_layers<D, T>().ok() && make_layers(Config<D, T>()).ok());
  expect(make_layers<D, T>(Structure::kTree, Structure::kHash).ok());
  const std::unique_ptr<Layers<D, T>> layers =
      make_layers(Structure::kTree, Structure::kHash, Config<D, T>()).value();
  const std::array<Box<D, T>, 1> walls{};
  expect(layers->assign_scenery(walls) && layers->assign_scenery(walls, BulkOptions()));
  expect(layers->insert_scenery(1, walls[0]) && layers->insert_scenery(2, walls[0], 2));
  const Index<D, T>& both = *layers;
  expect(both.size() == 3 && layers->scenery().size() == 3 && layers->movers().empty());
}

template <int D, class T>
void use_world() {
  IndexPtr<D, T> index = make_grid<D, T>().value();
  use_deferred(*index);
  use_interest(*index);
  use_snapshots(*index);
  use_layers<D, T>();

  Locked<D, T> locked(std::move(index));
  expect(locked.write([](Index<D, T>& alone) { return alone.remove(0); }));
  expect(locked.read([](const Index<D, T>& shared) { return shared.size(); }) == 2);
}

void use_key_map() {
  KeyMap keys(nullptr);
  keys = KeyMap();
  const Id id = keys.add(KeyMap::Key{1} << 63).value();
  expect(keys.size() == 1 && keys.find(keys.key_of(id)) == id);
  expect(keys.remove(keys.key_of(id)).value() == id);
  keys.clear();
}

}  // namespace

void use_worlds() {
  use_world<2, float>();
  use_world<3, float>();
  use_world<2, double>();
  use_world<3, double>();
  use_key_map();
}

}  // namespace ninecell::api
