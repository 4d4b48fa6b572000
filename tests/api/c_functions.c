// Every function with its type. Taking the addresses makes the linker look for each symbol.

#include <ninecell.h>
#include <stdio.h>

#define FUNCTION(result, name, ...) result (*const released_##name)(__VA_ARGS__) = ninecell_##name

// Short names, to keep the table readable.
typedef ninecell_status status;
typedef ninecell_index* writes;
typedef const ninecell_index* reads;
typedef const ninecell_options* options;

FUNCTION(const char*, version, void);
FUNCTION(status, pool_create, size_t, ninecell_executor**);
FUNCTION(void, pool_destroy, ninecell_executor*);
FUNCTION(void, options_init, ninecell_options*, size_t);
FUNCTION(ninecell_options, default_options, void);
FUNCTION(status, frustum_from_matrix, const double*, bool, ninecell_frustum*);
FUNCTION(ninecell_sweep, ray, ninecell_vec, ninecell_vec, double);
FUNCTION(ninecell_region, in_box, const ninecell_box*);
FUNCTION(ninecell_region, in_sphere, const ninecell_sphere*);
FUNCTION(ninecell_region, in_cone, const ninecell_cone*);
FUNCTION(ninecell_region, in_frustum, const ninecell_frustum*);
FUNCTION(void, config_init, ninecell_config*, size_t);
FUNCTION(ninecell_config, default_config, void);
FUNCTION(status, create, ninecell_format, ninecell_structure, const ninecell_config*, writes*);
FUNCTION(void, destroy, writes);
FUNCTION(status, insert, writes, ninecell_id, ninecell_vec, ninecell_mask);
FUNCTION(status, insert_box, writes, ninecell_id, ninecell_box, ninecell_mask);
FUNCTION(status, move, writes, ninecell_id, ninecell_vec);
FUNCTION(status, move_box, writes, ninecell_id, ninecell_box);
FUNCTION(status, set_mask, writes, ninecell_id, ninecell_mask);
FUNCTION(status, remove, writes, ninecell_id);
FUNCTION(status, assign, writes, const ninecell_items*, options);
FUNCTION(status, move_batch, writes, const ninecell_items*, options);
FUNCTION(status, apply, writes, const ninecell_change*, size_t, options);
FUNCTION(status, clear, writes);
FUNCTION(status, reserve, writes, size_t);
FUNCTION(status, set_usual_radius, writes, double);
FUNCTION(size_t, size, reads);
FUNCTION(status, find, reads, ninecell_id, ninecell_item*);
FUNCTION(status, cells, reads, ninecell_cell*, size_t, size_t*);
FUNCTION(status, get_stats, reads, ninecell_stats*, size_t);
FUNCTION(status, validate, reads);
FUNCTION(status, query, reads, ninecell_region, options, ninecell_id*, size_t, size_t*);
FUNCTION(status, count, reads, ninecell_region, options, uint64_t*);
FUNCTION(status, any, reads, ninecell_region, options, bool*);
FUNCTION(status, candidates, reads, ninecell_vec, uint32_t, options, ninecell_id*, size_t, size_t*);
FUNCTION(status, nearest, reads, ninecell_vec, size_t, options, ninecell_hit*, size_t, size_t*);
FUNCTION(status, first_hit, reads, const ninecell_sweep*, options, ninecell_hit*, bool*);
FUNCTION(status, all_hits, reads, const ninecell_sweep*, options, ninecell_hit*, size_t, size_t*);
FUNCTION(status, cast, reads, const ninecell_sweep*, options, ninecell_hit_visitor, void*);
FUNCTION(status, results_create, const ninecell_allocator*, ninecell_results**);
FUNCTION(void, results_destroy, ninecell_results*);
FUNCTION(const ninecell_row*, results_rows, const ninecell_results*, size_t*);
FUNCTION(const ninecell_pair*, results_pairs, const ninecell_results*, size_t*);
FUNCTION(status, results_flatten, const ninecell_results*, uint64_t*, ninecell_id*, double*, size_t,
         size_t*);
FUNCTION(status, query_batch, reads, ninecell_region, size_t, options, ninecell_results*);
FUNCTION(status, query_around, reads, ninecell_points, double, options, ninecell_results*);
FUNCTION(status, count_batch, reads, ninecell_region, size_t, options, ninecell_results*,
         uint64_t*);
