// The table of features and spaces in docs/live-worlds.md: each feature gives the same answer
// everywhere, or is refused with a reason.

#include <functional>
#include <string_view>

#include "ninecell/analysis.h"
#include "world/model.h"

namespace ninecell::test {
namespace {

using Answer = Result<std::uint64_t>;

/// Three points in a row along the equator, a `unit` apart, and one far off.
struct Stage {
  Index2d& index;
  double unit;
};

struct Feature {
  const char* name;
  std::uint64_t expected;
  std::string_view refused_in;
  std::function<Answer(const Stage&)> ask;
};

template <class Output>
Answer size_after(Status status, const Output& output) {
  return status ? Answer(output.size()) : status;
}

template <class Shape>
Feature region_feature(const char* name, std::string_view refused_in, Shape shape) {
  return {name, 2, refused_in, [shape](const Stage& on) { return on.index.count(shape); }};
}

std::vector<Feature> query_features() {
  static constexpr std::array<Point2d, 3> kCorners{{{9, -1}, {11.5, -1}, {11.5, 9}}};
  constexpr Ray2d kRay{{9, 0}, {1, 0}, 2.5};
  return {
      {"sphere", 2, "",
       [](const Stage& on) { return on.index.count(Sphere2d{{10, 0}, 1.5 * on.unit}); }},
      {"ring", 2, "",
       [](const Stage& on) { return on.index.count(Ring2d{{10, 0}, on.unit / 2, 3 * on.unit}); }},
      region_feature("box", "", Box2d{{9, -1}, {11.5, 1}}),
      region_feature("capsule", "geographic", Capsule2d{{9, 0}, {11, 0}, 0.5}),
      region_feature("oriented box", "geographic", OrientedBox2d{{10, 0}, {1.5, 1}}),
      region_feature("cone", "geographic", Cone2d{{9, 0}, {1, 0}, 30, 2.5}),
      region_feature("polygon", "periodic geographic", Polygon2d{kCorners}),
      region_feature("frustum", "periodic geographic", Frustum2d{{{{{-1, 0}, 11.5}}}}),
      {"ray", 2, "geographic",
       [=](const Stage& on) {
         Buffer<Hit<double>> hits;
         return size_after(on.index.all_hits(kRay, hits), hits);
       }},
      {"nearest", 3, "",
       [](const Stage& on) {
         Buffer<Neighbor<double>> found;
         return size_after(on.index.nearest({9, 0}, 3, found), found);
       }},
      {"nearest to a box", 3, "geographic",
       [](const Stage& on) {
         Buffer<Neighbor<double>> found;
         return size_after(on.index.nearest(Box2d{{8, 0}, {9, 1}}, 3, found), found);
       }},
      {"candidates", 4, "periodic geographic",
       [](const Stage& on) {
         Buffer<Id> found;
         return size_after(on.index.candidates({10, 0}, 1000, found), found);
       }},
      {"observer", 1, "geographic",
       [](const Stage& on) {
         struct : Observer<2, double> {
         } idle;
         return on.index.count(Sphere2d{{10, 0}, 0}, {.observer = &idle});
       }},
      {"pairs", 2, "", [](const Stage& on) { return on.index.count_pairs(1.5 * on.unit); }},
      {"join", 4, "", [](const Stage& on) { return on.index.count_join(on.index, 0); }},
      {"points in polygons", 2, "periodic",
       [](const Stage& on) -> Answer {
         Rows<Id> rows;
         const Status status = points_in_polygons(on.index, std::array{Polygon2d{kCorners}}, rows);
         return status ? Answer(rows.total()) : status;
       }},
  };
}

std::vector<Feature> other_features() {
  return {
      {"box item", 5, "geographic",
       [](const Stage& on) {
         return size_after(on.index.insert(9, Box2d{{1, 1}, {2, 2}}), on.index);
       }},
      {"round item", 5, "geographic",
       [](const Stage& on) {
         return size_after(on.index.insert(9, Sphere2d{{1, 1}, 1}), on.index);
       }},
      {"distances", 2, "",
       [](const Stage& on) {
         Pairs pairs;
         Buffer<double> distances;
         return size_after(measure_pairs(on.index, 1.5 * on.unit, pairs, distances), distances);
       }},
      {"nearest graph", 4, "",
       [](const Stage& on) {
         Rows<Neighbor<double>> graph;
         return size_after(nearest_neighbors(on.index, 1, graph), graph);
       }},
      {"clusters", 1, "",
       [](const Stage& on) -> Answer {
         Clusters clusters;
         const Status status = find_clusters(on.index, 1.5 * on.unit, 1, clusters);
         return status ? Answer(clusters[3].cluster) : status;
       }},
      {"histogram", 3, "",
       [](const Stage& on) -> Answer {
         Histogram counts;
         const Status status = pair_histogram(on.index, std::array{0.0, 3 * on.unit}, counts);
         return status ? Answer(counts[0]) : status;
       }},
      {"contacts", 2, "",
       [](const Stage& on) {
         Contacts<2, double> contacts(1.5 * on.unit);
         return size_after(contacts.update(on.index), contacts);
       }},
      {"interest", 2, "",
       [](const Stage& on) {
         Interest<2, double> interest;
         interest.watch(1, {.radius = 1.5 * on.unit}).check();
         const Status status = interest.update(on.index);
         return size_after(status, interest.enters());
       }},
      {"copy", 4, "", [](const Stage& on) { return Answer(on.index.clone().value()->size()); }},
      {"saving", 4, "",
       [](const Stage& on) {
         Buffer<std::byte> bytes;
         save(on.index, bytes).check();
         return Answer(load<2, double>(bytes).value()->size());
       }},
  };
}

void expect_feature(const Feature& feature, std::string_view space, bool has_layers) {
  SCOPED_TRACE(testing::Message() << feature.name << ", " << space << ", layers: " << has_layers);
  const Config<2, double> config{.period = {space == "periodic" ? 100.0 : 0.0, 0},
                                 .geographic = space == "geographic"};
  const IndexPtr<2, double> index =
      has_layers ? make_layers(config).value() : make_grid(config).value();
  index->assign(std::vector<Point2d>{{10, 0}, {11, 0}, {12, 0}, {40, 0}}).check();
  const Answer answer = feature.ask({*index, index->distance({}, {{1, 0}, {1, 0}})});
  if (feature.refused_in.find(space) == std::string_view::npos) {
    ASSERT_TRUE(answer.ok()) << answer.status().reason();
    EXPECT_EQ(answer.value(), feature.expected);
  } else {
    EXPECT_EQ(answer.status().code(), Code::kUnsupported);
    EXPECT_NE(answer.status().message().find(space), std::string::npos);
  }
}

TEST(Features, WorkInEverySpaceAndOnLayersOrAreRefusedByName) {
  for (const std::vector<Feature>& features : {query_features(), other_features()}) {
    for (const Feature& feature : features) {
      for (const char* space : {"plain", "periodic", "geographic"}) {
        expect_feature(feature, space, false);
        expect_feature(feature, space, true);
      }
    }
  }
}

}  // namespace
}  // namespace ninecell::test
