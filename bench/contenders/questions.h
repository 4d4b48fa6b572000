#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "contenders/field.h"
#include "frame/digest.h"
#include "frame/session.h"
#include "scenes/points.h"

// The questions that several workloads ask, and how their answers are compared.

namespace ninecell::bench {

template <int D>
Setup setup_for(Use use, const Points<D>& points, float radius) {
  return {.use = use, .radius = radius, .side_for_twenty = side_holding(points, 20)};
}

template <int D>
Digest digest_lists(PointIndex<D>& index) {
  Digest digest;
  index.report(digest);
  return digest;
}

template <int D>
Digest digest_within(PointIndex<D>& index, const Points<D>& queries, float radius) {
  Digest digest;
  index.within(queries, radius, digest);
  return digest;
}

template <int D>
Digest digest_pairs(BoxIndex<D>& index) {
  Digest digest;
  index.report([&](Id a, std::span<const Id> others) {
    for (const Id b : others) digest.add(std::min(a, b), std::max(a, b));
  });
  return digest;
}

/// Digests nearest points by their distance from the query, since each library breaks ties in its
/// own way. The distance is worked out here from the id, so a wrong id still shows.
template <int D>
struct NearestDigest {
  std::span<const PointF<D>> points;
  std::span<const PointF<D>> queries;
  Digest digest{};

  void operator()(Id query, std::span<const Id> found) {
    for (const Id id : found) {
      const float distance = std::sqrt(squared_distance(points[id], queries[query]));
      digest.add(query, std::bit_cast<std::uint32_t>(distance));
    }
  }
};

/// Contenders that take in all `points` and list everyone's neighbours.
template <int D>
std::vector<Contender> tick_contenders(PointField<D>& field, const Points<D>& points, float radius,
                                       bool fresh = false) {
  if (!fresh) field.for_each([&](PointIndex<D>& index) { index.build(points); });
  const auto tick = [&points, radius](PointIndex<D>& index) {
    index.build(points);
    index.list_neighbors(radius);
  };
  return field.contenders(tick, digest_lists<D>, fresh);
}

template <int D>
Outcome race_radius(Session& session, const Case& of, const Points<D>& points,
                    const Points<D>& queries, float radius,
                    const std::vector<Variant>& variants = standard_variants()) {
  PointField<D> field(session, of, setup_for(Use::kRadius, points, radius), variants);
  field.for_each([&](PointIndex<D>& index) { index.build(points); });
  const auto run = [&](PointIndex<D>& index) { index.within(queries, radius, {}); };
  const auto check = [&](PointIndex<D>& index) { return digest_within(index, queries, radius); };
  return session.run(of,
                     {.contenders = field.contenders(run, check), .operations = queries.size()});
}

template <int D>
Outcome race_nearest(Session& session, const Case& of, const Points<D>& points,
                     const Points<D>& queries, std::size_t k) {
  PointField<D> field(session, of, {.use = Use::kNearest});
  field.for_each([&](PointIndex<D>& index) { index.build(points); });
  const auto run = [&](PointIndex<D>& index) { index.nearest(queries, k, {}); };
  const auto check = [&](PointIndex<D>& index) {
    NearestDigest<D> found{points, queries};
    index.nearest(queries, k, found);
    return found.digest;
  };
  return session.run(of,
                     {.contenders = field.contenders(run, check), .operations = queries.size()});
}

/// Notes how far `auto` is behind the best of our structures.
inline void compare_auto(Session& session, const Case& of, const Outcome& outcome) {
  const Timing* automatic = outcome.find("auto");
  if (automatic == nullptr) return;
  const Timing* best = outcome.fastest(Side::kOurs);
  session.add({.label = of.title() + ": auto, times our best (" + best->name + ")",
               .value = automatic->median_ns / best->median_ns,
               .at_most = 1.3});
}

}  // namespace ninecell::bench
