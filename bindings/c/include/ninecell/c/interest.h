// Who sees what from tick to tick. An observer is an item of the index; it never sees itself, and
// sees nothing while its id is absent.
#ifndef NINECELL_C_INTEREST_H
#define NINECELL_C_INTEREST_H

#include "ninecell/c/index.h"

typedef struct ninecell_interest ninecell_interest;

/// What one observer can see.
typedef struct ninecell_view {
  size_t struct_size;
  double radius;        ///< An item enters at this distance or less.
  double leave_radius;  ///< It stays until it is farther than this. 0 means the same as `radius`.
  ninecell_mask mask;
  uint32_t max_visible;  ///< Only this many are seen: the least by (distance, id).
} ninecell_view;

NINECELL_C_API void ninecell_view_init(ninecell_view* view, size_t struct_size);

static inline ninecell_view ninecell_default_view(double radius) {
  ninecell_view view;
  ninecell_view_init(&view, sizeof view);
  view.radius = radius;
  return view;
}

/// An item that came into an observer's view, or went out of it.
typedef struct ninecell_interest_event {
  ninecell_id observer, item;
} ninecell_interest_event;

/// `format` is that of the index it will follow. `allocator` may be null.
NINECELL_C_API ninecell_status ninecell_interest_create(ninecell_format format,
                                                        const ninecell_allocator* allocator,
                                                        ninecell_interest** interest);
NINECELL_C_API void ninecell_interest_destroy(ninecell_interest* interest);

/// Makes an item an observer, or changes its view, from the next update on.
NINECELL_C_API ninecell_status ninecell_interest_watch(ninecell_interest* interest,
                                                       ninecell_id observer,
                                                       const ninecell_view* view);
/// What the observer saw leaves at the next update.
NINECELL_C_API ninecell_status ninecell_interest_unwatch(ninecell_interest* interest,
                                                         ninecell_id observer);

/// Compares what each observer sees with what it saw at the last update. List in `removed` any id
/// that was removed and is in use again: it leaves every view, then enters as a new item.
NINECELL_C_API ninecell_status ninecell_interest_update(ninecell_interest* interest,
                                                        const ninecell_index* index,
                                                        const ninecell_id* removed,
                                                        size_t removed_count,
                                                        const ninecell_options* options);

// The outcome of the last update. Events are by (observer, item); play the leaves first.
NINECELL_C_API ninecell_status ninecell_interest_leaves(const ninecell_interest* interest,
                                                        ninecell_interest_event* events,
                                                        size_t capacity, size_t* count);
NINECELL_C_API ninecell_status ninecell_interest_enters(const ninecell_interest* interest,
                                                        ninecell_interest_event* events,
                                                        size_t capacity, size_t* count);
/// What an observer sees, in no set order.
NINECELL_C_API ninecell_status ninecell_interest_visible(const ninecell_interest* interest,
                                                         ninecell_id observer, ninecell_id* ids,
                                                         size_t capacity, size_t* count);

#endif
