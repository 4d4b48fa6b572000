// One query at a time. A call that takes a buffer and its `capacity` always sets `*count` to the
// number of results, and fails with `NINECELL_BUFFER_TOO_SMALL` if they do not fit. The buffer may
// be null if its capacity is 0.
#ifndef NINECELL_C_QUERY_H
#define NINECELL_C_QUERY_H

#include "ninecell/c/index.h"

/// A near item and its distance, or an item that a sweep touches and the t at which it does.
typedef struct ninecell_hit {
  ninecell_id id;
  double distance;
} ninecell_hit;

/// The items that touch a region.
NINECELL_C_API ninecell_status ninecell_query(const ninecell_index* index, ninecell_region region,
                                              const ninecell_options* options, ninecell_id* ids,
                                              size_t capacity, size_t* count);
NINECELL_C_API ninecell_status ninecell_count(const ninecell_index* index, ninecell_region region,
                                              const ninecell_options* options, uint64_t* count);
NINECELL_C_API ninecell_status ninecell_any(const ninecell_index* index, ninecell_region region,
                                            const ninecell_options* options, bool* found);

/// The coarse step alone: the items in the cell at `at` and in `rings` rings of cells around it.
/// Unlike other answers, this depends on the structure.
NINECELL_C_API ninecell_status ninecell_candidates(const ninecell_index* index, ninecell_vec at,
                                                   uint32_t rings, const ninecell_options* options,
                                                   ninecell_id* ids, size_t capacity,
                                                   size_t* count);

/// The `k` nearest items, by (distance, id).
NINECELL_C_API ninecell_status ninecell_nearest(const ninecell_index* index, ninecell_vec at,
                                                size_t k, const ninecell_options* options,
                                                ninecell_hit* hits, size_t capacity, size_t* count);
/// The same, measured from the nearest point of a box.
NINECELL_C_API ninecell_status ninecell_nearest_to_box(const ninecell_index* index,
                                                       ninecell_box box, size_t k,
                                                       const ninecell_options* options,
                                                       ninecell_hit* hits, size_t capacity,
                                                       size_t* count);

/// The hit with the least (t, id). `*hit` is written only if one is found.
NINECELL_C_API ninecell_status ninecell_first_hit(const ninecell_index* index,
                                                  const ninecell_sweep* sweep,
                                                  const ninecell_options* options,
                                                  ninecell_hit* hit, bool* found);
/// All hits, by (t, id).
NINECELL_C_API ninecell_status ninecell_all_hits(const ninecell_index* index,
                                                 const ninecell_sweep* sweep,
                                                 const ninecell_options* options,
                                                 ninecell_hit* hits, size_t capacity,
                                                 size_t* count);

/// Returns the largest t it still wants: the t of its own exact test to shorten the ray, infinity
/// to leave it, a negative value to stop.
typedef double (*ninecell_hit_visitor)(void* context, ninecell_hit hit);

/// Visits hits roughly from near to far.
NINECELL_C_API ninecell_status ninecell_cast(const ninecell_index* index,
                                             const ninecell_sweep* sweep,
                                             const ninecell_options* options,
                                             ninecell_hit_visitor visitor, void* context);

/// The unit vector that points out of an item where a sweep first touches it. If the sweep starts
/// inside, it is the shortest way out. It is an error if the sweep misses the item.
NINECELL_C_API ninecell_status ninecell_normal(const ninecell_index* index,
                                               const ninecell_sweep* sweep, ninecell_id id,
                                               ninecell_vec* normal);

#endif
