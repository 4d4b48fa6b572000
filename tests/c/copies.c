// Exact copies, checksums, and saving.

#include <stdio.h>
#include <string.h>

#include "scene.h"

static Scene scene;

static bool answer_in_one_order(const ninecell_index* a, const ninecell_index* b) {
  static ninecell_id from_a[SCENE_SIZE], from_b[SCENE_SIZE];
  const ninecell_sphere everywhere = {{0, 0, 0}, 100};
  size_t count_a, count_b;
  CHECK_OK(ninecell_query(a, ninecell_in_sphere(&everywhere), NULL, from_a, SCENE_SIZE, &count_a));
  CHECK_OK(ninecell_query(b, ninecell_in_sphere(&everywhere), NULL, from_b, SCENE_SIZE, &count_b));
  return count_a == count_b && memcmp(from_a, from_b, count_a * sizeof from_a[0]) == 0;
}

static void test_rollback(ninecell_format format) {
  ninecell_index *saved, *other;
  for (ninecell_id id = 0; id < 99; ++id)
    CHECK_OK(ninecell_move(scene.index, id, scene.at[id + 99]));
  const uint64_t checksum = ninecell_checksum(scene.index);
  CHECK_OK(ninecell_clone(scene.index, &saved));
  CHECK(answer_in_one_order(scene.index, saved));
  CHECK_OK(ninecell_remove(scene.index, 7));
  CHECK(ninecell_checksum(scene.index) != checksum && ninecell_checksum(saved) == checksum);
  CHECK_OK(ninecell_copy_from(scene.index, saved));
  CHECK(ninecell_checksum(scene.index) == checksum && answer_in_one_order(scene.index, saved));

  CHECK_OK(ninecell_create(format % 4 + 1, NINECELL_GRID, NULL, &other));
  CHECK_CODE(ninecell_copy_from(scene.index, other), NINECELL_INVALID_ARGUMENT);
  ninecell_destroy(other);
  CHECK_CODE(ninecell_clone(NULL, &other), NINECELL_INVALID_ARGUMENT);
  CHECK(other == NULL);
  ninecell_destroy(saved);
}

static void test_saving(ninecell_format format) {
  static unsigned char bytes[64 * SCENE_SIZE];
  // An e with an acute accent, in UTF-8.
  const char* path = "c_test_\xc3\xa9.ninecell";
  ninecell_index *from_bytes, *from_file, *none;
  size_t needed, size;
  CHECK_CODE(ninecell_save(scene.index, NULL, 0, &needed), NINECELL_BUFFER_TOO_SMALL);
  CHECK(needed <= sizeof bytes);
  CHECK_OK(ninecell_save(scene.index, bytes, needed, &size));
  CHECK_OK(ninecell_load(bytes, size, NULL, &from_bytes));
  CHECK(size == needed && ninecell_get_format(from_bytes) == format);
  CHECK(ninecell_checksum(from_bytes) == ninecell_checksum(scene.index));
  CHECK_OK(ninecell_save_file(scene.index, path));
  CHECK_OK(ninecell_load_file(path, NULL, &from_file));
  CHECK(answer_in_one_order(from_bytes, from_file));
#ifndef _WIN32  // whose `remove` does not take UTF-8
  CHECK(remove(path) == 0);
#endif

  none = from_file;
  CHECK_CODE(ninecell_load(bytes, size - 1, NULL, &none), NINECELL_INVALID_ARGUMENT);
  CHECK(none == NULL);
  bytes[size / 2] ^= 1;
  CHECK_CODE(ninecell_load(bytes, size, NULL, &none), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_load(NULL, size, NULL, &none), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_load_file(NULL, NULL, &none), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_load_file("no folder/index", NULL, &none), NINECELL_FILE_ERROR);
  CHECK_CODE(ninecell_save_file(scene.index, "no folder/index"), NINECELL_FILE_ERROR);
  ninecell_destroy(from_file);
  ninecell_destroy(from_bytes);
}

void test_copies(ninecell_format format, ninecell_structure structure) {
  scene_fill(&scene, format, structure);
  test_rollback(format);
  test_saving(format);
  ninecell_destroy(scene.index);
}
