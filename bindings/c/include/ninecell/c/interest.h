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
  ninecell_mask all;     ///< An item must have every one of these bits.
  ninecell_mask none;    ///< An item must have none of these bits.
  /// Under `max_visible`, an item in view counts as so much nearer, so that two at nearly the same
  /// distance do not keep trading places.
  double swap_margin;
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
/// Lets an item be seen from `range`, in place of each view's radius; infinity means from anywhere.
/// A view's margin for leaving is added to it.
NINECELL_C_API ninecell_status ninecell_interest_set_range(ninecell_interest* interest,
                                                           ninecell_id item, double range);
NINECELL_C_API ninecell_status ninecell_interest_clear_range(ninecell_interest* interest,
                                                             ninecell_id item);
/// Says that an item has gone for good: its watch and its range end, and at the next update it
/// leaves every view, even if a new item has its id by then.
NINECELL_C_API ninecell_status ninecell_interest_remove(ninecell_interest* interest,
                                                        ninecell_id item);
/// Makes `interest` an exact copy of `other`, with the views, what they see and the last events.
NINECELL_C_API ninecell_status ninecell_interest_copy_from(ninecell_interest* interest,
                                                           const ninecell_interest* other);

/// Compares what each observer sees with what it saw at the last update. List in `removed` any id
/// that was removed and is in use again: it leaves every view, then enters as a new item. Of the
/// options it reads `executor` and `pair_filter`, with which it must look at every view.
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
/// Who sees an item, in ascending order. The first call goes through all views, so it must run
/// alone. From then on, updates keep the answers ready.
NINECELL_C_API ninecell_status ninecell_interest_observers_of(ninecell_interest* interest,
                                                              ninecell_id item, ninecell_id* ids,
                                                              size_t capacity, size_t* count);

#endif
