#include <math.h>
#include <string.h>

#include "scene.h"

enum { RADIUS = 5, K = 4 };

static Scene scene;

/// The ids within RADIUS of item `of`, in order, by a plain loop.
static size_t scan(size_t of, ninecell_mask mask, bool with_itself, ninecell_id* ids) {
  size_t count = 0;
  for (ninecell_id i = 0; i < SCENE_SIZE; ++i) {
    const bool wanted = (scene.masks[i] & mask) != 0 && (with_itself || i != of);
    if (wanted && scene_squared_distance(&scene, of, i) <= RADIUS * RADIUS) ids[count++] = i;
  }
  return count;
}

static void check_rows(const ninecell_results* results, ninecell_mask mask, bool with_itself) {
  size_t count;
  const ninecell_row* rows = ninecell_results_rows(results, &count);
  CHECK(count == SCENE_SIZE);
  static ninecell_id flat[SCENE_SIZE * SCENE_SIZE];
  uint64_t offsets[SCENE_SIZE + 1];
  CHECK_CODE(ninecell_results_flatten(results, NULL, NULL, NULL, 0, &count),
             NINECELL_BUFFER_TOO_SMALL);
  CHECK_OK(ninecell_results_flatten(results, offsets, flat, NULL, count, &count));
  for (size_t i = 0; i < SCENE_SIZE; ++i) {
    ninecell_id expected[SCENE_SIZE];
    const size_t size = scan(i, mask, with_itself, expected);
    CHECK(rows[i].subject == i && rows[i].count == size && offsets[i + 1] - offsets[i] == size);
    for (size_t j = 0; j < size; ++j) {
      CHECK(rows[i].values.ids[j] == expected[j] && flat[offsets[i] + j] == expected[j]);
    }
  }
}

static void test_spheres(ninecell_options options, ninecell_results* results) {
  options.mask = 2;
  ninecell_sphere spheres[SCENE_SIZE];
  uint64_t counts[SCENE_SIZE];
  for (size_t i = 0; i < SCENE_SIZE; ++i) spheres[i] = (ninecell_sphere){scene.at[i], RADIUS};
  const ninecell_region all = ninecell_in_sphere(spheres);
  CHECK_OK(ninecell_count_batch(scene.index, all, SCENE_SIZE, &options, results, counts));
  for (size_t i = 0; i < SCENE_SIZE; ++i) {
    const ninecell_region region = ninecell_in_sphere(&spheres[i]);
    ninecell_id expected[SCENE_SIZE], found[SCENE_SIZE];
    size_t count;
    uint64_t total;
    bool any;
    CHECK_OK(ninecell_query(scene.index, region, &options, found, SCENE_SIZE, &count));
    CHECK(count == scan(i, 2, true, expected) && !memcmp(found, expected, count * sizeof *found));
    CHECK_OK(ninecell_count(scene.index, region, &options, &total));
    CHECK_OK(ninecell_any(scene.index, region, &options, &any));
    CHECK(total == count && counts[i] == count && any == (count > 0));
  }
  CHECK_OK(ninecell_query_batch(scene.index, all, SCENE_SIZE, &options, results));
  check_rows(results, 2, true);
  CHECK_OK(ninecell_query_around(scene.index, scene.points, RADIUS, &options, results));
  check_rows(results, 2, true);
}

static void test_other_regions(ninecell_results* results) {
  const ninecell_box box = {{3, -INFINITY, -INFINITY}, {9, INFINITY, INFINITY}};
  const ninecell_cone cone = {{20.5, 0, 0}, {1, 0, 0}, 90, INFINITY};
  const double matrix[16] = {0.125, 0, 0, 0, 0, 0.015625, 0, 0, 0, 0, 0.015625, 0, -2, 0, 0, 1};
  ninecell_frustum frustum;
  CHECK_OK(ninecell_frustum_from_matrix(matrix, false, &frustum));
  const struct {
    ninecell_region region;
    double least_x, greatest_x;
  } slabs[] = {{ninecell_in_box(&box), 3, 9},
               {ninecell_in_cone(&cone), 21, 40},
               {ninecell_in_frustum(&frustum), 8, 24}};
  for (size_t s = 0; s < 3; ++s) {
    uint64_t expected = 0, single, batch;
    for (size_t i = 0; i < SCENE_SIZE; ++i) {
      expected += scene.at[i].x >= slabs[s].least_x && scene.at[i].x <= slabs[s].greatest_x;
    }
    CHECK_OK(ninecell_count(scene.index, slabs[s].region, NULL, &single));
    CHECK_OK(ninecell_count_batch(scene.index, slabs[s].region, 1, NULL, results, &batch));
    CHECK(single == expected && batch == expected);
  }
  const ninecell_sphere far_then_near[] = {{{-99, 0, 0}, 1}, {scene.at[0], 0}};
  bool found[] = {true, false};
  CHECK_OK(
      ninecell_any_batch(scene.index, ninecell_in_sphere(far_then_near), 2, NULL, results, found));
  CHECK(!found[0] && found[1]);
}

