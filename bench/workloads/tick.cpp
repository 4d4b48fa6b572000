// Everything moves, then everyone's neighbours are listed.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "contenders/questions.h"
#include "scenes/points.h"

namespace ninecell::bench {
namespace {

/// Reads the positions and writes as many ids and rows as the real contenders do.
template <int D>
class Floor {
 public:
  void run(const Points<D>& points) {
    for (std::size_t i = 0; i < points.size(); ++i) rows_[i] = {points[i].x, points[i].y};
    std::iota(ids_.begin(), ids_.end(), Id{0});
  }

  /// Sizes the output from each answer of `leader`, which must run first.
  Contender follow(Contender& leader, const Points<D>& points) {
    rows_.resize(points.size());
    leader.check = [this, check = leader.check] {
      const Digest answer = check();
      ids_.resize(answer.count);
      return answer;
    };
    return {.name = "floor", .side = Side::kFloor, .run = [this, &points] { run(points); }};
  }

 private:
  Points<2> rows_;  // Eight bytes each, as an offset and a subject would be.
  std::vector<Id> ids_;
};

std::vector<Variant> tick_variants(Spread spread, int dimensions, bool with_tree, bool with_rest) {
  std::vector<Variant> variants = standard_variants();
  if (dimensions == 2) variants.push_back({.structure = "grid", .threads = 2});
  if (dimensions == 2 && spread == Spread::kUniform) {
    for (const auto set : {InstructionSet::kSse4, InstructionSet::kScalar}) {
      if (is_supported(set)) variants.push_back({"grid", set});
    }
  }
  std::erase_if(variants, [&](const Variant& variant) {
    return !(variant.structure == "tree" ? with_tree : with_rest);
  });
  return variants;
}

/// One race serves both `tick` and `tree_tick`, since the peers' work is the same.
template <int D>
void race_tick(Session& session, Spread spread, float radius, std::size_t n) {
  const std::string scene = fmt::format("{}-r{:g}", scene_name(spread, D), radius);
  const std::string group = fmt::format("{}D", D);
  const std::string reference = D == 2 ? "nanoflann" : "";
  const Case tick{"tick", scene, n, {{"grid", 20, 10}, {"hash", 6}}, group, "", reference};
  const Case tree_tick{"tree_tick", scene, n, {{"tree", 4}}, group, "", reference};
  const bool with_rest = session.wants(tick);
  const bool with_tree = session.wants(tree_tick);
  if (!with_rest && !with_tree) return;

  Points<D> points = make_points<D>(spread, n);
  Random random(4);
  PointField<D> field(session, tick, setup_for(Use::kTick, points, radius),
                      tick_variants(spread, D, with_tree, with_rest));
  Race race{.contenders = tick_contenders(field, points, radius),
            .advance = [&] { wander(points, 1, random); }};
  if (race.contenders.empty()) return;
  Floor<D> floor;
  race.contenders.push_back(floor.follow(race.contenders.front(), points));

  const Outcome outcome = session.measure(tick, race);
  for (const Case* of : {&tick, &tree_tick}) {
    Outcome part = outcome;
    std::erase_if(part.timings, [&](const Timing& timing) {
      return timing.side == Side::kOurs && timing.name.starts_with("tree") != (of == &tree_tick);
    });
    session.record(*of, race, part);
  }
}

template <int D>
void race_ticks(Session& session, std::size_t n) {
  for (const Spread spread : {Spread::kUniform, Spread::kClustered}) {
    for (const float radius : {kSmallRadius, kLargeRadius<D>}) {
      race_tick<D>(session, spread, radius, n);
    }
  }
}

}  // namespace

void run_tick(Session& session) {
  for (const std::size_t n : session.sizes()) {
    race_ticks<2>(session, n);
    race_ticks<3>(session, n);
  }
}

}  // namespace ninecell::bench
