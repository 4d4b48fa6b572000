// The analyses through the C library, on cases with known answers, and its pool across a fork.

#include <ninecell.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(condition) check((condition), #condition, __LINE__)
#define CHECK_OK(call) CHECK((call).code == NINECELL_OK)
#define CHECK_INVALID(call) CHECK((call).code == NINECELL_INVALID_ARGUMENT)

static void check(bool passed, const char* text, int line) {
  if (passed) return;
  fprintf(stderr, "line %d failed: %s\n", line, text);
  exit(1);
}

static ninecell_index* make_village(ninecell_format format) {
  static const ninecell_vec sites[] = {{0, 0, 0}, {3, 4, 0}, {3, 5, 0}, {20, 20, 0}};
  ninecell_index* index = NULL;
  CHECK_OK(ninecell_create(format, NINECELL_AUTO, NULL, &index));
  for (ninecell_id id = 0; id < 4; ++id) CHECK_OK(ninecell_insert(index, id, sites[id], 1));
  return index;
}

/// The sum of the distances, which must be so many.
static double total(const ninecell_analysis* analysis, bool in_floats, size_t expected) {
  size_t float_count = 9;
  size_t double_count = 9;
  const float* floats = ninecell_analysis_distances_f(analysis, &float_count);
  const double* doubles = ninecell_analysis_distances(analysis, &double_count);
  CHECK(float_count == (in_floats ? expected : 0) && double_count == (in_floats ? 0 : expected));
  double sum = 0;
  for (size_t i = 0; i < expected; ++i) sum += in_floats ? floats[i] : doubles[i];
  return sum;
}

static bool add_up(void* context, const ninecell_row* row) {
  double* sums = context;
  for (uint32_t i = 0; i < row->count; ++i) sums[row->subject] += row->values.hits[i].distance;
  return true;
}

static void test_reductions(ninecell_format format, ninecell_results* results,
                            ninecell_analysis* analysis) {
  const bool in_floats = format == NINECELL_FLOAT2 || format == NINECELL_FLOAT3;
  ninecell_index* index = make_village(format);
  size_t count = 0;
  CHECK_OK(ninecell_measure_pairs(index, 5, NULL, results, analysis));
  CHECK(ninecell_results_pairs(results, &count) != NULL && count == 2);
  CHECK(total(analysis, in_floats, 2) == 6);
  CHECK_OK(ninecell_measure_join(index, index, 5, NULL, results, analysis));
  CHECK(total(analysis, in_floats, 8) == 12);
  CHECK_OK(ninecell_measure_neighbors(index, 5, NULL, results, analysis));
  CHECK(total(analysis, in_floats, 4) == 12);
  const double zeros[3] = {0};
  const ninecell_points origin = {format, zeros, 1, 0};
  CHECK_OK(ninecell_measure_around(index, origin, 5, NULL, results, analysis));
  CHECK(total(analysis, in_floats, 2) == 5);
  CHECK_INVALID(ninecell_measure_pairs(NULL, 5, NULL, results, analysis));
  CHECK(total(analysis, in_floats, 0) == 0);
  CHECK_INVALID(ninecell_measure_pairs(index, 5, NULL, results, NULL));

  CHECK_OK(ninecell_clusters(index, 5, 3, NULL, analysis));
  const ninecell_membership* members = ninecell_analysis_clusters(analysis, &count);
  CHECK(count == 4 && members[2].cluster == 0 && members[3].id == 3 &&
        members[3].cluster == NINECELL_NOISE);
  CHECK_INVALID(ninecell_clusters(index, 5, 0, NULL, analysis));
  CHECK(ninecell_analysis_clusters(analysis, &count) == NULL && count == 0);

  const double edges[] = {0, 5, 6};
  uint64_t counts[2];
  CHECK_OK(ninecell_histogram(index, NULL, edges, 2, NULL, analysis, counts));
  CHECK(counts[0] == 1 && counts[1] == 2);
  CHECK_OK(ninecell_histogram(index, index, edges, 2, NULL, analysis, counts));
  CHECK(counts[0] == 6 && counts[1] == 4);
  CHECK_INVALID(ninecell_histogram(index, NULL, edges, 0, NULL, analysis, counts));

  ninecell_id nearest[4];
  CHECK_OK(ninecell_nearest_neighbors(index, 1, NULL, results));
  CHECK_OK(ninecell_results_flatten(results, NULL, nearest, NULL, 4, &count));
  CHECK(nearest[0] == 1 && nearest[1] == 2 && nearest[2] == 1 && nearest[3] == 2);
  ninecell_destroy(index);
}

