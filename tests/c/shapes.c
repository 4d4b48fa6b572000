// Capsules, oriented boxes, rings and polygons against a plain loop; then round items and casts.

#include <math.h>

#include "scene.h"

static Scene scene;
static ninecell_results* results;

static const ninecell_capsule capsule = {{5, 20, 0}, {30, 20, 0}, 6.5};
// Turned by 45 degrees about z.
static const ninecell_oriented_box plank = {{20, 20, 0}, {15, 4, 9.5}, 45, {0, 0, 0.41421356, 1}};
static const ninecell_ring ring = {{20, 20, 0}, 8, 15};

static bool in_capsule(ninecell_vec p) {
  return hypot(hypot(p.x - fmin(fmax(p.x, 5), 30), p.y - 20), p.z) <= 6.5;
}

static bool in_plank(ninecell_vec p) {
  return fabs(p.x + p.y - 40) <= 15 * sqrt(2) && fabs(p.y - p.x) <= 4 * sqrt(2) && p.z <= 9.5;
}

static bool in_ring(ninecell_vec p) {
  const double squared = (p.x - 20) * (p.x - 20) + (p.y - 20) * (p.y - 20) + p.z * p.z;
  return squared >= 64 && squared <= 225;
}

static bool in_triangle(ninecell_vec p) { return p.x + p.y <= 36; }

static bool in_pierced_triangle(ninecell_vec p) {
  return in_triangle(p) && !(p.x > 4 && p.y > 4 && p.x + p.y < 24);
}

static void check_ids(const ninecell_id* ids, size_t count, bool (*holds)(ninecell_vec)) {
  size_t next = 0;
  for (ninecell_id id = 0; id < SCENE_SIZE; ++id) {
    if (holds(scene.at[id])) CHECK(next < count && ids[next++] == id);
  }
  CHECK(next == count && count > 0);
}

/// Asks about the first of `regions` alone, and then about all in a batch.
static const ninecell_row* check_regions(ninecell_region regions, size_t rows,
                                         bool (*first_holds)(ninecell_vec)) {
  ninecell_options options = ninecell_default_options();
  options.sorted = true;
  ninecell_id ids[SCENE_SIZE];
  size_t count;
  CHECK_OK(ninecell_query(scene.index, regions, &options, ids, SCENE_SIZE, &count));
  check_ids(ids, count, first_holds);
  CHECK_OK(ninecell_query_batch(scene.index, regions, rows, &options, results));
  const ninecell_row* row = ninecell_results_rows(results, &count);
  CHECK(count == rows);
  check_ids(row->values.ids, row->count, first_holds);
  return row;
}

static void test_polygons(ninecell_format format) {
  const float floats[6][3] = {{0, 0}, {36, 0}, {0, 36}, {4, 4}, {20, 4}, {4, 20}};
  const double doubles[6][3] = {{0, 0}, {36, 0}, {0, 36}, {4, 4}, {20, 4}, {4, 20}};
  const uint32_t ends[] = {3, 6};
  ninecell_points vertices = {format, doubles, 6, sizeof doubles[0]};
  if (scene.in_floats) vertices = (ninecell_points){format, floats, 6, sizeof floats[0]};
  ninecell_polygon polygons[] = {{vertices, ends, 2}, {vertices, NULL, 0}};
  polygons[1].vertices.count = 3;
  const ninecell_region region = ninecell_in_polygon(polygons);
  uint64_t count;
  if (format == NINECELL_FLOAT3 || format == NINECELL_DOUBLE3) {
    CHECK_CODE(ninecell_count(scene.index, region, NULL, &count), NINECELL_UNSUPPORTED);
    return;
  }
  const ninecell_row* rows = check_regions(region, 2, in_pierced_triangle);
  check_ids(rows[1].values.ids, rows[1].count, in_triangle);

  polygons[1].end_count = 1;
  const ninecell_status status = ninecell_query_batch(scene.index, region, 2, NULL, results);
  CHECK(status.code == NINECELL_INVALID_ARGUMENT && status.row == 1);
  polygons[0].vertices.count = 5;
  CHECK_CODE(ninecell_count(scene.index, region, NULL, &count), NINECELL_INVALID_ARGUMENT);
}

static double radius_of(ninecell_id id) {
  ninecell_round_item item;
  CHECK_OK(ninecell_find_round(scene.index, id, &item));
  return item.radius;
}

