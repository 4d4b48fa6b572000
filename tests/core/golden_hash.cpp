// Checks that answers are the same bits on every structure, instruction set, thread count and
// processor. It needs only the core and calls no maths library, so it cross-compiles as it stands.

#include <bit>
#include <cinttypes>
#include <cstdio>
#include <vector>

#include "../support/thread_executor.h"
#include "model/random.h"
#include "ninecell/ninecell.h"
#include "variants.h"

namespace ninecell::test {
namespace {

// A change here is a change to users' answers.
constexpr std::uint64_t kGoldenHash = 0x600509cd435298ed;

struct Hash {
  std::uint64_t value = 0;

  void add(std::uint64_t bits) { value = Random(value ^ bits).next(); }
  void add(Id id) { add(std::uint64_t{id}); }
  void add(Id id, double measure) {
    add(id);
    add(std::bit_cast<std::uint64_t>(measure + 0.0));  // the sum turns -0 into 0
  }
  void add(Pair pair) { add(std::uint64_t{pair.a} << 32 | pair.b); }
  template <class T>
  void add(Neighbor<T> neighbor) {
    add(neighbor.id, neighbor.distance);
  }
  template <class T>
  void add(Hit<T> hit) {
    add(hit.id, hit.t);
  }
  template <class Value>
  void add(const Row<Value>& row) {
    add(row.subject());
    add_all(row);
  }
  template <class Values>
  void add_all(const Values& values) {
    add(std::uint64_t{values.size()});
    for (const auto& each : values) add(each);
  }
};

struct Run {
  Structure structure;
  InstructionSet instruction_set;
  Executor* executor;
  Hash sorted{};    ///< The same for every structure.
  Hash as_found{};  ///< The same for one structure.
};

/// Coordinates use every bit, yet come from one division, so a compiler has nothing to fuse.
template <int D, class T>
Point<D, T> random_point(Random& random, int low, int high) {
  Point<D, T> point;
  for (int axis = 0; axis < D; ++axis) {
    point[axis] = static_cast<T>(random.between(low * 997, high * 997)) / 997;
  }
  return point;
}

template <int D, class T>
void ask_everything(const Index<D, T>& index, Run& run, bool sorted) {
  Hash& hash = sorted ? run.sorted : run.as_found;
  Random random(2);
  std::vector<Point<D, T>> points;
  std::vector<Sphere<D, T>> spheres;
  std::vector<Box<D, T>> boxes;
  std::vector<Cone<D, T>> cones;
  std::vector<Frustum<D, T>> frusta;
  std::vector<Sweep<D, T>> sweeps;
  for (int i = 0; i < 600; ++i) {
    const Point<D, T> at = points.emplace_back(random_point<D, T>(random, 0, 100));
    const Point<D, T> heading = random_point<D, T>(random, -1, 1);
    spheres.push_back({at, 3});
    if (i % 30 != 0) continue;
    boxes.emplace_back(random_point<D, T>(random, 0, 9), Point<D, T>{});
    boxes.back().max = random_point<D, T>(random, 9, 30);
    cones.push_back({at, heading, static_cast<T>(i % 180), 9});
    frusta.push_back({{{{heading, -at.x}}}});
    sweeps.insert(
        sweeps.end(),
        {Ray<D, T>{at, heading}, {Sphere<D, T>{at, 1}, heading, 20}, {boxes.back(), heading, 1}});
  }

  const QueryOptions<D, T> options{.mask = 3, .sorted = sorted, .executor = run.executor};
  Rows<Id> ids;
  for (const Regions<D, T> regions : {Regions<D, T>(spheres), {boxes}, {cones}, {frusta}}) {
    index.query(regions, ids, options).check();
    hash.add_all(ids);
  }
  const PairOptions<D, T> pair_options{
      .sorted = sorted, .rows_by_id = sorted, .executor = run.executor};
  const T radius = D == 2 ? 0.5 : 2;
  index.neighbors(radius, ids, pair_options).check();
  hash.add_all(ids);
  Pairs pairs;
  index.pairs(radius, pairs, pair_options).check();
  hash.add_all(pairs);
  if (!sorted) return;  // the rest are always sorted

  Rows<Neighbor<T>> neighbors;
  index.nearest(points, 6, neighbors, {.executor = run.executor}).check();
  hash.add_all(neighbors);
  Rows<Hit<T>> hits;
  index.all_hits(sweeps, hits, options).check();
  hash.add_all(hits);
}

template <int D, class T>
void live_and_ask(Run& run, Id count) {
  const auto index =
      make_index<D, T>(run.structure, {.instruction_set = run.instruction_set}).value();
  Random random(1);
  std::vector<Point<D, T>> points(count);
  for (auto& point : points) point = random_point<D, T>(random, 0, random.one_in(40) ? 4 : 100);
  index->assign(points, {.executor = run.executor}).check();
  ask_everything(*index, run, true);
  ask_everything(*index, run, false);

  for (Id id = 0; id < 600; id += 3) {
    Box<D, T> box{points[id], random_point<D, T>(random, 0, id % 100 == 0 ? 50 : 2)};
    for (int axis = 0; axis < D; ++axis) box.max[axis] += box.min[axis];
    index->insert(count + id, box, 1 + id % 4).check();
    index->move(id + 1, random_point<D, T>(random, -10, 110)).check();
    index->remove(id + 2).check();
  }
  ask_everything(*index, run, true);
  ask_everything(*index, run, false);
}

Run hashed(Run run) {
  live_and_ask<2, float>(run, 34'000);  // enough that the build uses threads
  live_and_ask<3, float>(run, 3000);
  live_and_ask<2, double>(run, 3000);
  live_and_ask<3, double>(run, 3000);
  return run;
}

bool all_runs_agree() {
  ThreadExecutor two(2);
  ThreadExecutor seven(7);
  bool agree = true;
  for (const Structure structure : kStructures) {
    std::vector<Run> runs;
    for (const InstructionSet set : instruction_sets())
      runs.push_back(hashed({structure, set, nullptr}));
    runs.push_back(hashed({structure, InstructionSet::kBest, &two}));
    runs.push_back(hashed({structure, InstructionSet::kBest, &seven}));
    for (const Run& run : runs) {
      const bool same_answers = run.sorted.value == kGoldenHash;
      const bool same_order = run.as_found.value == runs[0].as_found.value;
      std::printf("%-6s %-7s %zu threads  answers %016" PRIx64 " %s  order %016" PRIx64 " %s\n",
                  name_of(structure), name_of(run.instruction_set),
                  run.executor != nullptr ? run.executor->concurrency() : 1, run.sorted.value,
                  same_answers ? "ok" : "WRONG", run.as_found.value, same_order ? "ok" : "WRONG");
      agree = agree && same_answers && same_order;
    }
  }
  return agree;
}

}  // namespace
}  // namespace ninecell::test

int main() { return ninecell::test::all_runs_agree() ? 0 : 1; }
