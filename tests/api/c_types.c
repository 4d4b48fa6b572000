// The binary interface: every constant, and every field with its offset and type. A struct whose
// size is only a least one may gain fields at its end.

#include <ninecell.h>

#define HOLDS(condition) _Static_assert(condition, #condition)
#define HAS_TYPE(value, type) _Generic(value, type: 1, default: 0)
#define FIELD(name, field, offset, type)                \
  HOLDS(offsetof(ninecell_##name, field) == (offset) && \
        HAS_TYPE(((ninecell_##name*)0)->field, type))

HOLDS(HAS_TYPE((ninecell_id)0, uint32_t) && HAS_TYPE((ninecell_mask)0, uint32_t));
HOLDS(HAS_TYPE((ninecell_format)0, int32_t) && HAS_TYPE((ninecell_structure)0, int32_t));
HOLDS(HAS_TYPE((ninecell_task)0, void (*)(void*, size_t)));
HOLDS(HAS_TYPE((ninecell_hit_visitor)0, double (*)(void*, ninecell_hit)));
HOLDS(HAS_TYPE((ninecell_pair_visitor)0, bool (*)(void*, ninecell_pair)));

HOLDS(NINECELL_DEFAULT_MASK == 1 && NINECELL_ALL_MASKS == UINT32_MAX &&
      NINECELL_NO_ROW == UINT32_MAX);
HOLDS(NINECELL_OK == 0 && NINECELL_INVALID_ARGUMENT == 1 && NINECELL_OUT_OF_RANGE == 2 &&
      NINECELL_UNKNOWN_ID == 3 && NINECELL_DUPLICATE_ID == 4 && NINECELL_OUT_OF_MEMORY == 5 &&
      NINECELL_UNSUPPORTED == 6 && NINECELL_BUFFER_TOO_SMALL == 100);
HOLDS(NINECELL_FLOAT2 == 1 && NINECELL_FLOAT3 == 2 && NINECELL_DOUBLE2 == 3 &&
      NINECELL_DOUBLE3 == 4);
HOLDS(NINECELL_BOX == 1 && NINECELL_SPHERE == 2 && NINECELL_CONE == 3 && NINECELL_FRUSTUM == 4);
HOLDS(NINECELL_GRID == 0 && NINECELL_HASH == 1 && NINECELL_TREE == 2 && NINECELL_HYBRID == 3 &&
      NINECELL_AUTO == 4);
HOLDS(NINECELL_ADAPTIVE == 0 && NINECELL_COMPLETE == 1 && NINECELL_ONE_PER_LEAF == 2);
HOLDS(NINECELL_INSERT == 0 && NINECELL_MOVE == 1 && NINECELL_REPLACE == 2 && NINECELL_REMOVE == 3);
HOLDS(NINECELL_NOISE + 1 == 0 && NINECELL_FIRST_ATOMS == 1 && NINECELL_SECOND_ATOMS == 2 &&
      NINECELL_DISTANCES == 4 && NINECELL_DISPLACEMENTS == 8 && NINECELL_SHIFTS == 16);
HOLDS(HAS_TYPE((ninecell_row_visitor)0, bool (*)(void*, const ninecell_row*)));

#if UINTPTR_MAX == UINT64_MAX

HOLDS(sizeof(ninecell_membership) == 8);
FIELD(membership, id, 0, uint32_t);
FIELD(membership, cluster, 4, int32_t);

HOLDS(sizeof(ninecell_outlines) == 64);
FIELD(outlines, vertices, 0, ninecell_points);
FIELD(outlines, outline_ends, 32, const uint32_t*);
FIELD(outlines, outline_count, 40, size_t);
FIELD(outlines, polygon_ends, 48, const uint32_t*);
FIELD(outlines, polygon_count, 56, size_t);

HOLDS(sizeof(ninecell_unit_cell) == 80);
FIELD(unit_cell, vectors, 0, ninecell_vec*);
FIELD(unit_cell, periodic, 72, bool*);

HOLDS(sizeof(ninecell_neighbor_list_options) >= 48);
FIELD(neighbor_list_options, struct_size, 0, size_t);
FIELD(neighbor_list_options, cutoff, 8, double);
FIELD(neighbor_list_options, radii, 16, const double*);
FIELD(neighbor_list_options, skin, 24, double);
FIELD(neighbor_list_options, half, 32, bool);
FIELD(neighbor_list_options, quantities, 36, uint32_t);
FIELD(neighbor_list_options, executor, 40, const ninecell_executor*);

HOLDS(sizeof(ninecell_atom_pairs) == 48);
FIELD(atom_pairs, count, 0, size_t);
FIELD(atom_pairs, i, 8, const uint32_t*);
FIELD(atom_pairs, j, 16, const uint32_t*);
FIELD(atom_pairs, distances, 24, const double*);
FIELD(atom_pairs, displacements, 32, const ninecell_vec*);
FIELD(atom_pairs, shifts, 40, const int32_t*);

HOLDS(sizeof(ninecell_status) == 16);
FIELD(status, code, 0, int32_t);
FIELD(status, row, 4, uint32_t);
FIELD(status, message, 8, const char*);

HOLDS(sizeof(ninecell_allocator) == 24);
FIELD(allocator, allocate, 0, void* (*)(void*, size_t));
FIELD(allocator, deallocate, 8, void (*)(void*, void*, size_t));
FIELD(allocator, context, 16, void*);

HOLDS(sizeof(ninecell_executor) == 24);
FIELD(executor, concurrency, 0, size_t);
FIELD(executor, parallel_for, 8, void (*)(void*, size_t, ninecell_task, void*));
FIELD(executor, context, 16, void*);

HOLDS(sizeof(ninecell_options) >= 56);
FIELD(options, struct_size, 0, size_t);
FIELD(options, mask, 8, ninecell_mask);
FIELD(options, other_mask, 12, ninecell_mask);
FIELD(options, max_distance, 16, double);
FIELD(options, sorted, 24, bool);
FIELD(options, rows_by_id, 25, bool);
FIELD(options, filter, 32, bool (*)(void*, ninecell_id));
FIELD(options, filter_context, 40, void*);
FIELD(options, executor, 48, const ninecell_executor*);

HOLDS(sizeof(ninecell_points) == 32);
FIELD(points, format, 0, ninecell_format);
FIELD(points, data, 8, const void*);
FIELD(points, count, 16, size_t);
FIELD(points, stride, 24, ptrdiff_t);

HOLDS(sizeof(ninecell_vec) == 24);
FIELD(vec, x, 0, double);
FIELD(vec, y, 8, double);
FIELD(vec, z, 16, double);

HOLDS(sizeof(ninecell_box) == 48);
FIELD(box, min, 0, ninecell_vec);
FIELD(box, max, 24, ninecell_vec);

HOLDS(sizeof(ninecell_sphere) == 32);
FIELD(sphere, center, 0, ninecell_vec);
FIELD(sphere, radius, 24, double);

HOLDS(sizeof(ninecell_cone) == 64);
FIELD(cone, apex, 0, ninecell_vec);
FIELD(cone, direction, 24, ninecell_vec);
FIELD(cone, half_angle_degrees, 48, double);
FIELD(cone, range, 56, double);

HOLDS(sizeof(ninecell_plane) == 32);
FIELD(plane, normal, 0, ninecell_vec);
FIELD(plane, offset, 24, double);

HOLDS(sizeof(ninecell_frustum) == 192);
FIELD(frustum, planes[5], 160, ninecell_plane);

HOLDS(sizeof(ninecell_sweep) == 88);
FIELD(sweep, start, 0, ninecell_box);
FIELD(sweep, radius, 48, double);
FIELD(sweep, direction, 56, ninecell_vec);
FIELD(sweep, max_t, 80, double);

HOLDS(sizeof(ninecell_region) == 16);
FIELD(region, kind, 0, int32_t);
FIELD(region, shape, 8, const void*);

HOLDS(sizeof(ninecell_config) >= 168);
FIELD(config, struct_size, 0, size_t);
FIELD(config, bounds, 8, ninecell_box);
FIELD(config, cell_size, 56, double);
FIELD(config, radius, 64, double);
FIELD(config, period, 72, ninecell_vec);
FIELD(config, geographic, 96, bool);
FIELD(config, merge, 97, bool);
FIELD(config, tree_build, 100, int32_t);
FIELD(config, leaf_capacity, 104, uint32_t);
FIELD(config, max_depth, 108, int32_t);
FIELD(config, min_node_size, 112, double);
FIELD(config, max_node_size, 120, double);
FIELD(config, looseness, 128, double);
FIELD(config, crowd_threshold, 136, uint32_t);
FIELD(config, id_limit, 140, ninecell_id);
FIELD(config, allocator, 144, ninecell_allocator);

HOLDS(sizeof(ninecell_items) == 56);
FIELD(items, points, 0, ninecell_points);
FIELD(items, max, 32, const void*);
FIELD(items, ids, 40, const ninecell_id*);
FIELD(items, masks, 48, const ninecell_mask*);

HOLDS(sizeof(ninecell_item) == 56);
FIELD(item, id, 0, ninecell_id);
FIELD(item, mask, 4, ninecell_mask);
FIELD(item, box, 8, ninecell_box);

HOLDS(sizeof(ninecell_change) == 64);
FIELD(change, action, 0, int32_t);
FIELD(change, item, 8, ninecell_item);

HOLDS(sizeof(ninecell_cell) == 64);
FIELD(cell, bounds, 0, ninecell_box);
FIELD(cell, depth, 48, int32_t);
FIELD(cell, items, 52, uint32_t);
FIELD(cell, is_leaf, 56, bool);

HOLDS(sizeof(ninecell_stats) >= 104);
FIELD(stats, structure, 0, ninecell_structure);
FIELD(stats, depth, 4, int32_t);
FIELD(stats, items, 8, uint64_t);
FIELD(stats, occupied_cells, 16, uint64_t);
FIELD(stats, fullest_cell, 24, uint64_t);
FIELD(stats, bytes, 32, uint64_t);
FIELD(stats, scratch_bytes, 40, uint64_t);
FIELD(stats, cell_size, 48, double);
FIELD(stats, bounds, 56, ninecell_box);

HOLDS(sizeof(ninecell_hit) == 16);
FIELD(hit, id, 0, ninecell_id);
FIELD(hit, distance, 8, double);

HOLDS(sizeof(ninecell_hit_f) == 8);
FIELD(hit_f, id, 0, ninecell_id);
FIELD(hit_f, distance, 4, float);

HOLDS(sizeof(ninecell_row) == 16);
FIELD(row, values.ids, 0, const ninecell_id*);
FIELD(row, values.hits, 0, const ninecell_hit*);
FIELD(row, values.hits_f, 0, const ninecell_hit_f*);
FIELD(row, count, 8, uint32_t);
FIELD(row, subject, 12, uint32_t);

HOLDS(sizeof(ninecell_pair) == 8);
FIELD(pair, a, 0, ninecell_id);
FIELD(pair, b, 4, ninecell_id);

HOLDS(sizeof(ninecell_view) >= 32);
FIELD(view, struct_size, 0, size_t);
FIELD(view, radius, 8, double);
FIELD(view, leave_radius, 16, double);
FIELD(view, mask, 24, ninecell_mask);
FIELD(view, max_visible, 28, uint32_t);

HOLDS(sizeof(ninecell_interest_event) == 8);
FIELD(interest_event, observer, 0, ninecell_id);
FIELD(interest_event, item, 4, ninecell_id);

#endif
