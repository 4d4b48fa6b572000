#include "check.h"

static ninecell_interest* interest;
static ninecell_index* world;

/// Moves item 1 to `x`, and checks how often it then leaves and enters the view of item 0.
static void step(double x, size_t removed_count, size_t leaves, size_t enters) {
  const ninecell_id removed = 1;
  ninecell_interest_event event = {0, 1};
  size_t count;
  CHECK_OK(ninecell_move(world, 1, (ninecell_vec){x, 0, 0}));
  CHECK_OK(ninecell_interest_update(interest, world, &removed, removed_count, NULL));
  CHECK_OK(ninecell_interest_leaves(interest, &event, 1, &count));
  CHECK(count == leaves && event.observer == 0 && event.item == 1);
  CHECK_OK(ninecell_interest_enters(interest, &event, 1, &count));
  CHECK(count == enters && event.observer == 0 && event.item == 1);
}

void test_interest(ninecell_format format, ninecell_structure structure) {
  CHECK_OK(ninecell_create(format, structure, NULL, &world));
  CHECK_OK(ninecell_interest_create(format, NULL, &interest));
  for (ninecell_id id = 0; id < 3; ++id) {
    CHECK_OK(ninecell_insert(world, id, (ninecell_vec){0, 0, 0}, id == 2 ? 2 : 1));
  }
  ninecell_view view = ninecell_default_view(5);
  view.leave_radius = 7;
  view.mask = 1;
  CHECK_OK(ninecell_interest_watch(interest, 0, &view));

  step(6, 0, 0, 0);
  step(5, 0, 0, 1);
  step(7, 0, 0, 0);
  ninecell_id seen;
  size_t count;
  CHECK_OK(ninecell_interest_visible(interest, 0, &seen, 1, &count));
  CHECK(count == 1 && seen == 1);
  step(4, 1, 1, 1);
  step(8, 0, 1, 0);
  step(1, 0, 0, 1);
  CHECK_OK(ninecell_interest_unwatch(interest, 0));
  step(1, 0, 1, 0);

  ninecell_interest_destroy(interest);
  ninecell_destroy(world);
}
