// Filters, more shapes, round items, contacts, copies and saving: their functions, constants and
// fields, pinned as in c_functions.c and c_types.c.

#include <ninecell.h>

#define FUNCTION(result, name, ...) result (*const released_##name)(__VA_ARGS__) = ninecell_##name
#define HOLDS(condition) _Static_assert(condition, #condition)
#define HAS_TYPE(value, type) _Generic(value, type: 1, default: 0)
#define FIELD(name, field, offset, type)                \
  HOLDS(offsetof(ninecell_##name, field) == (offset) && \
        HAS_TYPE(((ninecell_##name*)0)->field, type))

typedef ninecell_status status;
typedef ninecell_index* writes;
typedef const ninecell_index* reads;
typedef const ninecell_options* options;

FUNCTION(ninecell_region, in_capsule, const ninecell_capsule*);
FUNCTION(ninecell_region, in_oriented_box, const ninecell_oriented_box*);
FUNCTION(ninecell_region, in_ring, const ninecell_ring*);
FUNCTION(ninecell_region, in_polygon, const ninecell_polygon*);
FUNCTION(status, insert_sphere, writes, ninecell_id, ninecell_sphere, ninecell_mask);
FUNCTION(status, move_sphere, writes, ninecell_id, ninecell_sphere);
FUNCTION(status, assign_round, writes, const ninecell_items*, const double*, options);
FUNCTION(status, move_batch_round, writes, const ninecell_items*, const double*, options);
FUNCTION(status, apply_round, writes, const ninecell_round_change*, size_t, options);
FUNCTION(status, find_round, reads, ninecell_id, ninecell_round_item*);
FUNCTION(status, nearest_to_box, reads, ninecell_box, size_t, options, ninecell_hit*, size_t,
         size_t*);
FUNCTION(status, nearest_to_box_batch, reads, const ninecell_box*, size_t, size_t, options,
         ninecell_results*);
FUNCTION(status, normal, reads, const ninecell_sweep*, ninecell_id, ninecell_vec*);
FUNCTION(status, clone, reads, writes*);
FUNCTION(status, copy_from, writes, reads);
FUNCTION(uint64_t, checksum, reads);
FUNCTION(ninecell_format, get_format, reads);
FUNCTION(status, save, reads, void*, size_t, size_t*);
FUNCTION(status, save_file, reads, const char*);
FUNCTION(status, load, const void*, size_t, const ninecell_allocator*, writes*);
FUNCTION(status, load_file, const char*, const ninecell_allocator*, writes*);
FUNCTION(status, contacts_create, ninecell_format, double, const ninecell_allocator*,
         ninecell_contacts**);
FUNCTION(void, contacts_destroy, ninecell_contacts*);
FUNCTION(status, contacts_set_meeting, ninecell_contacts*, ninecell_mask, ninecell_mask, bool);
FUNCTION(status, contacts_copy_from, ninecell_contacts*, const ninecell_contacts*);
FUNCTION(status, contacts_update, ninecell_contacts*, reads, options);
FUNCTION(status, contacts_ends, const ninecell_contacts*, ninecell_pair*, size_t, size_t*);
FUNCTION(status, contacts_begins, const ninecell_contacts*, ninecell_pair*, size_t, size_t*);
FUNCTION(status, contacts_pairs, const ninecell_contacts*, ninecell_pair*, size_t, size_t*);
FUNCTION(size_t, contacts_size, const ninecell_contacts*);
FUNCTION(status, interest_set_range, ninecell_interest*, ninecell_id, double);
FUNCTION(status, interest_clear_range, ninecell_interest*, ninecell_id);
FUNCTION(status, interest_remove, ninecell_interest*, ninecell_id);
FUNCTION(status, interest_copy_from, ninecell_interest*, const ninecell_interest*);
FUNCTION(status, interest_observers_of, ninecell_interest*, ninecell_id, ninecell_id*, size_t,
         size_t*);

HOLDS(NINECELL_NO_ID == UINT32_MAX && NINECELL_FILE_ERROR == 7);
HOLDS(NINECELL_CAPSULE == 5 && NINECELL_ORIENTED_BOX == 6 && NINECELL_RING == 7 &&
      NINECELL_POLYGON == 8);

#if UINTPTR_MAX == UINT64_MAX

HOLDS(sizeof(ninecell_options) >= 96);
FIELD(options, all, 56, ninecell_mask);
FIELD(options, none, 60, ninecell_mask);
FIELD(options, other_all, 64, ninecell_mask);
FIELD(options, other_none, 68, ninecell_mask);
FIELD(options, ignore, 72, ninecell_id);
FIELD(options, skip_starting_overlaps, 76, bool);
FIELD(options, item_filter, 80, bool (*)(void*, ninecell_id));
FIELD(options, pair_filter, 88, bool (*)(void*, ninecell_id, ninecell_id));

HOLDS(sizeof(ninecell_view) >= 48);
FIELD(view, all, 32, ninecell_mask);
FIELD(view, none, 36, ninecell_mask);
FIELD(view, swap_margin, 40, double);

HOLDS(sizeof(ninecell_capsule) == 56);
FIELD(capsule, a, 0, ninecell_vec);
FIELD(capsule, b, 24, ninecell_vec);
FIELD(capsule, radius, 48, double);

HOLDS(sizeof(ninecell_quaternion) == 32);
FIELD(quaternion, x, 0, double);
FIELD(quaternion, y, 8, double);
FIELD(quaternion, z, 16, double);
FIELD(quaternion, w, 24, double);

HOLDS(sizeof(ninecell_oriented_box) == 88);
FIELD(oriented_box, center, 0, ninecell_vec);
FIELD(oriented_box, half_extents, 24, ninecell_vec);
FIELD(oriented_box, degrees, 48, double);
FIELD(oriented_box, rotation, 56, ninecell_quaternion);

HOLDS(sizeof(ninecell_ring) == 40);
FIELD(ring, center, 0, ninecell_vec);
FIELD(ring, inner, 24, double);
FIELD(ring, outer, 32, double);

HOLDS(sizeof(ninecell_polygon) == 48);
FIELD(polygon, vertices, 0, ninecell_points);
FIELD(polygon, ends, 32, const uint32_t*);
FIELD(polygon, end_count, 40, size_t);

HOLDS(sizeof(ninecell_round_item) == 64);
FIELD(round_item, id, 0, ninecell_id);
FIELD(round_item, mask, 4, ninecell_mask);
FIELD(round_item, box, 8, ninecell_box);
FIELD(round_item, radius, 56, double);

HOLDS(sizeof(ninecell_round_change) == 72);
FIELD(round_change, action, 0, int32_t);
FIELD(round_change, item, 8, ninecell_round_item);

#endif