static void test_visitor_and_polygons(ninecell_results* results) {
  ninecell_index* index = make_village(NINECELL_DOUBLE2);
  double sums[4] = {0};
  CHECK_OK(ninecell_visit_neighbors(index, 5, NULL, results, add_up, sums));
  CHECK(sums[0] == 5 && sums[1] == 6 && sums[2] == 1 && sums[3] == 0);

  // A triangle around the last site, then a square with a hole around the second.
  const double vertices[][2] = {{19, 19}, {22, 19}, {19, 22}, {0, 0}, {9, 0},
                                {9, 9},   {0, 9},   {2, 3},   {4, 3}, {3, 4.5}};
  uint32_t outline_ends[] = {3, 7, 10};
  const uint32_t polygon_ends[] = {1, 3};
  const ninecell_outlines polygons = {
      {NINECELL_DOUBLE2, vertices, 10, 0}, outline_ends, 3, polygon_ends, 2};
  CHECK_OK(ninecell_points_in_polygons(index, &polygons, NULL, results));
  size_t count = 0;
  const ninecell_row* rows = ninecell_results_rows(results, &count);
  CHECK(count == 2 && rows[0].count == 1 && rows[0].values.ids[0] == 3);
  CHECK(rows[1].count == 2 && rows[1].values.ids[0] + rows[1].values.ids[1] == 2);
  outline_ends[2] = 11;
  CHECK(ninecell_points_in_polygons(index, &polygons, NULL, results).row == 1);
  ninecell_destroy(index);
}

static void test_lattice(void) {
  ninecell_neighbor_list* list = NULL;
  CHECK_OK(ninecell_neighbor_list_create(NULL, &list));
  ninecell_vec atom = {1, 1, 1};
  const ninecell_points atoms = {NINECELL_DOUBLE3, &atom, 1, 0};
  ninecell_unit_cell cube = {{{3, 0, 0}, {0, 3, 0}, {0, 0, 3}}, {true, true, true}};
  ninecell_neighbor_list_options options = ninecell_default_neighbor_list_options();
  options.cutoff = 3.1;
  options.skin = 1;
  ninecell_atom_pairs found;
  CHECK_OK(ninecell_neighbor_list_update(list, atoms, &cube, &options, &found));
  CHECK(found.count == 6 && found.i[5] == 0 && found.j[5] == 0 && found.distances[5] == 3);
  CHECK(found.shifts[3 * 5] == 1 && found.displacements[5].x == 3);
  atom.x += 0.25;
  options.quantities = NINECELL_DISTANCES;
  CHECK_OK(ninecell_neighbor_list_update(list, atoms, &cube, &options, &found));
  CHECK(found.count == 6 && found.i == NULL && ninecell_neighbor_list_searches(list) == 1);
  cube.vectors[2].z = 0;
  CHECK_INVALID(ninecell_neighbor_list_update(list, atoms, &cube, &options, &found));
  CHECK(found.count == 0);
  ninecell_neighbor_list_destroy(list);
}

static void mark(void* job, size_t i) { ((size_t*)job)[i] = i; }

static void use_pool(const ninecell_executor* pool) {
  size_t marks[64] = {0};
  pool->parallel_for(pool->context, 64, mark, marks);
  for (size_t i = 0; i < 64; ++i) CHECK(marks[i] == i);
}

static void test_pool_in_a_forked_child(bool child_uses_it) {
  ninecell_executor* pool = NULL;
  CHECK_OK(ninecell_pool_create(2, &pool));
  use_pool(pool);
  const pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    alarm(120);  // A hang becomes a failure.
    if (child_uses_it) use_pool(pool);
    ninecell_pool_destroy(pool);
    _exit(0);
  }
  int status = 0;
  CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0);
  use_pool(pool);
  ninecell_pool_destroy(pool);
}

int main(void) {
  ninecell_results* results = NULL;
  ninecell_analysis* analysis = NULL;
  CHECK_OK(ninecell_results_create(NULL, &results));
  CHECK_OK(ninecell_analysis_create(NULL, &analysis));
  for (ninecell_format format = NINECELL_FLOAT2; format <= NINECELL_DOUBLE3; ++format) {
    test_reductions(format, results, analysis);
  }
  test_visitor_and_polygons(results);
  ninecell_analysis_destroy(analysis);
  ninecell_results_destroy(results);
  test_lattice();
  test_pool_in_a_forked_child(false);
  test_pool_in_a_forked_child(true);
  return 0;
}