static bool is_at_least(void* least, ninecell_id id) { return id >= *(ninecell_id*)least; }

static void test_nearest(ninecell_options options, ninecell_results* results) {
  ninecell_id least = 100, ids[SCENE_SIZE * K];
  double distances[SCENE_SIZE * K];
  options.filter = is_at_least;
  options.filter_context = &least;
  size_t count;
  CHECK_OK(ninecell_nearest_batch(scene.index, scene.points, K, &options, results));
  CHECK_OK(ninecell_results_flatten(results, NULL, ids, distances, SCENE_SIZE * K, &count));
  const ninecell_row* rows = ninecell_results_rows(results, &count);
  for (size_t i = 0; i < SCENE_SIZE; i += 7) {
    ninecell_hit hits[K];
    bool taken[SCENE_SIZE] = {false};
    CHECK_OK(ninecell_nearest(scene.index, scene.at[i], K, &options, hits, K, &count));
    CHECK(count == K && rows[i].count == K);
    for (size_t rank = 0; rank < K; ++rank) {
      ninecell_id best = 0;
      double squared = INFINITY;
      for (ninecell_id j = least; j < SCENE_SIZE; ++j) {
        if (taken[j] || scene_squared_distance(&scene, i, j) >= squared) continue;
        squared = scene_squared_distance(&scene, i, best = j);
      }
      taken[best] = true;
      const double distance = scene.in_floats ? sqrtf((float)squared) : sqrt(squared);
      CHECK(hits[rank].id == best && hits[rank].distance == distance);
      CHECK(ids[i * K + rank] == best && distances[i * K + rank] == distance);
      CHECK(distance == (scene.in_floats ? rows[i].values.hits_f[rank].distance
                                         : rows[i].values.hits[rank].distance));
    }
  }
  CHECK_CODE(ninecell_nearest(scene.index, scene.at[0], SIZE_MAX, NULL, NULL, 0, &count),
             NINECELL_BUFFER_TOO_SMALL);
  CHECK(count == SCENE_SIZE);
}

static bool tally(void* count, ninecell_pair pair) {
  *(uint64_t*)count += scene_squared_distance(&scene, pair.a, pair.b) <= RADIUS * RADIUS;
  return true;
}

static void test_pairs(ninecell_options options, ninecell_results* results) {
  options.rows_by_id = true;
  CHECK_OK(ninecell_neighbors(scene.index, RADIUS, &options, results));
  check_rows(results, NINECELL_ALL_MASKS, false);

  size_t count, next = 0;
  CHECK_OK(ninecell_pairs(scene.index, RADIUS, &options, results));
  CHECK(ninecell_results_rows(results, &count) == NULL && count == 0);
  const ninecell_pair* pairs = ninecell_results_pairs(results, &count);
  uint64_t even_with_odd = 0;
  for (size_t a = 0; a < SCENE_SIZE; ++a) {
    for (size_t b = a + 1; b < SCENE_SIZE; ++b) {
      if (scene_squared_distance(&scene, a, b) > RADIUS * RADIUS) continue;
      CHECK(next < count && pairs[next].a == a && pairs[next].b == b);
      even_with_odd += (a + b) % 2;
      ++next;
    }
  }
  uint64_t counted, visited = 0;
  CHECK_OK(ninecell_count_pairs(scene.index, RADIUS, &options, &counted));
  CHECK_OK(ninecell_visit_pairs(scene.index, RADIUS, &options, tally, &visited));
  CHECK(next == count && counted == count && visited == count);

  options.mask = 1;
  options.other_mask = 2;
  visited = 0;
  CHECK_OK(ninecell_join(scene.index, scene.index, RADIUS, &options, results));
  CHECK_OK(ninecell_count_join(scene.index, scene.index, RADIUS, &options, &counted));
  CHECK_OK(ninecell_visit_join(scene.index, scene.index, RADIUS, &options, tally, &visited));
  pairs = ninecell_results_pairs(results, &count);
  CHECK(count == even_with_odd && counted == count && visited == count);
  CHECK(pairs[0].a % 2 == 0 && pairs[0].b % 2 == 1);
}

void test_queries(ninecell_format format, ninecell_structure structure) {
  scene_fill(&scene, format, structure);
  ninecell_results* results;
  ninecell_executor* pool;
  CHECK_OK(ninecell_results_create(NULL, &results));
  CHECK_OK(ninecell_pool_create(2, &pool));
  ninecell_options options = ninecell_default_options();
  options.sorted = true;
  options.executor = pool;
  test_spheres(options, results);
  test_other_regions(results);
  test_nearest(options, results);
  test_pairs(options, results);
  ninecell_pool_destroy(pool);
  ninecell_results_destroy(results);
  ninecell_destroy(scene.index);
}
