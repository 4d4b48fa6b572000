// The k nearest points, one query at a time and in a batch.

#include <fmt/core.h>

#include "contenders/questions.h"
#include "scenes/points.h"

namespace ninecell::bench {
namespace {

template <int D>
void race_nearest_batch(Session& session, const Case& of, const Points<D>& points,
                        const Points<D>& queries, std::size_t k) {
  const std::vector<Id> order = spatial_order<D>(queries);
  PointField<D> field(session, of, {.use = Use::kNearest});
  field.for_each([&](PointIndex<D>& index) { index.build(points); });
  const auto run = [&](PointIndex<D>& index) { index.nearest_batch(queries, order, k); };
  const auto check = [&](PointIndex<D>& index) {
    NearestDigest<D> found{points, queries};
    index.report(found);
    return found.digest;
  };
  session.run(of, {.contenders = field.contenders(run, check), .operations = queries.size()});
}

template <int D>
void race_nearest_modes(Session& session, Spread spread, std::size_t k, std::size_t n) {
  const bool uniform = spread == Spread::kUniform;
  const auto in_mode = [&](const char* mode) {
    return Case{"nearest",
                fmt::format("{}-k{}-{}", scene_name(spread, D), k, mode),
                n,
                {{"grid", uniform ? 5.0 : 2.0}},
                uniform ? "uniform" : "clustered"};
  };
  const std::size_t singles = session.scaled(30'000);

  if (const Case of = in_mode("single"); session.wants(of)) {
    race_nearest(session, of, make_points<D>(spread, n), make_queries<D>(spread, n, singles), k);
  }
  // From anywhere in the world, and so mostly from the voids between the clusters.
  if (const Case of = in_mode("single-anywhere"); !uniform && session.wants(of)) {
    race_nearest(session, of, make_points<D>(spread, n),
                 make_queries<D>(Spread::kUniform, n, singles), k);
  }
  if (const Case of = in_mode("batch"); session.wants(of)) {
    race_nearest_batch(session, of, make_points<D>(spread, n),
                       make_queries<D>(spread, n, session.scaled(100'000)), k);
  }
}

}  // namespace

void run_nearest(Session& session) {
  for (const std::size_t n : session.sizes()) {
    for (const Spread spread : {Spread::kUniform, Spread::kClustered}) {
      for (const std::size_t k : {1U, 10U}) {
        race_nearest_modes<2>(session, spread, k, n);
        race_nearest_modes<3>(session, spread, k, n);
      }
    }
  }
}

}  // namespace ninecell::bench
