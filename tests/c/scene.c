#include "scene.h"

void scene_fill(Scene* scene, ninecell_format format, ninecell_structure structure) {
  const int dimensions = format == NINECELL_FLOAT2 || format == NINECELL_DOUBLE2 ? 2 : 3;
  uint32_t state = 7;
  for (size_t i = 0; i < SCENE_SIZE; ++i) {
    double* at = scene->entities[i].doubles;
    for (int axis = 0; axis < 3; ++axis) {
      state = state * 1664525U + 1013904223U;
      at[axis] = axis < dimensions ? (state >> 16) % 40 : 0;
      scene->entities[i].floats[axis] = (float)at[axis];
    }
    scene->at[i] = (ninecell_vec){at[0], at[1], at[2]};
    scene->masks[i] = 1U << (i % 2);
  }
  scene->in_floats = format == NINECELL_FLOAT2 || format == NINECELL_FLOAT3;
  const void* first = scene->entities[0].doubles;
  if (scene->in_floats) first = scene->entities[0].floats;
  scene->points = (ninecell_points){format, first, SCENE_SIZE, sizeof scene->entities[0]};

  const ninecell_items items = {.points = scene->points, .masks = scene->masks};
  CHECK_OK(ninecell_create(format, structure, NULL, &scene->index));
  CHECK_OK(ninecell_assign(scene->index, &items, NULL));
}

double scene_squared_distance(const Scene* scene, size_t a, size_t b) {
  const ninecell_vec p = scene->at[a], q = scene->at[b];
  return (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y) + (p.z - q.z) * (p.z - q.z);
}
