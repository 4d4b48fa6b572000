#include "check.h"

static ninecell_contacts* contacts;
static ninecell_index* world;

/// Moves ball 1 to `x`, and checks how often its contact with ball 0 then ends and begins.
static void step(double x, size_t ends, size_t begins) {
  ninecell_pair pair = {0, 1};
  size_t count;
  CHECK_OK(ninecell_move_sphere(world, 1, (ninecell_sphere){{x, 0, 0}, 1}));
  CHECK_OK(ninecell_contacts_update(contacts, world, NULL));
  CHECK_OK(ninecell_contacts_ends(contacts, &pair, 1, &count));
  CHECK(count == ends && pair.a == 0 && pair.b == 1);
  CHECK_OK(ninecell_contacts_begins(contacts, &pair, 1, &count));
  CHECK(count == begins && pair.a == 0 && pair.b == 1);
}

void test_contacts(ninecell_format format, ninecell_structure structure) {
  const ninecell_sphere ball = {{0, 0, 0}, 1};
  ninecell_contacts *saved, *other;
  CHECK_OK(ninecell_create(format, structure, NULL, &world));
  CHECK_OK(ninecell_contacts_create(format, 0.5, NULL, &contacts));
  CHECK_OK(ninecell_contacts_create(format, 0, NULL, &saved));
  CHECK_OK(ninecell_insert_sphere(world, 0, ball, 1));
  CHECK_OK(ninecell_insert_sphere(world, 1, ball, 2));

  step(3, 0, 0);
  step(2.5, 0, 1);
  step(1, 0, 0);
  ninecell_pair pair;
  size_t count;
  CHECK_CODE(ninecell_contacts_pairs(contacts, NULL, 0, &count), NINECELL_BUFFER_TOO_SMALL);
  CHECK_OK(ninecell_contacts_pairs(contacts, &pair, 1, &count));
  CHECK(count == 1 && pair.a == 0 && pair.b == 1 && ninecell_contacts_size(contacts) == 1);

  CHECK_OK(ninecell_remove(world, 1));
  CHECK_OK(ninecell_insert_sphere(world, 1, ball, 2));
  step(1, 1, 1);
  CHECK_OK(ninecell_contacts_copy_from(saved, contacts));
  CHECK_OK(ninecell_contacts_set_meeting(contacts, 1, 2, false));
  step(1, 1, 0);
  CHECK_OK(ninecell_contacts_copy_from(contacts, saved));
  step(2.5, 0, 0);
  step(3, 1, 0);

  CHECK_OK(ninecell_contacts_create(format % 4 + 1, 0, NULL, &other));
  CHECK_CODE(ninecell_contacts_update(other, world, NULL), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_contacts_copy_from(other, contacts), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_contacts_copy_from(other, NULL), NINECELL_INVALID_ARGUMENT);
  CHECK_CODE(ninecell_contacts_update(NULL, world, NULL), NINECELL_INVALID_ARGUMENT);
  ninecell_contacts_destroy(other);
  ninecell_contacts_destroy(saved);
  ninecell_contacts_destroy(contacts);
  ninecell_destroy(world);
}
