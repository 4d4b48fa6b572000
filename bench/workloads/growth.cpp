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

double bytes_for(const OurStructure<2>& structure, const Points<2>& points) {
  const auto index = structure.make({.radius = kSmallRadius}).value();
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

    const Points<2> few = make_points<2>(Spread::kUniform, small.n);
    const Points<2> many = make_points<2>(Spread::kUniform, n);
    for (const OurStructure<2>& structure : kStructures<2>) {
      if (after.find(structure.name) == nullptr) continue;
      const std::string what = fmt::format("growth from {} to {}: {}", small.n, n, structure.name);
      session.add(
          {.label = what + ", times the tick",
           .value = after.find(structure.name)->median_ns / before.find(structure.name)->median_ns,
           .at_most = 15});
      session.add({.label = what + ", times the memory",
                   .value = bytes_for(structure, many) / bytes_for(structure, few),
                   .at_most = 11});
    }
  }
}

}  // namespace ninecell::bench
