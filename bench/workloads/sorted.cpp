// What `sorted` adds to single queries, to lists of neighbours and to pairs.

#include <fmt/core.h>

#include <functional>

#include "contenders/structures.h"
#include "harness/session.h"
#include "ninecell/ninecell.h"
#include "scenes/points.h"

namespace ninecell::bench {
namespace {

constexpr std::size_t kQueries = 10'000;

struct Answers {
  Buffer<Id> hits;
  Rows<Id> lists;
  Pairs pairs;

  [[nodiscard]] Digest digest() const {
    Digest digest;
    digest(0, hits);
    for (const Row<Id>& row : lists) digest(row.subject(), row);
    for (const auto [a, b] : pairs) digest.add(a, b);
    return digest;
  }
};

void compare_orders(Session& session, float radius, std::size_t n) {
  const Case of{"sorted", fmt::format("uniform-2d-r{:g}", radius), n};
  if (!session.wants(of)) return;

  const Points<2> points = make_points<2>(Spread::kUniform, n);
  for (const OurStructure<2>& structure : kStructures<2>) {
    if (!session.admits(of, std::string(structure.name), Side::kOurs)) continue;
    const auto index = structure.make({.radius = radius}).value();
    index->assign(points).check();

    const auto compare = [&](const char* call, const std::function<void(bool, Answers&)>& ask) {
      Answers plain;
      Answers sorted;
      Race race{.contenders = {{"unsorted", Side::kOurs, [&] { ask(false, plain); },
                                [&] { return plain.digest(); }},
                               {"sorted", Side::kOurs, [&] { ask(true, sorted); },
                                [&] { return sorted.digest(); }}},
                .time_factor = 0.5};
      const Outcome outcome = session.measure(of, race);
      session.add({.label = fmt::format("{}: {}, sorted {} over unsorted", of.title(),
                                        structure.name, call),
                   .value = outcome.timings[1].median_ns / outcome.timings[0].median_ns,
                   .at_most = 1.5,
                   .pool = fmt::format("sorted {} over unsorted", call)});
    };
    compare("queries", [&](bool sorted, Answers& answers) {
      for (std::size_t i = 0; i < kQueries; ++i) {
        index->query(Sphere2f{points[i % n], radius}, answers.hits, {.sorted = sorted}).check();
      }
    });
    compare("lists", [&](bool sorted, Answers& answers) {
      index->neighbors(radius, answers.lists, {.sorted = sorted}).check();
    });
    compare("pairs", [&](bool sorted, Answers& answers) {
      index->pairs(radius, answers.pairs, {.sorted = sorted}).check();
    });
  }
}

}  // namespace

void run_sorted(Session& session) {
  for (const std::size_t n : session.sizes()) {
    for (const float radius : {kSmallRadius, kLargeRadius<2>}) compare_orders(session, radius, n);
  }
}

}  // namespace ninecell::bench
