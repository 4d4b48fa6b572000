#pragma once

// What simulation and data work ask of an index: distances, clusters, histograms and graphs. Each
// call serves every structure and space, and reports the distances that `Index::distance` gives.
// Keep the outputs and reuse them, since they also hold the memory that a call works in. A failed
// call leaves them empty.

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "ninecell/index.h"
#include "ninecell/shapes.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

// Searches that also measure. `distances` gets one value for each pair, or for each id of the
// rows, end to end.

/// `Index::pairs`, with distances.
template <int D, class T>
NINECELL_API Status measure_pairs(const Index<D, T>& index, std::type_identity_t<T> radius,
                                  Pairs& found, Buffer<T>& distances,
                                  const PairOptions<D, T>& options = {});

/// `Index::join`, with distances.
template <int D, class T>
NINECELL_API Status measure_join(const Index<D, T>& index, const Index<D, T>& other,
                                 std::type_identity_t<T> radius, Pairs& found, Buffer<T>& distances,
                                 const PairOptions<D, T>& options = {});

/// `Index::neighbors`, with distances.
template <int D, class T>
NINECELL_API Status measure_neighbors(const Index<D, T>& index, std::type_identity_t<T> radius,
                                      Rows<Id>& lists, Buffer<T>& distances,
                                      const PairOptions<D, T>& options = {});

/// A batch of `Index::query`, with each hit's distance from the centre of its sphere.
template <int D, class T>
NINECELL_API Status measure_query(const Index<D, T>& index,
                                  std::type_identity_t<std::span<const Sphere<D, T>>> spheres,
                                  Rows<Id>& hits, Buffer<T>& distances,
                                  const QueryOptions<D, T>& options = {});

/// Shows `visitor` the row that `Index::neighbors` gives each item, with distances, and stores
/// none. It takes memory in proportion to the items, from `scratch`, which it leaves empty. With an
/// executor, the visitor is called on several threads at once, for different items.
template <int D, class T>
NINECELL_API Status visit_neighbors(const Index<D, T>& index, std::type_identity_t<T> radius,
                                    std::type_identity_t<Visitor<Row<Neighbor<T>>>> visitor,
                                    Rows<Neighbor<T>>& scratch,
                                    const PairOptions<D, T>& options = {});

/// For every item, by ascending id, the `k` others nearest to it, by (distance, id). The options
/// say who may be a neighbour.
template <int D, class T>
NINECELL_API Status nearest_neighbors(const Index<D, T>& index, std::size_t k,
                                      Rows<Neighbor<T>>& graph,
                                      const NearestOptions<D, T>& options = {});

/// The cluster of an item that is in none.
inline constexpr std::int32_t kNoise = -1;

struct Membership {
  Id id = 0;
  std::int32_t cluster = kNoise;

  friend constexpr bool operator==(const Membership&, const Membership&) = default;
};

/// The `Membership` of every item, by ascending id.
class Clusters : public detail::BatchResult<Membership> {
 public:
  using BatchResult::BatchResult;
};

/// DBSCAN, which with `min_points = 1` is friends-of-friends. It stores no pairs.
///
/// An item is a core if at least `min_points` items, itself included, are within `radius`. Cores
/// within `radius` of each other share a cluster, and clusters are numbered from 0 in the order of
/// their least core ids. Any other item joins its nearest core in range, by (distance, id), or is
/// noise. So is an item that the options leave out of every pair.
template <int D, class T>
NINECELL_API Status find_clusters(const Index<D, T>& index, std::type_identity_t<T> radius,
                                  std::size_t min_points, Clusters& clusters,
                                  const PairOptions<D, T>& options = {});

/// A count of pairs for each bin.
class Histogram : public detail::BatchResult<std::uint64_t> {
 public:
  using BatchResult::BatchResult;
};

/// Counts the pairs by distance, and stores none. Bin i is from `edges[i]` up to but excluding
/// `edges[i + 1]`, except that the last includes its end. The edges must not decrease.
template <int D, class T>
NINECELL_API Status pair_histogram(const Index<D, T>& index,
                                   std::type_identity_t<std::span<const T>> edges,
                                   Histogram& counts, const PairOptions<D, T>& options = {});

/// The same for the pairs of `Index::join`.
template <int D, class T>
NINECELL_API Status join_histogram(const Index<D, T>& index, const Index<D, T>& other,
                                   std::type_identity_t<std::span<const T>> edges,
                                   Histogram& counts, const PairOptions<D, T>& options = {});

/// For each polygon, a row of the points that it holds, exactly. It is for many polygons of many
/// vertices. Edges are straight in the coordinates, also if those are longitude and latitude. A
/// periodic index is unsupported, and so is an item near a polygon that is not a point.
template <class T>
NINECELL_API Status points_in_polygons(const Index<2, T>& index,
                                       std::type_identity_t<std::span<const Polygon<T>>> polygons,
                                       Rows<Id>& hits, const QueryOptions<2, T>& options = {});

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