FUNCTION(status, any_batch, reads, ninecell_region, size_t, options, ninecell_results*, bool*);
FUNCTION(status, nearest_batch, reads, ninecell_points, size_t, options, ninecell_results*);
FUNCTION(status, first_hit_batch, reads, const ninecell_sweep*, size_t, options, ninecell_results*);
FUNCTION(status, all_hits_batch, reads, const ninecell_sweep*, size_t, options, ninecell_results*);
FUNCTION(status, neighbors, reads, double, options, ninecell_results*);
FUNCTION(status, pairs, reads, double, options, ninecell_results*);
FUNCTION(status, visit_pairs, reads, double, options, ninecell_pair_visitor, void*);
FUNCTION(status, count_pairs, reads, double, options, uint64_t*);
FUNCTION(status, join, reads, reads, double, options, ninecell_results*);
FUNCTION(status, visit_join, reads, reads, double, options, ninecell_pair_visitor, void*);
FUNCTION(status, count_join, reads, reads, double, options, uint64_t*);
FUNCTION(void, view_init, ninecell_view*, size_t);
FUNCTION(ninecell_view, default_view, double);
FUNCTION(status, interest_create, ninecell_format, const ninecell_allocator*, ninecell_interest**);
FUNCTION(void, interest_destroy, ninecell_interest*);
FUNCTION(status, interest_watch, ninecell_interest*, ninecell_id, const ninecell_view*);
FUNCTION(status, interest_unwatch, ninecell_interest*, ninecell_id);
FUNCTION(status, interest_update, ninecell_interest*, reads, const ninecell_id*, size_t, options);
FUNCTION(status, interest_leaves, const ninecell_interest*, ninecell_interest_event*, size_t,
         size_t*);
FUNCTION(status, interest_enters, const ninecell_interest*, ninecell_interest_event*, size_t,
         size_t*);
FUNCTION(status, interest_visible, const ninecell_interest*, ninecell_id, ninecell_id*, size_t,
         size_t*);
FUNCTION(status, analysis_create, const ninecell_allocator*, ninecell_analysis**);
FUNCTION(void, analysis_destroy, ninecell_analysis*);
FUNCTION(const double*, analysis_distances, const ninecell_analysis*, size_t*);
FUNCTION(const float*, analysis_distances_f, const ninecell_analysis*, size_t*);
FUNCTION(const ninecell_membership*, analysis_clusters, const ninecell_analysis*, size_t*);
FUNCTION(status, measure_pairs, reads, double, options, ninecell_results*, ninecell_analysis*);
FUNCTION(status, measure_join, reads, reads, double, options, ninecell_results*,
         ninecell_analysis*);
FUNCTION(status, measure_neighbors, reads, double, options, ninecell_results*, ninecell_analysis*);
FUNCTION(status, measure_around, reads, ninecell_points, double, options, ninecell_results*,
         ninecell_analysis*);
FUNCTION(status, visit_neighbors, reads, double, options, ninecell_results*, ninecell_row_visitor,
         void*);
FUNCTION(status, nearest_neighbors, reads, size_t, options, ninecell_results*);
FUNCTION(status, clusters, reads, double, size_t, options, ninecell_analysis*);
FUNCTION(status, histogram, reads, reads, const double*, size_t, options, ninecell_analysis*,
         uint64_t*);
FUNCTION(status, points_in_polygons, reads, const ninecell_outlines*, options, ninecell_results*);
FUNCTION(void, neighbor_list_options_init, ninecell_neighbor_list_options*, size_t);
FUNCTION(ninecell_neighbor_list_options, default_neighbor_list_options, void);
FUNCTION(status, neighbor_list_create, const ninecell_allocator*, ninecell_neighbor_list**);
FUNCTION(void, neighbor_list_destroy, ninecell_neighbor_list*);
FUNCTION(status, neighbor_list_update, ninecell_neighbor_list*, ninecell_points,
         const ninecell_unit_cell*, const ninecell_neighbor_list_options*, ninecell_atom_pairs*);
FUNCTION(uint64_t, neighbor_list_searches, const ninecell_neighbor_list*);

int main(void) {
  return printf("Ninecell %s has its whole C interface.\n", released_version()) < 0;
}
