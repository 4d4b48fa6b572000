// Everything watches, all or some of it moves, and each tick lists what entered and left each view.

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <vector>

#include "harness/session.h"
#include "ninecell/world.h"
#include "peers/grid_interest.h"
#include "peers/hash_interest.h"
#include "scenes/points.h"

namespace ninecell::bench {
namespace {

struct Sight {
  Spread spread;
  float radius;
  float leave_ratio = 1;
  bool varies = false;  ///< Each observer's radius is from half to all of `radius`.

  [[nodiscard]] std::string name() const {
    return fmt::format("{}-r{}{:g}{}", scene_name(spread, 2), varies ? "-up-to-" : "", radius,
                       leave_ratio > 1 ? fmt::format("-leave{:g}x", leave_ratio) : "");
  }

  [[nodiscard]] std::vector<ninecell::View<float>> views(std::size_t n, Random& random) const {
    std::vector<ninecell::View<float>> drawn(n);
    for (ninecell::View<float>& view : drawn) {
      view.radius = radius * (varies ? random.between(0.5F, 1) : 1);
      view.leave_radius = view.radius * leave_ratio;
    }
    return drawn;
  }
};

template <class Tracker>
Digest digest_events(const Tracker& tracker) {
  Digest digest;
  for (const auto& [observer, item] : tracker.enters()) digest.add(observer, 2 * item);
  for (const auto& [observer, item] : tracker.leaves()) digest.add(observer, 2 * item + 1);
  return digest;
}

void race_interest(Session& session, const Sight& sight, std::size_t n) {
  const Case of{"interest", sight.name(), n, {{"", 15, 0, 100'000}}};
  if (!session.wants(of)) return;
  Points<2> points = make_points<2>(sight.spread, n);
  Random random(11);
  const std::vector<ninecell::View<float>> views = sight.views(n, random);

  Race race{.contenders = {}, .advance = [&] { wander(points, 1, random); }};
  using enum Structure;
  for (const Structure structure : {kGrid, kHash, kTree, kHybrid, kAuto}) {
    if (!session.admits(of, name_of(structure), Side::kOurs)) continue;
    const std::shared_ptr index = make_index<2, float>(structure, {.radius = sight.radius}).value();
    const auto interest = std::make_shared<Interest<2, float>>();
    for (Id id = 0; id < n; ++id) interest->watch(id, views[id]).check();
    const auto tick = [=, &points] {
      index->assign(points).check();
      interest->update(*index).check();
    };
    race.contenders.push_back(
        {name_of(structure), Side::kOurs, tick, [=] { return digest_events(*interest); }});
  }
  if (race.contenders.empty()) return;
  if (session.admits(of, "plain-hash", Side::kPeer)) {
    // As for the hash's neighbour lists.
    const float cell_size = session.options().peer_setting.value_or(
        std::max(sight.radius * sight.leave_ratio, side_holding(points, 20)));
    const std::shared_ptr peer = make_hash_interest(views, cell_size);
    race.contenders.push_back({"plain-hash", Side::kPeer, [=, &points] { peer->update(points); },
                               [=] { return digest_events(*peer); }});
  }
  // The race's own warm-up would leave the second of each pair of buffers cold.
  for (const Contender& contender : race.contenders) contender.run();
  session.run(of, race);
}

void race_few_moving(Session& session, const Sight& sight, std::size_t n, std::size_t percent) {
  const Case of{.workload = "interest",
                .scene = fmt::format("{}-moving{}", sight.name(), percent),
                .n = n,
                .targets = {pooled_target("few moving", kPlainGrids, 1)},
                .group = "few moving"};
  if (!session.wants(of)) return;
  Points<2> points = make_points<2>(sight.spread, n);
  Random random(11);
  const std::vector<ninecell::View<float>> views = sight.views(n, random);
  std::vector<Id> ids(n);
  std::iota(ids.begin(), ids.end(), 0);
  const std::span<const Id> movers(ids.data(), n * percent / 100);
  // Others each tick, in order of id as a game's loop would meet them.
  const auto advance = [&] {
    for (std::size_t i = 0; i < movers.size(); ++i) {
      std::swap(ids[i], ids[i + random.below(n - i)]);
      wander(points[ids[i]], 1, random);
    }
    std::ranges::sort(std::span(ids).first(movers.size()));
  };

  Race race{.contenders = {}, .advance = advance};
  using enum Structure;
  for (const Structure structure : {kGrid, kHash, kTree, kHybrid, kAuto}) {
    if (!session.admits(of, name_of(structure), Side::kOurs)) continue;
    const std::shared_ptr index = make_index<2, float>(structure, {.radius = sight.radius}).value();
    const auto interest = std::make_shared<Interest<2, float>>();
    index->assign(points).check();
    for (Id id = 0; id < n; ++id) interest->watch(id, views[id]).check();
    interest->update(*index).check();
    const auto tick = [=, &points] {
      for (const Id id : movers) index->move(id, points[id]).check();
      interest->update(*index).check();
    };
    race.contenders.push_back(
        {name_of(structure), Side::kOurs, tick, [=] { return digest_events(*interest); }});
  }
  if (race.contenders.empty()) return;
  for (const float cell : {0.6F, 1.1F, 2.2F}) {
    const std::string name = fmt::format("incremental-grid/{:g}r", cell);
    if (!session.admits(of, name, Side::kPeer)) continue;
    const std::shared_ptr peer =
        make_grid_interest(views, points, cell * sight.radius * sight.leave_ratio);
    race.contenders.push_back({.name = name,
                               .side = Side::kPeer,
                               .run = [=, &points] { peer->update(movers, points); },
                               .check = [=] { return digest_events(*peer); },
                               .peer_class = kPlainGrids});
  }
  // So that all have been lived in.
  for (int tick = 0; tick < 20; ++tick) {
    advance();
    for (const Contender& contender : race.contenders) contender.run();
  }
  session.run(of, race);
}

}  // namespace

void run_interest(Session& session) {
  for (const std::size_t n : session.sizes({10'000, 100'000})) {
    for (const Sight& sight :
         {Sight{Spread::kUniform, kSmallRadius}, Sight{Spread::kUniform, kLargeRadius<2>},
          Sight{Spread::kUniform, kLargeRadius<2>, 1.2F},
          Sight{Spread::kUniform, kLargeRadius<2>, 1.2F, true},
          Sight{Spread::kClustered, kSmallRadius, 1.2F}}) {
      race_interest(session, sight, n);
      for (const std::size_t percent : {1, 10}) race_few_moving(session, sight, n, percent);
    }
  }
}

}  // namespace ninecell::bench
