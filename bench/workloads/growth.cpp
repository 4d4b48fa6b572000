// What ten times the points cost in tick time and in memory.

#include <fmt/core.h>

#include "contenders/questions.h"
#include "contenders/structures.h"
#include "scenes/points.h"

namespace ninecell::bench {
namespace {

Outcome race_growing_tick(Session& session, const Case& of) {
  Points<2> points = make_points<2>(Spread::kUniform, of.n);
  Random random(12);
  PointField<2> field(session, of, setup_for(Use::kTick, points, kSmallRadius));
  return session.run(of, {.contenders = tick_contenders(field, points, kSmallRadius),
                          .advance = [&] { wander(points, 1, random); }});
}

double bytes_for(const OurStructure<2>& structure, std::size_t n) {
  const auto index = structure.make({.radius = kSmallRadius}).value();
  const Points<2> points = make_points<2>(Spread::kUniform, n);
  index->assign(points).check();
  return static_cast<double>(index->stats().bytes);
}

}  // namespace

void run_growth(Session& session) {
  for (const std::size_t n : session.sizes({10 * kMillion})) {
    const Case large{"growth", fmt::format("uniform-2d-tick-r{:g}", kSmallRadius), n};
    if (!session.wants(large)) continue;
    const Case small{large.workload, large.scene, n / 10};
    const Outcome before = race_growing_tick(session, small);
    const Outcome after = race_growing_tick(session, large);

    for (const OurStructure<2>& structure : kStructures<2>) {
      if (after.find(structure.name) == nullptr) continue;
      const std::string what = fmt::format("growth from {} to {}: {}", small.n, n, structure.name);
      session.add(
          {.label = what + ", times the tick",
           .value = after.find(structure.name)->median_ns / before.find(structure.name)->median_ns,
           .at_most = 15});
      session.add({.label = what + ", times the memory",
                   .value = bytes_for(structure, n) / bytes_for(structure, small.n),
                   .at_most = 11});
    }
  }
}

}  // namespace ninecell::bench
