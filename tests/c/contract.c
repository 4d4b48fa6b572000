// What holds for the library as a whole: bad input, growing structs, memory and threads.
#define _POSIX_C_SOURCE 200112L

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scene.h"

static Scene scene;
static const ninecell_sphere everything = {{0, 0, 0}, INFINITY};

static void test_refusals(void) {
  ninecell_index *other, *index = scene.index;
  ninecell_results* results;
  const ninecell_region all = ninecell_in_sphere(&everything);
  size_t count;
  uint64_t total;
  CHECK_CODE(ninecell_create(0, NINECELL_GRID, NULL, &other), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_create(NINECELL_FLOAT2, 256, NULL, &other), NINECELL_INVALID_ARGUMENT);
  CHECK(other == NULL);
  CHECK_CODE(ninecell_clear(NULL), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_assign(index, NULL, NULL), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_query(index, all, NULL, NULL, 1, &count), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_count(index, ninecell_in_box(NULL), NULL, &total), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_count(index, all, NULL, NULL), NINECELL_INVALID_ARGUMENT);

  const double points[3][2] = {{0, 0}, {NAN, 1}, {2, 2}};
  ninecell_items items = {.points = {NINECELL_DOUBLE2, points, 3, 0}};
  const ninecell_status status = ninecell_assign(index, &items, NULL);
  CHECK(status.code == NINECELL_INVALID_ARGUMENT && status.row == 1);
  CHECK(strstr(status.message, "NaN") != NULL && ninecell_size(index) == SCENE_SIZE);
  items.points.format = NINECELL_FLOAT2;
  CHECK(strstr(ninecell_assign(index, &items, NULL).message, "precision") != NULL);

  ninecell_id ids[3] = {0, 0, UINT32_MAX};
  CHECK_CODE(ninecell_query(index, all, NULL, ids, 2, &count), NINECELL_BUFFER_TOO_SMALL);
  CHECK(count == SCENE_SIZE && ids[2] == UINT32_MAX);

  CHECK_OK(ninecell_create(NINECELL_DOUBLE3, NINECELL_GRID, NULL, &other));
  CHECK_OK(ninecell_results_create(NULL, &results));
  CHECK_OK(ninecell_pairs(index, 5, NULL, results));
  CHECK_CODE(ninecell_join(index, other, 5, NULL, results), NINECELL_INVALID_ARGUMENT);
  CHECK(ninecell_results_pairs(results, &count) == NULL && count == 0);
  ninecell_results_destroy(results);
  ninecell_destroy(other);
  ninecell_destroy(NULL);
}

static void test_growing_structs(void) {
  const ninecell_region all = ninecell_in_sphere(&everything);
  uint64_t count;
  // A program from a time when the options ended at the masks.
  ninecell_options old;
  memset(&old, 0xff, sizeof old);
  ninecell_options_init(&old, offsetof(ninecell_options, max_distance));
  CHECK(isnan(old.max_distance));
  old.mask = 2;
  CHECK_OK(ninecell_count(scene.index, all, &old, &count));
  CHECK(count == SCENE_SIZE / 2);
  old.struct_size = 0;
  CHECK_CODE(ninecell_count(scene.index, all, &old, &count), NINECELL_INVALID_ARGUMENT);
  old.struct_size = offsetof(ninecell_options, all) + 8;
  CHECK_CODE(ninecell_count(scene.index, all, &old, &count), NINECELL_UNSUPPORTED);
  old.struct_size = sizeof old + 8;
  CHECK_CODE(ninecell_count(scene.index, all, &old, &count), NINECELL_UNSUPPORTED);
}

static uint64_t pairs_across_the_edge(const ninecell_config* config, double radius) {
  ninecell_index* index;
  uint64_t count;
  CHECK_OK(ninecell_create(NINECELL_DOUBLE2, NINECELL_AUTO, config, &index));
  CHECK_OK(ninecell_insert(index, 0, (ninecell_vec){179.5, 0, 0}, 1));
  CHECK_OK(ninecell_insert(index, 1, (ninecell_vec){-179.5, 0, 0}, 1));
  CHECK_OK(ninecell_count_pairs(index, radius, NULL, &count));
  ninecell_destroy(index);
  return count;
}

static void test_spaces(void) {
  ninecell_config periodic = ninecell_default_config(), earth = periodic;
  periodic.period.x = 360;
  earth.geographic = true;
  CHECK(pairs_across_the_edge(NULL, 1) == 0 && pairs_across_the_edge(&periodic, 1) == 1);
  CHECK(pairs_across_the_edge(&earth, 111000) == 0 && pairs_across_the_edge(&earth, 112000) == 1);
}

typedef struct {
  size_t held, limit;
} Budget;

static void* allocate(void* context, size_t bytes) {
  Budget* budget = context;
  void* memory;
  if (budget->held + bytes > budget->limit || posix_memalign(&memory, 64, bytes) != 0) return NULL;
  budget->held += bytes;
  return memory;
}

