// The automatic index against the best of many hand-tuned ones, on every kind of scene.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>

#include "contenders/ours.h"
#include "contenders/questions.h"
#include "scenes/points.h"

namespace ninecell::bench {
namespace {

template <int D>
struct Tuning {
  std::string name;
  Structure structure;
  Config<D, float> config;
};

/// Each structure as it sets itself up, with cells half and twice that size, and with other leaves.
template <int D>
std::vector<Tuning<D>> tunings_for(const Points<D>& points, float radius) {
  using enum Structure;
  const Config<D, float> usual{.radius = radius};
  std::vector<Tuning<D>> tunings = {{"auto", kAuto, usual}};
  for (const Structure structure : {kGrid, kHash, kHybrid}) {
    const IndexPtr<D, float> index = make_index(structure, usual).value();
    index->assign(points).check();
    tunings.push_back({name_of(structure), structure, usual});
    for (const float scale : {0.5F, 2.0F}) {
      tunings.push_back(
          {fmt::format("{}/cell-{:g}x", name_of(structure), scale), structure, usual});
      tunings.back().config.cell_size = scale * index->stats().cell_size;
    }
  }
  for (const std::uint32_t capacity : {24U, 48U, 96U}) {
    tunings.push_back({fmt::format("tree/leaf-{}", capacity), kTree, usual});
    tunings.back().config.tree.leaf_capacity = capacity;
  }
  return tunings;
}

/// Finds about 30 points around a point of the scene's densest part, or 20 in a cluster.
float usual_radius(Spread spread, std::size_t n, int dimensions) {
  if (spread == Spread::kClustered) return kSmallRadius;
  if (spread == Spread::kUniform) return dimensions == 2 ? kLargeRadius<2> : kLargeRadius<3>;
  const double unit_ball = std::numbers::pi * (dimensions == 2 ? 1 : 4.0 / 3);
  const double share = 60 / static_cast<double>(n) / unit_ball;
  return std::stof(fmt::format("{:.2g}", kHotspotSide * std::pow(share, 1.0 / dimensions)));
}

template <int D>
void race_tunings(Session& session, Spread spread, std::size_t n, Use use) {
  constexpr std::size_t kNearest = 10;
  const float radius = use == Use::kNearest ? 0 : usual_radius(spread, n, D);
  const std::string question =
      use == Use::kNearest ? fmt::format("nearest-k{}", kNearest)
                           : fmt::format("{}-r{:g}", use == Use::kTick ? "tick" : "radius", radius);
  const Case of{"auto", scene_name(spread, D) + "-" + question, n};
  if (!session.wants(of) || !session.admits(of, "auto", Side::kOurs)) return;
  const Points<D> points = make_points<D>(spread, n);
  const Points<D> queries = make_queries<D>(spread, n, session.scaled(5'000));

  Rows<Id> lists;
  Race race{.contenders = {}, .operations = use == Use::kTick ? 1 : queries.size()};
  std::span<const PointF<D>> asked = queries;
  if (use != Use::kTick) race.shorten = [&](std::size_t count) { asked = {queries.data(), count}; };
  for (const Tuning<D>& tuning : tunings_for(points, radius)) {
    IndexPtr<D, float> index = make_index(tuning.structure, tuning.config).value();
    // Leaves out a grid that is too big, and one with the hotspot in a cell, which takes minutes.
    if (!index->assign(points)) continue;
    if (tuning.structure != Structure::kAuto && index->stats().fullest_cell > 2000) continue;
    const auto ours = std::make_shared<OurPoints<D>>(std::move(index), lists, nullptr);
    const auto ask = [=, &points, &asked](RowSink sink) {
      if (use == Use::kRadius) return ours->within(asked, radius, sink);
      if (use == Use::kNearest) return ours->nearest(asked, kNearest, sink);
      if (sink) return ours->report(sink);
      ours->build(points);
      ours->list_neighbors(radius);
    };
    const auto check = [=] {
      Digest digest;
      ask(digest);
      return digest;
    };
    race.contenders.push_back({tuning.name, Side::kOurs, [=] { ask({}); }, check});
  }

  Outcome outcome = session.measure(of, race);
  compare_auto(session, of, outcome);
  const std::string best = outcome.fastest(Side::kOurs)->name;
  std::erase_if(outcome.timings,
                [&](const Timing& timing) { return timing.name != "auto" && timing.name != best; });
  session.record(of, race, outcome);
}

}  // namespace

void run_auto(Session& session) {
  for (const std::size_t n : session.sizes({100'000}, {10'000})) {
    for (const Spread spread : {Spread::kUniform, Spread::kClustered, Spread::kHotspot}) {
      for (const Use use : {Use::kTick, Use::kRadius, Use::kNearest}) {
        race_tunings<2>(session, spread, n, use);
        race_tunings<3>(session, spread, n, use);
      }
    }
  }
}

}  // namespace ninecell::bench
