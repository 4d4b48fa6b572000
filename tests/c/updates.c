#include <math.h>

#include "scene.h"

static Scene scene;

static ninecell_item item_of(ninecell_id id) {
  ninecell_item item;
  CHECK_OK(ninecell_find(scene.index, id, &item));
  return item;
}

static void test_single(ninecell_index* index) {
  const ninecell_box box = {{1, 2, 0}, {3, 4, 0}};
  CHECK_OK(ninecell_insert(index, 1000, (ninecell_vec){-5, 6, 0}, 4));
  CHECK_OK(ninecell_insert_box(index, 1001, box, 8));
  CHECK(item_of(1000).box.max.x == -5 && item_of(1000).mask == 4 && item_of(1001).box.max.y == 4);
  CHECK_OK(ninecell_move_box(index, 1000, box));
  CHECK_OK(ninecell_move(index, 1001, (ninecell_vec){7, 8, 0}));
  CHECK_OK(ninecell_set_mask(index, 1001, 16));
  CHECK(item_of(1000).box.min.y == 2 && item_of(1001).box.min.x == 7 && item_of(1001).mask == 16);
  CHECK_CODE(ninecell_insert_box(index, 1000, box, 1), NINECELL_DUPLICATE_ID);
  CHECK_CODE(ninecell_move(index, 1000, (ninecell_vec){NAN, 0, 0}), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_insert_box(index, UINT32_MAX - 1, box, 1), NINECELL_OUT_OF_RANGE);
  CHECK_OK(ninecell_remove(index, 1000));
  CHECK_CODE(ninecell_remove(index, 1000), NINECELL_UNKNOWN_ID);
  CHECK(ninecell_size(index) == SCENE_SIZE + 1);
}

static void test_many(ninecell_index* index) {
  const ninecell_box box = {{1, 2, 0}, {3, 4, 0}};
  const ninecell_change changes[] = {{NINECELL_INSERT, {2000, 1, box}},
                                     {NINECELL_MOVE, {1, 1, box}},
                                     {NINECELL_REPLACE, {2, 32, box}},
                                     {NINECELL_REMOVE, {3, 1, box}},
                                     {NINECELL_REMOVE, {5000, 1, box}}};
  const ninecell_status refused = ninecell_apply(index, changes, 5, NULL);
  CHECK(refused.code == NINECELL_UNKNOWN_ID && refused.row == 4);
  ninecell_item item;
  CHECK_CODE(ninecell_find(index, 2000, &item), NINECELL_UNKNOWN_ID);
  CHECK_OK(ninecell_apply(index, changes, 4, NULL));
  CHECK(item_of(2000).box.max.x == 3 && item_of(1).mask == 2 && item_of(2).mask == 32);
  CHECK_CODE(ninecell_find(index, 3, &item), NINECELL_UNKNOWN_ID);

  const ninecell_id ids[] = {11, 10};
  ninecell_items two = {.points = scene.points, .ids = ids};
  two.points.count = 2;
  CHECK_OK(ninecell_move_batch(index, &two, NULL));
  CHECK(item_of(11).box.min.x == scene.at[0].x && item_of(10).box.min.y == scene.at[1].y);
  CHECK(item_of(11).mask == 2);
}

static void test_inspection(ninecell_index* index, ninecell_structure structure) {
  static ninecell_cell cells[8 * SCENE_SIZE];
  ninecell_id near[SCENE_SIZE];
  ninecell_stats stats;
  size_t count, items = 0;
  CHECK_OK(ninecell_cells(index, cells, 8 * SCENE_SIZE, &count));
  for (size_t i = 0; i < count; ++i) items += cells[i].items;
  if (structure == NINECELL_TREE) CHECK(cells[0].is_leaf == (count == 1));
  CHECK(cells[count - 1].is_leaf);
  CHECK_OK(ninecell_get_stats(index, &stats, sizeof stats));
  CHECK(items == SCENE_SIZE && stats.items == SCENE_SIZE && stats.bounds.max.x == 39);
  CHECK(structure == NINECELL_AUTO ? stats.structure < structure : stats.structure == structure);
  CHECK_OK(ninecell_candidates(index, scene.at[9], 1, NULL, near, SCENE_SIZE, &count));
  while (count > 0 && near[count - 1] != 9) --count;
  CHECK(count > 0);
}

void test_updates(ninecell_format format, ninecell_structure structure) {
  scene_fill(&scene, format, structure);
  test_inspection(scene.index, structure);
  CHECK_OK(ninecell_reserve(scene.index, 3000));
  CHECK_OK(ninecell_set_usual_radius(scene.index, 2));
  CHECK_CODE(ninecell_set_usual_radius(scene.index, -1), NINECELL_INVALID_ARGUMENT);
  test_single(scene.index);
  test_many(scene.index);
  CHECK_OK(ninecell_validate(scene.index));
  CHECK_OK(ninecell_clear(scene.index));
  CHECK(ninecell_size(scene.index) == 0);
  ninecell_destroy(scene.index);
}
