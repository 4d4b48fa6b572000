#include <math.h>
#include <string.h>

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

static bool hides_item_1(void* unused, ninecell_id observer, ninecell_id item) {
  return (void)unused, observer != 0 || item != 1;
}

static void test_ranges_and_removal(ninecell_format format, ninecell_view view) {
  view.mask = NINECELL_ALL_MASKS;
  view.none = 2;
  CHECK_OK(ninecell_interest_watch(interest, 0, &view));
  CHECK_OK(ninecell_interest_set_range(interest, 1, INFINITY));
  step(1000, 0, 0, 1);
  ninecell_id observer = 9;
  size_t count;
  CHECK_OK(ninecell_interest_observers_of(interest, 1, &observer, 1, &count));
  CHECK(count == 1 && observer == 0);

  ninecell_interest* saved;
  CHECK_OK(ninecell_interest_create(format, NULL, &saved));
  CHECK_OK(ninecell_interest_copy_from(saved, interest));
  CHECK_OK(ninecell_interest_clear_range(interest, 1));
  step(1000, 0, 1, 0);
  CHECK_OK(ninecell_interest_copy_from(interest, saved));
  ninecell_interest_destroy(saved);
  step(1000, 0, 0, 0);

  ninecell_options options = ninecell_default_options();
  options.pair_filter = hides_item_1;
  CHECK_OK(ninecell_interest_update(interest, world, NULL, 0, &options));
  step(1, 0, 0, 1);
  CHECK_OK(ninecell_interest_remove(interest, 0));
  step(1, 0, 1, 0);
}

static void test_views(void) {
  // A program that was built before `all` has other bytes from there on.
  ninecell_view view;
  memset(&view, 0xff, sizeof view);
  ninecell_view_init(&view, offsetof(ninecell_view, all));
  view.radius = 5;
  view.mask = 1;
  CHECK_OK(ninecell_interest_watch(interest, 0, &view));
  step(1, 0, 0, 1);

  view = ninecell_default_view(5);
  view.all = 1;
  view.max_visible = 1;
  view.swap_margin = 1;
  CHECK_OK(ninecell_interest_watch(interest, 0, &view));
  CHECK_OK(ninecell_insert(world, 3, (ninecell_vec){2, 0, 0}, 1));
  step(2.5, 0, 0, 0);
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
  test_ranges_and_removal(format, view);
  test_views();

  ninecell_interest_destroy(interest);
  ninecell_destroy(world);
}
