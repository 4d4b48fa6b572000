// Every filter on every kind of call, against a plain loop.

#include <math.h>
#include <string.h>

#include "scene.h"

static Scene scene;
static ninecell_id ids[SCENE_SIZE];
static ninecell_hit hits[SCENE_SIZE];
static const ninecell_sphere everywhere = {{0, 0, 0}, 100};
static ninecell_id divisor = 3;

enum { IGNORED = 11 };

static ninecell_mask mask_of(ninecell_id id) { return 16 | id % 16; }
static bool is_no_multiple(void* of, ninecell_id id) { return id % *(ninecell_id*)of != 0; }
static bool is_low(void* unused, ninecell_id id) { return (void)unused, id < 100; }
static bool sum_is_no_multiple(void* of, ninecell_id a, ninecell_id b) {
  return is_no_multiple(of, a + b);
}

static bool is_first(ninecell_id id) { return (mask_of(id) & 7) == 3 && id != IGNORED; }
static bool is_second(ninecell_id id) { return (mask_of(id) & 10) == 8; }
static bool counts(ninecell_id id) { return is_first(id) && id % 3 != 0; }

static size_t counting_below(ninecell_id end) {
  size_t count = 0;
  for (ninecell_id id = 0; id < end; ++id) count += counts(id);
  return count;
}

static void check_hits(size_t count, size_t expected) {
  CHECK(count == expected);
  for (size_t i = 0; i < count; ++i) CHECK(counts(hits[i].id));
}

static void test_items(ninecell_options options, ninecell_results* results) {
  const ninecell_region region = ninecell_in_sphere(&everywhere);
  const size_t expected = counting_below(SCENE_SIZE);
  size_t count;
  uint64_t total;
  options.sorted = true;
  CHECK_OK(ninecell_query(scene.index, region, &options, ids, SCENE_SIZE, &count));
  CHECK(count == expected);
  for (size_t i = 0; i < count; ++i) CHECK(counts(ids[i]) && counting_below(ids[i]) == i);
  CHECK_OK(ninecell_count(scene.index, region, &options, &total));
  CHECK(total == expected);
  CHECK_OK(ninecell_query_batch(scene.index, region, 1, &options, results));
  CHECK(ninecell_results_rows(results, &count)->count == expected);

  const ninecell_sweep wide = {{{-200, 0, 0}, {-200, 0, 0}}, 100, {1, 0, 0}, INFINITY};
  ninecell_hit first;
  bool found;
  CHECK_OK(ninecell_all_hits(scene.index, &wide, &options, hits, SCENE_SIZE, &count));
  check_hits(count, expected);
  CHECK_OK(ninecell_first_hit(scene.index, &wide, &options, &first, &found));
  CHECK(found && first.id == hits[0].id);
  CHECK_OK(ninecell_nearest(scene.index, scene.at[0], 20, &options, hits, SCENE_SIZE, &count));
  check_hits(count, 20);

  // The filter that was released for nearest stays out of the other calls.
  options.filter = is_low;
  CHECK_OK(ninecell_nearest(scene.index, scene.at[0], 99, &options, hits, SCENE_SIZE, &count));
  check_hits(count, counting_below(100));
  CHECK_OK(ninecell_count(scene.index, region, &options, &total));
  CHECK(total == expected);
}

static void test_pairs(ninecell_options options, ninecell_results* results) {
  options.other_all = 8;
  options.other_none = 2;
  options.pair_filter = sum_is_no_multiple;
  uint64_t expected = 0, total;
  for (ninecell_id a = 0; a < SCENE_SIZE; ++a) {
    for (ninecell_id b = 0; b < SCENE_SIZE && is_first(a); ++b) {
      expected += is_second(b) && (a + b) % 3 != 0 && scene_squared_distance(&scene, a, b) <= 225;
    }
  }
  size_t count;
  CHECK_OK(ninecell_count_pairs(scene.index, 15, &options, &total));
  CHECK(total == expected && expected > 0);
  CHECK_OK(ninecell_count_join(scene.index, scene.index, 15, &options, &total));
  CHECK(total == expected);
  CHECK_OK(ninecell_neighbors(scene.index, 15, &options, results));
  CHECK_CODE(ninecell_results_flatten(results, NULL, NULL, NULL, 0, &count),
             NINECELL_BUFFER_TOO_SMALL);
  CHECK(count == expected);
}

/// A program that was built before these filters has other bytes where they now are.
static void test_released_options(void) {
  ninecell_options released;
  uint64_t total;
  memset(&released, 0xff, sizeof released);
  ninecell_options_init(&released, offsetof(ninecell_options, all));
  CHECK(released.all == UINT32_MAX);
  CHECK_OK(ninecell_count(scene.index, ninecell_in_sphere(&everywhere), &released, &total));
  CHECK(total == SCENE_SIZE);
  CHECK_OK(ninecell_count_pairs(scene.index, 100, &released, &total));
  CHECK(total == SCENE_SIZE * (SCENE_SIZE - 1) / 2);
}

void test_filters(ninecell_format format, ninecell_structure structure) {
  scene_fill(&scene, format, structure);
  for (ninecell_id id = 0; id < SCENE_SIZE; ++id)
    CHECK_OK(ninecell_set_mask(scene.index, id, mask_of(id)));
  ninecell_options options = ninecell_default_options();
  options.all = 3;
  options.none = 4;
  options.ignore = IGNORED;
  options.item_filter = is_no_multiple;
  options.filter_context = &divisor;
  ninecell_results* results;
  CHECK_OK(ninecell_results_create(NULL, &results));
  test_items(options, results);
  test_pairs(options, results);
  test_released_options();
  ninecell_results_destroy(results);
  ninecell_destroy(scene.index);
}
