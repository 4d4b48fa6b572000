// Distances, clusters, histograms, the nearest graph and points in polygons. Each serves every
// structure, and runs on the threads of `ninecell_options::executor`.
#ifndef NINECELL_C_ANALYSIS_H
#define NINECELL_C_ANALYSIS_H

#include "ninecell/c/batch.h"

/// The distances or clusters of the last call that was given it, and the memory that call worked
/// in. Keep one and reuse it. It is empty after a failure, and serves one call at a time.
typedef struct ninecell_analysis ninecell_analysis;

/// `allocator` may be null.
NINECELL_C_API ninecell_status ninecell_analysis_create(const ninecell_allocator* allocator,
                                                        ninecell_analysis** analysis);
NINECELL_C_API void ninecell_analysis_destroy(ninecell_analysis* analysis);

#define NINECELL_NOISE INT32_C(-1)

typedef struct ninecell_membership {
  ninecell_id id;
  int32_t cluster;  ///< From 0, or `NINECELL_NOISE`.
} ninecell_membership;

// These three copy nothing, and are valid until `analysis` is used again. `*count` is 0 if it holds
// another kind.

/// One for each pair, or for each id of the rows end to end, from an index of doubles.
NINECELL_C_API const double* ninecell_analysis_distances(const ninecell_analysis* analysis,
                                                         size_t* count);
/// Likewise, from an index of floats.
NINECELL_C_API const float* ninecell_analysis_distances_f(const ninecell_analysis* analysis,
                                                          size_t* count);
/// One for each item, by ascending id.
NINECELL_C_API const ninecell_membership* ninecell_analysis_clusters(
    const ninecell_analysis* analysis, size_t* count);

// As `ninecell_pairs`, `ninecell_join`, `ninecell_neighbors` and `ninecell_query_around`, with the
// distances in `analysis`.
NINECELL_C_API ninecell_status ninecell_measure_pairs(const ninecell_index* index, double radius,
                                                      const ninecell_options* options,
                                                      ninecell_results* results,
                                                      ninecell_analysis* analysis);
NINECELL_C_API ninecell_status ninecell_measure_join(const ninecell_index* index,
                                                     const ninecell_index* other, double radius,
                                                     const ninecell_options* options,
                                                     ninecell_results* results,
                                                     ninecell_analysis* analysis);
NINECELL_C_API ninecell_status ninecell_measure_neighbors(const ninecell_index* index,
                                                          double radius,
                                                          const ninecell_options* options,
                                                          ninecell_results* results,
                                                          ninecell_analysis* analysis);
NINECELL_C_API ninecell_status ninecell_measure_around(const ninecell_index* index,
                                                       ninecell_points centers, double radius,
                                                       const ninecell_options* options,
                                                       ninecell_results* results,
                                                       ninecell_analysis* analysis);

/// Gets a row of `hits` or `hits_f`, which lasts for the call. Returns true to go on.
typedef bool (*ninecell_row_visitor)(void* context, const ninecell_row* row);

/// Shows each item's neighbours with their distances, and stores none. `scratch` lends its memory
/// and is left empty. With an executor, the visitor is called on several threads at once.
NINECELL_C_API ninecell_status ninecell_visit_neighbors(const ninecell_index* index, double radius,
                                                        const ninecell_options* options,
                                                        ninecell_results* scratch,
                                                        ninecell_row_visitor visitor,
                                                        void* context);

/// For every item, by ascending id, a row of hits: the `k` others nearest to it.
NINECELL_C_API ninecell_status ninecell_nearest_neighbors(const ninecell_index* index, size_t k,
                                                          const ninecell_options* options,
                                                          ninecell_results* results);

/// DBSCAN, which with a `min_points` of 1 is friends-of-friends. A core has `min_points` items
/// within `radius`, itself included. Clusters are numbered by their least core ids. Any other item
/// joins its nearest core in range, by (distance, id), or is noise.
NINECELL_C_API ninecell_status ninecell_clusters(const ninecell_index* index, double radius,
                                                 size_t min_points, const ninecell_options* options,
                                                 ninecell_analysis* analysis);

/// Counts by distance the pairs of `index` or, unless `other` is null, those of their join. Bin i
/// is from `edges[i]` up to `edges[i + 1]`, which only the last includes. So `edges` holds one more
/// than `bins`. `scratch` lends its memory and is left empty.
NINECELL_C_API ninecell_status ninecell_histogram(const ninecell_index* index,
                                                  const ninecell_index* other, const double* edges,
                                                  size_t bins, const ninecell_options* options,
                                                  ninecell_analysis* scratch, uint64_t* counts);

/// Many polygons, each of one or more outlines. The boundary is inside, and so is what an odd
/// number of a polygon's outlines surround.
typedef struct ninecell_outlines {
  ninecell_points vertices;      ///< Of one outline after another, each of three or more.
  const uint32_t* outline_ends;  ///< Past the last vertex of each outline.
  size_t outline_count;
  const uint32_t* polygon_ends;  ///< Past the last outline of each polygon.
  size_t polygon_count;
} ninecell_outlines;

/// For each polygon, a row of the points that it holds, exactly. For an index in 2D.
NINECELL_C_API ninecell_status ninecell_points_in_polygons(const ninecell_index* index,
                                                           const ninecell_outlines* polygons,
                                                           const ninecell_options* options,
                                                           ninecell_results* results);

#endif
