#ifndef SCENE_H
#define SCENE_H

#include "check.h"

enum { SCENE_SIZE = 600 };

/// Seeded points at whole coordinates, where a plain loop is exact in every format. They lie in an
/// array of structs, so the index reads them by stride. Odd ids have mask 2 and even ids mask 1.
typedef struct {
  struct {
    float floats[3];
    double doubles[3];
  } entities[SCENE_SIZE];
  ninecell_vec at[SCENE_SIZE];
  ninecell_mask masks[SCENE_SIZE];
  ninecell_points points;
  bool in_floats;
  ninecell_index* index;
} Scene;

void scene_fill(Scene* scene, ninecell_format format, ninecell_structure structure);
double scene_squared_distance(const Scene* scene, size_t a, size_t b);

#endif
