// What it costs to give readers an unchanging copy of each tick. Without snapshots, a program
// builds another index over a copy of the positions.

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
  const Setup setup = setup_for(Use::kBuild, points, kSmallRadius);
  const auto add_peer = [&](const char* name, auto make, bool borrows_points) {
    if (!session.admits(of, name, Side::kPeer)) return;
    const std::shared_ptr peer = make(setup);
    race.contenders.push_back(
        {name, Side::kPeer,
         [=, &copy, &points] { peer->build(borrows_points ? copy = points : points); },
         [=, &queries] { return digest_within(*peer, queries, kSmallRadius); }});
  };
  add_peer("nanoflann", make_nanoflann<2>, true);
  add_peer("boost", make_boost_points<2>, false);
  add_peer("plain-hash", make_hash_points<2>, false);
  add_peer("plain-tree", make_plain_tree<2>, false);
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