static void deallocate(void* context, void* memory, size_t bytes) {
  ((Budget*)context)->held -= bytes;
  free(memory);
}

static void test_allocator(void) {
  Budget budget = {0, SIZE_MAX / 2};
  ninecell_config config = ninecell_default_config();
  config.allocator = (ninecell_allocator){allocate, deallocate, &budget};
  const ninecell_items items = {.points = scene.points};
  ninecell_index* index;
  CHECK_OK(ninecell_create(NINECELL_DOUBLE2, NINECELL_HASH, &config, &index));
  budget.limit = budget.held;
  CHECK_CODE(ninecell_assign(index, &items, NULL), NINECELL_OUT_OF_MEMORY);
  budget.limit = SIZE_MAX / 2;
  CHECK_OK(ninecell_assign(index, &items, NULL));
  CHECK(budget.held > SCENE_SIZE * 2 * sizeof(double));

  // A clone and a loaded index use the allocator too, and the clone outlives its original.
  static char bytes[64 * SCENE_SIZE];
  ninecell_index *clone, *loaded;
  size_t size;
  budget.limit = budget.held;
  CHECK_CODE(ninecell_clone(index, &clone), NINECELL_OUT_OF_MEMORY);
  CHECK_OK(ninecell_save(scene.index, bytes, sizeof bytes, &size));
  CHECK_CODE(ninecell_load(bytes, size, &config.allocator, &loaded), NINECELL_OUT_OF_MEMORY);
  budget.limit = SIZE_MAX / 2;
  CHECK_OK(ninecell_clone(index, &clone));
  ninecell_destroy(index);
  CHECK_OK(ninecell_reserve(clone, 10 * SCENE_SIZE));
  ninecell_destroy(clone);
  CHECK(budget.held == 0);
}

static void test_sorting_without_memory(void) {
  enum { COUNT = 5000 };
  static double line[COUNT][2];
  static ninecell_id ids[COUNT];
  for (size_t i = 0; i < COUNT; ++i) line[i][0] = (double)(COUNT - 1 - i);
  Budget budget = {0, SIZE_MAX / 2};
  ninecell_config config = ninecell_default_config();
  config.allocator = (ninecell_allocator){allocate, deallocate, &budget};
  const ninecell_items items = {.points = {NINECELL_DOUBLE2, line, COUNT, 0}};
  ninecell_index* index;
  CHECK_OK(ninecell_create(NINECELL_DOUBLE2, NINECELL_GRID, &config, &index));
  CHECK_OK(ninecell_assign(index, &items, NULL));
  budget.limit = budget.held;
  ninecell_options options = ninecell_default_options();
  options.sorted = true;
  for (size_t wanted = 50, count; wanted <= COUNT; wanted *= 10) {
    const ninecell_sphere end = {{COUNT, 0, 0}, (double)wanted};
    CHECK_OK(ninecell_query(index, ninecell_in_sphere(&end), &options, ids, COUNT, &count));
    CHECK(count == wanted);
    for (size_t i = 0; i < count; ++i) CHECK(ids[i] == i);
  }
  ninecell_destroy(index);
}

static void run_backwards(void* tasks_run, size_t count, ninecell_task task, void* job) {
  *(size_t*)tasks_run += count;
  while (count > 0) task(job, --count);
}

static void mark(void* marks, size_t i) { ++((int*)marks)[i]; }

static void test_executors(void) {
  enum { COUNT = 100000 };
  static double line[COUNT][2];
  for (size_t i = 0; i < COUNT; ++i) line[i][0] = (double)i;
  size_t tasks_run = 0;
  const ninecell_executor own = {4, run_backwards, &tasks_run};
  ninecell_options options = ninecell_default_options();
  options.executor = &own;
  const ninecell_items items = {.points = {NINECELL_DOUBLE2, line, COUNT, 0}};
  uint64_t count;
  CHECK_OK(ninecell_assign(scene.index, &items, &options));
  CHECK_OK(ninecell_count_pairs(scene.index, 1, &options, &count));
  CHECK(count == COUNT - 1 && tasks_run > 1);

  ninecell_executor* pool;
  int marks[50] = {0};
  CHECK_OK(ninecell_pool_create(0, &pool));
  for (size_t round = 0; round < 2000; ++round) {
    pool->parallel_for(pool->context, round % 50, mark, marks);
  }
  for (int i = 0; i < 50; ++i) CHECK(marks[i] == 40 * (49 - i));
  ninecell_pool_destroy(pool);
}

void test_contract(void) {
  CHECK(strcmp(ninecell_version(), EXPECTED_VERSION) == 0);
  scene_fill(&scene, NINECELL_DOUBLE2, NINECELL_GRID);
  test_refusals();
  test_growing_structs();
  test_spaces();
  test_allocator();
  test_sorting_without_memory();
  test_executors();
  ninecell_destroy(scene.index);
}
