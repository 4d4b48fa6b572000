// The files in format_1 were written from docs/saved-indexes.md, without the library. They stand
// for the files that users hold, so they are never rewritten.

#include "world/saving/saved_bytes.h"

namespace ninecell::test {
namespace {

/// The file must load as `expected`, and `expected` must save as the file.
template <int D, class T>
void expect_file_of(const Index<D, T>& expected, const char* name, bool has_layers = false) {
  const std::filesystem::path path = format_1_file(name);
  const SavedKind kind = saved_kind(path).value();
  EXPECT_EQ(std::tuple(kind.dimensions, kind.is_double, kind.has_layers),
            std::tuple(D, sizeof(T) == 8, has_layers));
  const IndexPtr<D, T> loaded = load<D, T>(path).value();
  EXPECT_EQ(items_of(*loaded), items_of(expected));
  EXPECT_EQ(saved(*loaded), saved(expected));
  EXPECT_EQ(saved(expected), bytes_of_file(path));
}

TEST(SavedFormat1, HoldsPointsInAFixedGrid) {
  const auto grid =
      make_grid<2, float>({.bounds = {{-8, -4}, {64, 32}}, .cell_size = 4, .radius = 2.5}).value();
  grid->insert(70'000, Point2f{7, 7}, 0x8000'0000).check();
  grid->insert(0, Point2f{1.5, -2}).check();
  grid->insert(3, Point2f{40, 0.1F}, 6).check();
  expect_file_of(*grid, "points_2f");
}

TEST(SavedFormat1, HoldsEveryShapeAndTheSettingsOfATree) {
  const TreeConfig<double> rules{.build = TreeBuild::kOnePerLeaf,
                                 .leaf_capacity = 7,
                                 .max_depth = 9,
                                 .min_node_size = 0.125,
                                 .max_node_size = 1024,
                                 .looseness = 1.5,
                                 .merge = false};
  const auto tree =
      make_tree<3, double>({.tree = rules, .crowd_threshold = 20, .id_limit = 1000}).value();
  tree->insert(1, Point3d{0.1, 0.2, 0.3}).check();
  tree->insert(2, Box3d({0, 1, 2}, {3, 4, 5}), 2).check();
  tree->insert(9, Sphere3d{{-1, -2, -3}, 0.75}, 3).check();
  expect_file_of(*tree, "shapes_3d");
}

TEST(SavedFormat1, HoldsLayersInPeriodicSpace) {
  const auto layers =
      make_layers<3, float>(Structure::kHybrid, Structure::kHash, {.period = {100, 50, 0}}).value();
  layers->insert(0, Sphere3f{{5, 6, 7}, 0.5}).check();
  layers->insert(4, Point3f{-1, 1, -3}).check();
  layers->insert_scenery(2, {{0, 0, 0}, {10, 1, 2}}, 8).check();
  expect_file_of(*layers, "layers_3f", true);
  EXPECT_TRUE((load_layers<3, float>(format_1_file("layers_3f")).value()->scenery().contains(2)));
}

TEST(SavedFormat1, HoldsPlacesAndTheLatestUsualRadius) {
  const auto places = make_auto<2, double>({.geographic = true}).value();
  places->insert(0, Point2d{179.5, -16.5}).check();
  places->insert(1, Point2d{-0.1276, 51.5072}, 2).check();
  places->set_usual_radius(1000).check();
  expect_file_of(*places, "places_2d");
}

}  // namespace
}  // namespace ninecell::test
