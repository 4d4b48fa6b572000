#include <random>
#include <utility>

#include "draw/explain/story.h"

namespace ninecell::draw {
namespace {

std::string letter_for(Id id) { return {static_cast<char>('A' + id)}; }
std::string number_for(Id id) { return std::to_string(id + 1); }

/// The engine's raw output is the same everywhere; a distribution's is not.
Point2d scattered_in(const Box2d& box, std::mt19937& random) {
  const auto share = [&] { return static_cast<double>(20 + random() % 960) / 1000; };
  return {box.min.x + share() * width_of(box), box.min.y + share() * height_of(box)};
}

Result<Story> three_points() {
  const std::vector<Point2d> points{{29, 32}, {13, 14}, {44, 7}};
  return tell<2>({
      .title = "Three points",
      .summary = "When cells are as wide as the radius, everything in range is in the 3 by 3 block "
                 "around you. Look there, measure what you find, and ignore the rest of the world.",
      .items = points,
      .label = letter_for,
      .query = Sphere2d{{24, 26}, 10},
      .config = {.bounds = {{0, 0}, {50, 50}},
                 .cell_size = 10,
                 .tree = {.leaf_capacity = 1},
                 .crowd_threshold = 4},
  });
}

Result<Story> wide_radius() {
  const Box2d world({0, 0}, {80, 80});
  std::mt19937 random(7);
  std::vector<Point2d> points(60);
  for (Point2d& point : points) point = scattered_in(world, random);
  return tell<2>({
      .title = "A wide radius",
      .summary = "A radius larger than the cell reaches past the 3 by 3 block, so the query takes "
                 "more rings of cells. The answer is still exact; only the work grows.",
      .items = points,
      .label = number_for,
      .query = Sphere2d{{35, 44}, 19},
      .config =
          {.bounds = world, .cell_size = 10, .tree = {.leaf_capacity = 4}, .crowd_threshold = 4},
  });
}

Result<Story> splitting() {
  const std::vector<Point2d> points{{10, 52}, {52, 12}, {41, 57}, {55, 40}, {37, 37}, {12, 20},
                                    {45, 44}, {24, 7},  {35, 45}, {22, 42}, {6, 6}};
  return tell<2>({
      .title = "A quadtree splits",
      .summary =
          "A full leaf splits in four, so the tree is fine where items crowd and coarse where "
          "they are few. A tree searches nearest first and prunes whole branches, while a grid "
          "reads its rows in order.",
      .items = points,
      .label = letter_for,
      .query = NearestQuery<2, double>{{42, 39}, 2},
      .config = {.bounds = {{0, 0}, {64, 64}},
                 .cell_size = 16,
                 .tree = {.leaf_capacity = 2},
                 .crowd_threshold = 2},
      .first_tab = Structure::kTree,
  });
}

Result<Story> straddling() {
  const std::vector<Box2d> boxes{{{6, 46}, {14, 54}},  {{50, 6}, {58, 12}},  {{36, 51}, {44, 58}},
                                 {{27, 14}, {38, 22}}, {{52, 36}, {59, 43}}, {{7, 8}, {15, 15}},
                                 {{52, 52}, {60, 58}}, {{43, 40}, {51, 46}}};
  return tell<2>({
      .title = "A box that straddles",
      .summary =
          "A box across a split fits no child. Here it stays in the parent, where every query "
          "that passes must test it, however far away. Looser nodes let it sink lower.",
      .items = boxes,
      .label = letter_for,
      .query = Box2d{{49.5, 38}, {62, 46.5}},
      .config = {.bounds = {{0, 0}, {64, 64}},
                 .cell_size = 16,
                 .tree = {.leaf_capacity = 2, .looseness = 1},
                 .crowd_threshold = 2},
      .first_tab = Structure::kTree,
  });
}

Result<Story> hot_spot() {
  const Box2d world({0, 0}, {80, 80});
  const Box2d crowded({40, 20}, {60, 40});
  std::mt19937 random(3);
  std::vector<Point2d> points(300);
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = scattered_in(i % 6 == 0 ? world : crowded, random);
  }
  return tell<2>({
      .title = "A hot spot",
      .summary = "When the crowd is in one cell, a grid narrows almost nothing. Compare the "
                 "candidates in each tab: the quadtree and the hybrid split the crowd up.",
      .items = points,
      .label = number_for,
      .query = Sphere2d{{47, 33}, 2},
      .config =
          {.bounds = world, .cell_size = 20, .tree = {.leaf_capacity = 8}, .crowd_threshold = 8},
  });
}

}  // namespace

Result<std::vector<Story>> tell_built_in_lessons() {
  std::vector<Story> stories;
  for (const auto lesson : {three_points, wide_radius, splitting, straddling, hot_spot}) {
    Result<Story> story = lesson();
    if (!story.ok()) return story.status();
    stories.push_back(std::move(story).value());
  }
  return stories;
}

}  // namespace ninecell::draw