static void test_many_round_items(void) {
  static double radii[SCENE_SIZE];
  uint64_t touching = 0, count;
  for (size_t a = 0; a < SCENE_SIZE; ++a) {
    radii[a] = (double)(a % 3);
    for (size_t b = 0; b < a; ++b)
      touching += sqrt(scene_squared_distance(&scene, a, b)) <= radii[a] + radii[b];
  }
  const ninecell_items items = {.points = scene.points};
  CHECK_OK(ninecell_assign_round(scene.index, &items, radii, NULL));
  CHECK_OK(ninecell_count_pairs(scene.index, 0, NULL, &count));
  CHECK(count == touching && radius_of(5) == 2);
  radii[5] = 7;
  CHECK_OK(ninecell_move_batch_round(scene.index, &items, radii, NULL));
  radii[5] = -1;
  CHECK(ninecell_assign_round(scene.index, &items, radii, NULL).row == 5 && radius_of(5) == 7);

  const ninecell_round_change changes[] = {{NINECELL_MOVE, {.id = 1, .radius = 3}},
                                           {NINECELL_MOVE, {.id = 2, .radius = 4}}};
  CHECK_OK(ninecell_apply_round(scene.index, changes, 2, NULL));
  CHECK(radius_of(1) == 3 && radius_of(2) == 4);
  CHECK_OK(ninecell_move(scene.index, 1, scene.at[1]));
  CHECK(radius_of(1) == 0);
}

static void test_ball_and_floor(void) {
  enum { BALL, FLOOR };
  ninecell_index* index = scene.index;
  CHECK_OK(ninecell_clear(index));
  CHECK_OK(ninecell_insert_sphere(index, BALL, (ninecell_sphere){{0, 0, 0}, 1}, 1));
  CHECK_OK(ninecell_move_sphere(index, BALL, (ninecell_sphere){{0, 10, 0}, 2}));
  CHECK_OK(ninecell_insert_box(index, FLOOR, (ninecell_box){{-9, -1, -9}, {9, 0, 9}}, 1));

  const ninecell_box feet = {{-1, 0, -1}, {1, 2, 1}};
  ninecell_hit hits[2];
  size_t count;
  CHECK_OK(ninecell_nearest_to_box(index, feet, 2, NULL, hits, 2, &count));
  CHECK(count == 2 && hits[0].id == FLOOR && hits[0].distance == 0 && hits[1].distance == 6);
  ninecell_id ids[2];
  double distances[2];
  CHECK_OK(ninecell_nearest_to_box_batch(index, &feet, 1, 2, NULL, results));
  CHECK_OK(ninecell_results_flatten(results, NULL, ids, distances, 2, &count));
  CHECK(count == 2 && ids[1] == BALL && distances[1] == 6);

  const ninecell_sweep jump = {feet, 0, {0, 1, 0}, 20}, rest = {feet, 0, {0, 0, 0}, 20};
  ninecell_options options = ninecell_default_options();
  bool found;
  CHECK_OK(ninecell_all_hits(index, &rest, NULL, hits, 2, &count));
  CHECK(count == 1 && hits[0].id == FLOOR && hits[0].distance == 0);
  CHECK_OK(ninecell_first_hit(index, &jump, &options, hits, &found));
  CHECK(found && hits[0].id == FLOOR);
  options.skip_starting_overlaps = true;
  CHECK_OK(ninecell_first_hit(index, &jump, &options, hits, &found));
  CHECK(found && hits[0].id == BALL && hits[0].distance == 6);
  ninecell_vec normal;
  CHECK_OK(ninecell_normal(index, &jump, BALL, &normal));
  CHECK(normal.x == 0 && normal.y == -1 && normal.z == 0);
  CHECK_CODE(ninecell_normal(index, &rest, BALL, &normal), NINECELL_INVALID_ARGUMENT);
}

void test_shapes(ninecell_format format, ninecell_structure structure) {
  scene_fill(&scene, format, structure);
  CHECK_OK(ninecell_results_create(NULL, &results));
  check_regions(ninecell_in_capsule(&capsule), 1, in_capsule);
  check_regions(ninecell_in_oriented_box(&plank), 1, in_plank);
  check_regions(ninecell_in_ring(&ring), 1, in_ring);
  test_polygons(format);
  test_many_round_items();
  test_ball_and_floor();
  ninecell_results_destroy(results);
  ninecell_destroy(scene.index);
}
