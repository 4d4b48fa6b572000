// In one space only, so that ThreadSanitizer can run it.

#include <atomic>

#include "analysis/scenes.h"
#include "support/thread_executor.h"

namespace ninecell::test {
namespace {

auto analyse(const Index2f& index, Executor* executor) {
  Pairs pairs;
  Rows<Id> lists, inside;
  Rows<Neighbor<float>> graph;
  Buffer<float> of_pairs, of_lists;
  Clusters clusters;
  Histogram counts;
  const PairOptions<2, float> options{.rows_by_id = true, .executor = executor};
  measure_pairs(index, 1.5F, pairs, of_pairs, options).check();
  measure_neighbors(index, 1.5F, lists, of_lists, options).check();
  find_clusters(index, 1.2F, 5, clusters, options).check();
  pair_histogram(index, std::array{0.F, 1.F, 1.1F, 1.2F}, counts, options).check();
  std::vector<std::size_t> visited(index.size());
  const auto note = [&](const Row<Neighbor<float>>& row) {
    return visited[row.subject()] += 1 + row.size();
  };
  visit_neighbors(index, 1.5F, note, graph, options).check();
  nearest_neighbors(index, 2, graph, {.executor = executor}).check();
  std::vector<std::vector<Neighbor<float>>> nearest;
  for (const auto& row : graph) nearest.push_back(to_vector(row));
  const std::vector<Point2f> triangle{{0, 0}, {90, 5}, {20, 80}};
  const bool is_periodic = !points_in_polygons(index, std::vector(9, Polygon2f{triangle}), inside,
                                               {.executor = executor});
  return std::tuple(to_vector(pairs), to_vector(of_pairs), to_vector(of_lists), to_vector(clusters),
                    to_vector(counts), visited, nearest, is_periodic, inside.total());
}

TEST(AnalysisThreads, ChangeNoAnswer) {
  for (const Kind kind : {Kind::kEven, Kind::kLattice, Kind::kPeriodic}) {
    const auto scene = make_scene<2, float>(
        kind == Kind::kLattice ? Structure::kTree : Structure::kGrid, kind, 9000);
    ThreadExecutor threads(3);
    EXPECT_TRUE(analyse(*scene.index, &threads) == analyse(*scene.index, nullptr));
    EXPECT_GE(threads.parallel_calls(), 8U);
  }
}

/// Says to stop from the `patience`-th time that it is asked.
class ImpatientExecutor final : public Executor {
 public:
  explicit ImpatientExecutor(int patience) : patience_(patience) {}

  [[nodiscard]] std::size_t concurrency() const override { return threads_.concurrency(); }
  void parallel_for(std::size_t count, Callback<void(std::size_t)> task) override {
    threads_.parallel_for(count, task);
  }
  bool stop_requested() override { return --patience_ < 0; }

 private:
  ThreadExecutor threads_{2};
  std::atomic<int> patience_;
};

TEST(AnalysisThreads, AStoppedQueryEndsEarlyAndItsOutputServesAgain) {
  for (const Kind kind : {Kind::kEven, Kind::kPeriodic}) {
    const auto scene = make_scene<2, float>(Structure::kGrid, kind, 5000);
    const std::uint64_t whole = scene.index->count_pairs(2).value();
    Pairs pairs;
    Rows<Id> lists;
    Buffer<float> distances;
    for (const int patience : {0, 5, 40}) {
      ImpatientExecutor first(patience), second(patience), third(patience);
      EXPECT_LT(scene.index->count_pairs(2, {.executor = &first}).value(), whole);
      static_cast<void>(measure_pairs(*scene.index, 2, pairs, distances, {.executor = &second}));
      EXPECT_LT(pairs.size(), whole);
      EXPECT_FALSE(measure_neighbors(*scene.index, 2, lists, distances, {.executor = &third}));
    }
    measure_neighbors(*scene.index, 2, lists, distances).check();
    EXPECT_EQ(distances.size(), 2 * whole);
  }
}

}  // namespace
}  // namespace ninecell::test
