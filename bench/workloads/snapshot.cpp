// What it costs to give readers an unchanging copy of each tick. Without snapshots, a program
// copies the positions and builds a k-d tree over them.

#include <fmt/core.h>

#include <memory>

#include "contenders/questions.h"
#include "ninecell/snapshots.h"
#include "peers/peers.h"
#include "scenes/points.h"

namespace ninecell::bench {
namespace {

Digest digest_snapshot(const Snapshot<2, float>& snapshot, const Points<2>& queries) {
  Digest digest;
  Buffer<Id> hits;
  for (Id i = 0; i < queries.size(); ++i) {
    snapshot->query(Sphere2f{queries[i], kSmallRadius}, hits).check();
    digest(i, hits);
  }
  return digest;
}

void race_publish(Session& session, Spread spread, std::size_t n) {
  const Case of{"snapshot", scene_name(spread, 2) + "-publish", n};
  if (!session.wants(of)) return;
  Points<2> points = make_points<2>(spread, n);
  const Points<2> queries = make_queries<2>(spread, n, 1000);
  Random random(12);
  Race race{.contenders = {}, .advance = [&] { wander(points, 1, random); }};

  std::uint64_t tick = 0;
  using enum Structure;
  for (const Structure structure : {kGrid, kHash, kTree, kHybrid, kAuto}) {
    if (!session.admits(of, name_of(structure), Side::kOurs)) continue;
    const Config<2, float> config{.radius = kSmallRadius};
    const std::shared_ptr live = make_index(structure, config).value();
    const std::shared_ptr snapshots = make_snapshots(1, structure, config).value();
    const auto simulate = [=, &points] { live->assign(points).check(); };
    const auto publish = [=, &tick] { snapshots->publish(++tick, *live).check(); };
    simulate();
    publish();  // With the race's own warm-up, both copies have their memory.
    race.contenders.push_back(
        {name_of(structure), Side::kOurs, publish,
         [=, &queries] { return digest_snapshot(snapshots->latest(), queries); }, simulate});
  }
  if (race.contenders.empty()) return;

  Points<2> copy;
  const auto peer = make_nanoflann<2>({.use = Use::kTick, .radius = kSmallRadius});
  if (session.admits(of, "nanoflann", Side::kPeer)) {
    race.contenders.push_back({"nanoflann", Side::kPeer, [&] { peer->build(copy = points); },
                               [&] { return digest_within(*peer, queries, kSmallRadius); }});
  }
  session.run(of, race);
}

/// A reader's side: taking hold of the latest snapshot and letting it go.
void race_hold(Session& session, std::size_t n) {
  const Case of{"snapshot", "uniform-2d-hold", n};
  if (!session.wants(of) || !session.admits(of, "auto", Side::kOurs)) return;
  constexpr std::size_t kHolds = 100'000;
  const auto snapshots = make_snapshots<2, float>(1).value();
  snapshots->publish(1, make_points<2>(Spread::kUniform, n)).check();
  Digest ticks;
  const auto hold = [&] {
    ticks = {};
    for (std::size_t i = 0; i < kHolds; ++i) ticks.count += snapshots->latest().tick();
  };
  session.run(of, {.contenders = {{"auto", Side::kOurs, hold, [&] { return ticks; }}},
                   .operations = kHolds});
}

}  // namespace

void run_snapshot(Session& session) {
  for (const std::size_t n : session.sizes()) {
    race_publish(session, Spread::kUniform, n);
    race_publish(session, Spread::kClustered, n);
    race_hold(session, n);
  }
}

}  // namespace ninecell::bench
