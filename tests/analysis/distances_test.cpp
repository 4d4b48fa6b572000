#include "analysis/scenes.h"
#include "ninecell/layers.h"

namespace ninecell::test {
namespace {

template <class T>
using Lists = std::map<Id, std::vector<Neighbor<T>>>;

template <class T>
Lists<T> lists_of(const Rows<Id>& rows, const Buffer<T>& distances) {
  EXPECT_EQ(distances.size(), rows.total());
  Lists<T> lists;
  const T* next = distances.data();
  for (const Row<Id>& row : rows) {
    std::vector<Neighbor<T>> list;
    for (const Id id : row) list.push_back({id, *next++});
    lists[row.subject()] = by_id(list);
  }
  return lists;
}

template <int D, class T>
void check_pairs_and_joins(const Scene<D, T>& scene, const Scene<D, T>& other) {
  Pairs plain, found;
  Buffer<T> distances;
  const auto expect_measured = [&](const Index<D, T>& second) {
    ASSERT_EQ(to_vector(found), to_vector(plain));
    std::vector<T> expected;
    for (const auto [a, b] : plain)
      expected.push_back(scene.between(*scene.index->find(a), *second.find(b)));
    EXPECT_EQ(to_vector(distances), expected);
  };
  using Options = PairOptions<D, T>;
  for (const Options& options :
       {Options{}, Options{.sorted = true}, Options{.mask = 1, .other_mask = 2}}) {
    for (const T radius : {scene.radius, scene.radius / 8, kInfinity<T>}) {
      scene.index->pairs(radius, plain, options).check();
      measure_pairs(*scene.index, radius, found, distances, options).check();
      expect_measured(*scene.index);
      for (const Index<D, T>* second : {scene.index.get(), other.index.get()}) {
        scene.index->join(*second, radius, plain, options).check();
        measure_join(*scene.index, *second, radius, found, distances, options).check();
        expect_measured(*second);
      }
    }
  }
}

TEST(Distances, OfPairsAndJoins) {
  for_each_scene([](const auto& make) { check_pairs_and_joins(make(70, 1), make(69, 2)); });
}

template <int D, class T>
void check_lists(const Scene<D, T>& scene) {
  Rows<Id> rows;
  Rows<Neighbor<T>> scratch;
  Buffer<T> distances;
  using Options = PairOptions<D, T>;
  for (const Options& options : {Options{}, Options{.rows_by_id = true},
                                 Options{.mask = 1, .other_mask = 2, .sorted = true}}) {
    Lists<T> expected, visited;
    for (const Item<D, T>& item : scene.items) {
      if ((item.mask & options.mask) != 0)
        expected[item.id] = scene.around(item, scene.radius, options.other_mask);
    }
    measure_neighbors(*scene.index, scene.radius, rows, distances, options).check();
    EXPECT_EQ(lists_of(rows, distances), expected);
    EXPECT_TRUE(!options.rows_by_id || std::ranges::is_sorted(rows, {}, &Row<Id>::subject));

    const auto note = [&](const Row<Neighbor<T>>& row) {
      return visited.emplace(row.subject(), options.sorted ? to_vector(row) : by_id(to_vector(row)))
          .second;
    };
    visit_neighbors(*scene.index, scene.radius, note, scratch, options).check();
    EXPECT_EQ(visited, expected);
  }
}

TEST(Distances, OfListsStoredAndVisited) {
  for_each_scene([](const auto& make) { check_lists(make(200, 1)); });
}

template <int D, class T>
void check_batches(const Scene<D, T>& scene) {
  std::vector<Sphere<D, T>> spheres;
  Lists<T> expected;
  Rows<Id> rows;
  Buffer<T> distances;
  for (const Item<D, T>& item : scene.items) {
    Point<D, T> center = item.box.min;
    center.x -= T{2.3};
    expected[spheres.size()] = scene.around({UINT32_MAX, {center, center}}, scene.radius);
    spheres.push_back({center, scene.radius});
    // One query has too few hits for a table, and all have enough.
    if (spheres.size() > 1 && spheres.size() < scene.items.size()) continue;
    measure_query(*scene.index, spheres, rows, distances).check();
    EXPECT_EQ(lists_of(rows, distances), expected);
  }
}

TEST(Distances, OfBatchQueries) {
  for_each_scene([](const auto& make) { check_batches(make(200, 1)); });
}

TEST(Distances, OfLayersWrapAndSkipSceneryAgainstScenery) {
  const auto layers = make_layers<2, double>({.period = {10, 0}}).value();
  layers->insert(0, {9.5, 0}).check();
  layers->insert_scenery(1, {{0.5, 0}, {0.5, 0}}).check();
  layers->insert_scenery(2, {{1, 0}, {1, 0}}).check();
  const Lists<double> expected{{0, {{1, 1}, {2, 1.5}}}, {1, {{0, 1}}}, {2, {{0, 1.5}}}};
  Rows<Id> rows;
  Buffer<double> distances;
  measure_neighbors(*layers, 2, rows, distances).check();
  EXPECT_EQ(lists_of(rows, distances), expected);

  Lists<double> visited;
  Rows<Neighbor<double>> scratch;
  const auto note = [&](const auto& row) {
    return visited.emplace(row.subject(), by_id(to_vector(row))).second;
  };
  visit_neighbors(*layers, 2, note, scratch).check();
  EXPECT_EQ(visited, expected);
}

TEST(Distances, AVisitorCanStop) {
  const auto scene = make_scene<2, float>(Structure::kAuto, Kind::kEven, 100);
  Rows<Neighbor<float>> scratch;
  int calls = 0;
  visit_neighbors(*scene.index, 1, [&](const auto&) { return ++calls < 5; }, scratch).check();
  EXPECT_EQ(calls, 5);
}

TEST(Distances, AFailureEmptiesBothOutputs) {
  const auto scene = make_scene<2, float>(Structure::kAuto, Kind::kEven, 100);
  Pairs found;
  Buffer<float> distances;
  measure_pairs(*scene.index, 1, found, distances).check();
  ASSERT_FALSE(distances.empty());
  EXPECT_EQ(measure_pairs(*scene.index, NAN, found, distances).code(), Code::kInvalidArgument);
  EXPECT_TRUE(found.empty() && distances.empty());
}

template <int D, class T>
void check_graph(const Scene<D, T>& scene) {
  Rows<Neighbor<T>> graph;
  const auto is_odd = [](Id id) { return id % 2 == 1; };
  using Options = NearestOptions<D, T>;
  for (const Options& options :
       {Options{}, Options{.mask = 2, .max_distance = scene.radius, .filter = is_odd}}) {
    for (const std::size_t k : {std::size_t{0}, std::size_t{3}, SIZE_MAX}) {
      nearest_neighbors(*scene.index, k, graph, options).check();
      ASSERT_EQ(graph.size(), scene.items.size());
      for (std::size_t row = 0; row < graph.size(); ++row) {
        auto expected =
            nearest_first(scene.around(scene.items[row], options.max_distance, options.mask));
        std::erase_if(expected,
                      [&](const auto& near) { return options.filter && !is_odd(near.id); });
        expected.resize(std::min(k, expected.size()));
        ASSERT_EQ(graph[row].subject(), scene.items[row].id);
        ASSERT_EQ(to_vector(graph[row]), expected);
      }
    }
  }
}

TEST(NearestGraph, EqualsAScan) {
  for_each_scene([](const auto& make) { check_graph(make(60, 1)); });
}

}  // namespace
}  // namespace ninecell::test
