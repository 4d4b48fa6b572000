#include "analysis/scenes.h"
#include "core/model/test_allocator.h"
#include "ninecell/lattice.h"

namespace ninecell::test {
namespace {

/// Every analysis, with outputs that draw on one allocator.
struct Analyses {
  Status run(const Index2d& index, double radius, bool stores_pairs) {
    const std::vector<Point2d> triangle{{0, 0}, {30, 5}, {20, 30}};
    const std::vector<Point3d> atoms{{0, 0, 0}, {1, 1, 1}};
    const UnitCell slab{{{{2, 0, 0}, {1, 2, 0}, {}}}, {true, true, false}};
    Status status = find_clusters(index, radius, 4, clusters);
    if (status) status = pair_histogram(index, std::array{0.0, 0.9 * radius, radius}, counts);
    if (status) status = visit_neighbors(index, radius, [](const auto&) { return true; }, graph);
    if (!stores_pairs) return status;
    if (status) status = measure_pairs(index, radius, pairs, distances);
    if (status) status = measure_neighbors(index, radius, lists, distances, {.rows_by_id = true});
    if (status) status = nearest_neighbors(index, 3, graph);
    if (status) status = points_in_polygons(index, std::array{Polygon2d{triangle}}, inside);
    for (const double cutoff : {5.0, 6.0}) {
      if (status) status = list.update(atoms, slab, entries, {.cutoff = cutoff});
    }
    return status;
  }

  [[nodiscard]] auto answers() const {
    return std::tuple(to_vector(clusters), to_vector(counts), to_vector(pairs),
                      to_vector(distances), graph.total(), inside.total(),
                      to_vector(entries.distances));
  }

  Allocator* allocator;
  Clusters clusters{allocator};
  Histogram counts{allocator};
  Rows<Neighbor<double>> graph{allocator};
  Pairs pairs{allocator};
  Rows<Id> lists{allocator};
  Rows<Id> inside{allocator};
  Buffer<double> distances{allocator};
  NeighborList list{allocator};
  AtomPairs entries{allocator};
};

TEST(AnalysisMemory, ReductionsHoldNoPairs) {
  const auto scene = make_scene<2, double>(Structure::kAuto, Kind::kEven, 2000);
  TestAllocator allocator;
  Analyses analyses{&allocator};
  analyses.run(*scene.index, 100, false).check();
  // The 1,999,000 pairs would take 16 MB.
  EXPECT_EQ(analyses.counts[0], 1'999'000U);
  EXPECT_LT(allocator.peak_bytes(), 1'000'000U);
}

TEST(AnalysisMemory, ASteadyTickAllocatesNothing) {
  const auto scene = make_scene<2, double>(Structure::kAuto, Kind::kEven, 2000);
  TestAllocator allocator;
  Analyses analyses{&allocator};
  for (int tick = 0; tick < 3; ++tick) analyses.run(*scene.index, 1, true).check();
  const std::uint64_t before = allocator.allocations();
  analyses.run(*scene.index, 1, true).check();
  EXPECT_EQ(allocator.allocations(), before);
}

TEST(AnalysisMemory, EachAllocationMayFail) {
  for (const Kind kind : {Kind::kEven, Kind::kBoxes}) {
    const auto scene = make_scene<2, double>(Structure::kAuto, kind, 200);
    const bool has_points = kind == Kind::kEven;
    Analyses expected{nullptr};
    expected.run(*scene.index, 1, has_points).check();
    for (std::uint64_t refused = 0;; ++refused) {
      TestAllocator allocator;
      allocator.refuse(refused, refused);
      {
        Analyses analyses{&allocator};
        if (const Status status = analyses.run(*scene.index, 1, has_points); !status) {
          ASSERT_EQ(status.code(), Code::kOutOfMemory);
          analyses.run(*scene.index, 1, has_points).check();
        }
        ASSERT_TRUE(analyses.answers() == expected.answers()) << refused;
      }
      ASSERT_EQ(allocator.live_bytes(), 0U);
      if (!allocator.has_refused()) break;
    }
  }
}

}  // namespace
}  // namespace ninecell::test
