// One far point makes the world vast and empty, which is what the hash is for.

#include <fmt/core.h>

#include "contenders/questions.h"
#include "scenes/points.h"

namespace ninecell::bench {

void run_outlier(Session& session) {
  const std::vector<Variant> hash = {{"hash"}};
  for (const std::size_t n : session.sizes({100'000, kMillion})) {
    const auto asking = [&](const char* question) {
      return Case{"outlier", fmt::format("uniform-2d-far1e7-{}-r{:g}", question, kSmallRadius), n};
    };
    const auto make_scene = [&] {
      Points<2> points = make_points<2>(Spread::kUniform, n);
      points.back() = {1e7F, -1e7F};
      return points;
    };

    if (const Case of = asking("tick"); session.wants(of)) {
      Points<2> points = make_scene();
      Random random(13);
      PointField<2> field(session, of, setup_for(Use::kTick, points, kSmallRadius), hash);
      session.run(of, {.contenders = tick_contenders(field, points, kSmallRadius),
                       .advance = [&] { wander(points, 1, random); }});
    }
    if (const Case of = asking("radius"); session.wants(of)) {
      race_radius(session, of, make_scene(),
                  make_queries<2>(Spread::kUniform, n, session.scaled(50'000)), kSmallRadius, hash);
    }
  }
}

}  // namespace ninecell::bench
