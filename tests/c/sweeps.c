#include <math.h>

#include "check.h"

static double keep_the_nearest(void* nearest, ninecell_hit hit) {
  ninecell_hit* kept = nearest;
  if (hit.distance < kept->distance) *kept = hit;
  return kept->distance;
}

void test_sweeps(ninecell_format format, ninecell_structure structure) {
  const float floats[2][2][3] = {{{6, 0, 0}, {7, 1, 1}}, {{2, 0, 0}, {3, 1, 1}}};
  const double doubles[2][2][3] = {{{6, 0, 0}, {7, 1, 1}}, {{2, 0, 0}, {3, 1, 1}}};
  ninecell_items boxes = {{format, doubles[0][0], 2, sizeof doubles[0]}, doubles[0][1], NULL, NULL};
  if (format == NINECELL_FLOAT2 || format == NINECELL_FLOAT3) {
    boxes = (ninecell_items){{format, floats[0][0], 2, sizeof floats[0]}, floats[0][1], NULL, NULL};
  }
  ninecell_index* index;
  CHECK_OK(ninecell_create(format, structure, NULL, &index));
  CHECK_OK(ninecell_assign(index, &boxes, NULL));

  const ninecell_vec from = {0, 0.5, 0.5}, along_x = {1, 0, 0};
  const ninecell_sweep sweeps[] = {ninecell_ray(from, along_x, INFINITY),
                                   ninecell_ray(from, along_x, 1),
                                   {{from, from}, 0.5, along_x, 3}};
  ninecell_hit hits[2];
  size_t count;
  bool found;
  CHECK_OK(ninecell_first_hit(index, &sweeps[0], NULL, hits, &found));
  CHECK(found && hits[0].id == 1 && hits[0].distance == 2);
  CHECK_OK(ninecell_first_hit(index, &sweeps[1], NULL, hits, &found));
  CHECK(!found);
  CHECK_OK(ninecell_all_hits(index, &sweeps[0], NULL, hits, 2, &count));
  CHECK(count == 2 && hits[1].id == 0 && hits[1].distance == 6);
  ninecell_hit nearest = {9, INFINITY};
  CHECK_OK(ninecell_cast(index, &sweeps[0], NULL, keep_the_nearest, &nearest));
  CHECK(nearest.id == 1 && nearest.distance == 2);

  ninecell_results* results;
  uint64_t offsets[4];
  ninecell_id ids[3];
  double t[3];
  CHECK_OK(ninecell_results_create(NULL, &results));
  CHECK_OK(ninecell_first_hit_batch(index, sweeps, 3, NULL, results));
  CHECK_OK(ninecell_results_flatten(results, offsets, ids, t, 3, &count));
  CHECK(count == 2 && offsets[1] == 1 && offsets[2] == 1 && t[0] == 2 && t[1] == 1.5);
  CHECK_OK(ninecell_all_hits_batch(index, sweeps, 3, NULL, results));
  CHECK_OK(ninecell_results_flatten(results, offsets, ids, t, 3, &count));
  CHECK(count == 3 && offsets[1] == 2 && ids[1] == 0 && t[1] == 6);
  ninecell_results_destroy(results);
  ninecell_destroy(index);
}
