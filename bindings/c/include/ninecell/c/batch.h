// Many queries in one call. They run in spatial order, which is faster, and on the threads of
// `ninecell_options::executor`. Row i answers query i.
#ifndef NINECELL_C_BATCH_H
#define NINECELL_C_BATCH_H

#include "ninecell/c/query.h"

/// The answers of the last call that was given it, and the memory that call worked in. Keep one
/// and reuse it. It is empty after a failure, and serves one call at a time.
typedef struct ninecell_results ninecell_results;

/// `allocator` may be null.
NINECELL_C_API ninecell_status ninecell_results_create(const ninecell_allocator* allocator,
                                                       ninecell_results** results);
NINECELL_C_API void ninecell_results_destroy(ninecell_results* results);

typedef struct ninecell_hit_f {
  ninecell_id id;
  float distance;
} ninecell_hit_f;

typedef struct ninecell_row {
  union {
    const ninecell_id* ids;        ///< From regions and neighbour lists.
    const ninecell_hit* hits;      ///< From nearest and sweeps, on an index of doubles.
    const ninecell_hit_f* hits_f;  ///< Likewise, on an index of floats.
  } values;
  uint32_t count;
  uint32_t subject;  ///< The query's position, or the id of the item whose neighbours these are.
} ninecell_row;

/// Within one index, `a < b`. In a join, `a` is in the first index and `b` in the other.
typedef struct ninecell_pair {
  ninecell_id a, b;
} ninecell_pair;

// These two copy nothing, and are valid until `results` is used again. `*count` is 0 if it holds
// the other kind.
NINECELL_C_API const ninecell_row* ninecell_results_rows(const ninecell_results* results,
                                                         size_t* count);
NINECELL_C_API const ninecell_pair* ninecell_results_pairs(const ninecell_results* results,
                                                           size_t* count);

/// Copies the rows end to end, so that row i is from `offsets[i]` up to `offsets[i + 1]`. `offsets`
/// needs room for one more than the rows; `ids` and `distances` have `capacity`, and `*count` is
/// what they need. `offsets` may be null. `distances` may be too, and must be for rows of ids.
NINECELL_C_API ninecell_status ninecell_results_flatten(const ninecell_results* results,
                                                        uint64_t* offsets, ninecell_id* ids,
                                                        double* distances, size_t capacity,
                                                        size_t* count);

NINECELL_C_API ninecell_status ninecell_query_batch(const ninecell_index* index,
                                                    ninecell_region regions, size_t count,
                                                    const ninecell_options* options,
                                                    ninecell_results* results);
/// A batch of spheres of one radius.
NINECELL_C_API ninecell_status ninecell_query_around(const ninecell_index* index,
                                                     ninecell_points centers, double radius,
                                                     const ninecell_options* options,
                                                     ninecell_results* results);
/// Writes one count for each region. `scratch` lends its memory and is left empty.
NINECELL_C_API ninecell_status ninecell_count_batch(const ninecell_index* index,
                                                    ninecell_region regions, size_t count,
                                                    const ninecell_options* options,
                                                    ninecell_results* scratch, uint64_t* counts);
/// Likewise, whether any item touches each region.
NINECELL_C_API ninecell_status ninecell_any_batch(const ninecell_index* index,
                                                  ninecell_region regions, size_t count,
                                                  const ninecell_options* options,
                                                  ninecell_results* scratch, bool* found);
NINECELL_C_API ninecell_status ninecell_nearest_batch(const ninecell_index* index,
                                                      ninecell_points at, size_t k,
                                                      const ninecell_options* options,
                                                      ninecell_results* results);
NINECELL_C_API ninecell_status ninecell_nearest_to_box_batch(const ninecell_index* index,
                                                             const ninecell_box* boxes,
                                                             size_t count, size_t k,
                                                             const ninecell_options* options,
                                                             ninecell_results* results);
/// Each row is empty or holds one hit.
NINECELL_C_API ninecell_status ninecell_first_hit_batch(const ninecell_index* index,
                                                        const ninecell_sweep* sweeps, size_t count,
                                                        const ninecell_options* options,
                                                        ninecell_results* results);
NINECELL_C_API ninecell_status ninecell_all_hits_batch(const ninecell_index* index,
                                                       const ninecell_sweep* sweeps, size_t count,
                                                       const ninecell_options* options,
                                                       ninecell_results* results);

/// For every item, a row of the other items within `radius`. For boxes, radius 0 means overlap.
NINECELL_C_API ninecell_status ninecell_neighbors(const ninecell_index* index, double radius,
                                                  const ninecell_options* options,
                                                  ninecell_results* results);

/// Returns true to go on and false to stop.
typedef bool (*ninecell_pair_visitor)(void* context, ninecell_pair pair);

/// Each pair of items within `radius` of each other, once.
NINECELL_C_API ninecell_status ninecell_pairs(const ninecell_index* index, double radius,
                                              const ninecell_options* options,
                                              ninecell_results* results);
/// The same pairs in bounded memory, on the calling thread.
NINECELL_C_API ninecell_status ninecell_visit_pairs(const ninecell_index* index, double radius,
                                                    const ninecell_options* options,
                                                    ninecell_pair_visitor visitor, void* context);
NINECELL_C_API ninecell_status ninecell_count_pairs(const ninecell_index* index, double radius,
                                                    const ninecell_options* options,
                                                    uint64_t* count);

/// Each item of `index` with each item of `other` within `radius`. They must share a format.
NINECELL_C_API ninecell_status ninecell_join(const ninecell_index* index,
                                             const ninecell_index* other, double radius,
                                             const ninecell_options* options,
                                             ninecell_results* results);
NINECELL_C_API ninecell_status ninecell_visit_join(const ninecell_index* index,
                                                   const ninecell_index* other, double radius,
                                                   const ninecell_options* options,
                                                   ninecell_pair_visitor visitor, void* context);
NINECELL_C_API ninecell_status ninecell_count_join(const ninecell_index* index,
                                                   const ninecell_index* other, double radius,
                                                   const ninecell_options* options,
                                                   uint64_t* count);

#endif
