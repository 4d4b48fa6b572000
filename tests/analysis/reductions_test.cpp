#include "analysis/scenes.h"

namespace ninecell::test {
namespace {

/// DBSCAN as it was first described: a flood from each core in turn.
template <int D, class T>
std::vector<Membership> flood(const Scene<D, T>& scene, std::size_t min_points, Mask mask) {
  std::map<Id, std::vector<Neighbor<T>>> lists;
  for (const Item<D, T>& item : scene.items) {
    if ((item.mask & mask) != 0)
      lists[item.id] = nearest_first(scene.around(item, scene.radius, mask));
  }
  const auto is_core = [&](Id id) { return lists.at(id).size() + 1 >= min_points; };
  std::map<Id, std::int32_t> of_core;
  std::int32_t count = 0;
  const std::function<void(Id)> spread = [&](Id id) {
    if (!is_core(id) || !of_core.emplace(id, count).second) return;
    for (const Neighbor<T>& near : lists.at(id)) spread(near.id);
  };
  for (const auto& [id, list] : lists) {
    if (!is_core(id) || of_core.contains(id)) continue;
    spread(id);
    ++count;
  }
  std::vector<Membership> all;
  for (const Item<D, T>& item : scene.items) {
    const auto& list = lists[item.id];
    const auto core = std::ranges::find_if(list, is_core, &Neighbor<T>::id);
    all.push_back({item.id, of_core.contains(item.id) ? of_core.at(item.id)
                            : core != list.end()      ? of_core.at(core->id)
                                                      : kNoise});
  }
  return all;
}

TEST(Clusters, EqualAFlood) {
  for_each_scene([](const auto& make) {
    const auto scene = make(200, 1);
    Clusters clusters;
    for (const auto& [least, mask] :
         {std::pair{1, kAllMasks}, {2, kAllMasks}, {5, kAllMasks}, {1, 1}, {4, 2}, {999, 3}}) {
      find_clusters(*scene.index, scene.radius, least, clusters, {.mask = mask, .other_mask = mask})
          .check();
      EXPECT_EQ(to_vector(clusters), flood(scene, least, mask))
          << least << " points, mask " << mask;
    }
  });
}

TEST(Clusters, ABorderItemJoinsItsNearestCoreOrOfTwoTheLesserId) {
  const auto cluster_of_middle = [](double x) {
    const std::vector<Point2d> points{{x, 0}, {1.5, 0},  {1.5, 0},  {1.5, 0}, {-1, 0},
                                      {1, 0}, {-1.5, 0}, {-1.5, 0}, {-1.5, 0}};
    const auto index = make_auto<2, double>().value();
    index->assign(points).check();
    Clusters clusters;
    find_clusters(*index, 1.2, 4, clusters).check();
    return clusters[0].cluster;
  };
  EXPECT_EQ(cluster_of_middle(0.1), 0);
  EXPECT_EQ(cluster_of_middle(0), 1);
  EXPECT_EQ(cluster_of_middle(-0.1), 1);
}

template <int D, class T>
std::vector<std::uint64_t> tally(const Scene<D, T>& scene, const Scene<D, T>& other,
                                 const std::vector<T>& edges) {
  std::vector<std::uint64_t> counts(edges.size() - 1);
  for (const Item<D, T>& a : scene.items) {
    for (const Item<D, T>& b : other.items) {
      if (&scene == &other && a.id >= b.id) continue;
      const T distance = scene.between(a, b);
      for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        const bool is_at_end = bin + 1 == counts.size() && distance == edges.back();
        counts[bin] += edges[bin] <= distance && (distance < edges[bin + 1] || is_at_end);
      }
    }
  }
  return counts;
}

template <int D, class T>
void check_histograms(const Scene<D, T>& scene, const Scene<D, T>& other) {
  std::vector<T> fine;
  for (int step = 2; step <= 24; ++step) fine.push_back(static_cast<T>(step) / 8);
  Histogram counts;
  for (std::vector<T> edges : {fine,
                               {0, 1},
                               {0, 0},
                               {1, 1},
                               {0, 0, 1, 1, 2, 2},
                               {0.5, 1, 1.125, 2, 4},
                               {0, 1, 1.125, kInfinity<T>},
                               {1, kInfinity<T>, kInfinity<T>}}) {
    for (T& edge : edges) edge *= scene.radius;
    pair_histogram(*scene.index, edges, counts).check();
    EXPECT_EQ(to_vector(counts), tally(scene, scene, edges));
    join_histogram(*scene.index, *other.index, edges, counts).check();
    EXPECT_EQ(to_vector(counts), tally(scene, other, edges));
  }
}

TEST(Histogram, EqualsAScan) {
  for_each_scene([](const auto& make) { check_histograms(make(70, 1), make(69, 2)); });
}

TEST(Histogram, CountsPast32Bits) {
  const auto index = make_auto<2, float>().value();
  index->assign(std::vector<Point2f>(100'000)).check();
  Histogram counts;
  pair_histogram(*index, std::array<float, 3>{0, 1, 2}, counts).check();
  EXPECT_EQ(to_vector(counts), (std::vector<std::uint64_t>{4'999'950'000, 0}));
}

TEST(Reductions, RefuseBadArgumentsAndServeAnEmptyIndex) {
  const auto index = make_auto<2, float>().value();
  Histogram counts;
  using Edges = std::vector<float>;
  EXPECT_EQ(pair_histogram(*index, Edges{1}, counts).code(), Code::kInvalidArgument);
  EXPECT_EQ(pair_histogram(*index, Edges{0, 2, 1}, counts).row(), 2U);
  EXPECT_EQ(pair_histogram(*index, Edges{0, NAN}, counts).row(), 1U);
  pair_histogram(*index, Edges{9, 10}, counts).check();
  EXPECT_EQ(to_vector(counts), std::vector<std::uint64_t>{0});

  Clusters clusters;
  EXPECT_EQ(find_clusters(*index, 1, 0, clusters).code(), Code::kInvalidArgument);
  EXPECT_EQ(find_clusters(*index, -1, 1, clusters).code(), Code::kInvalidArgument);
  find_clusters(*index, 1, 3, clusters).check();
  EXPECT_TRUE(clusters.empty());
}

}  // namespace
}  // namespace ninecell::test
