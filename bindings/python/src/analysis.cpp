#include "ninecell/analysis.h"

#include <algorithm>

#include "rows.h"
#include "shared_index.h"
#include "support/flat_polygons.h"
#include "workers.h"

namespace ninecell::python {
namespace {

nb::tuple nearest_graph(const SharedIndex& self, std::size_t k, double max_distance, Mask mask,
                        std::size_t workers) {
  FlatRows flat;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(workers);
    Rows<Neighbor<T>> graph(CachingAllocator::shared());
    check(nearest_neighbors(
        index, k, graph,
        {.mask = mask, .max_distance = static_cast<T>(max_distance), .executor = threads.get()}));
    flat.fill(graph);
    flat.name_subjects(graph);
  });
  return flat.release();
}

nb::object clusters(const SharedIndex& self, double radius, std::size_t min_points, Mask mask,
                    std::size_t workers) {
  Output labels;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(workers);
    Clusters found(CachingAllocator::shared());
    check(find_clusters(index, static_cast<T>(radius), min_points, found,
                        {.mask = mask, .other_mask = mask, .executor = threads.get()}));
    std::ranges::transform(found, labels.allocate<std::int64_t>({found.size()}),
                           &Membership::cluster);
  });
  return labels.release();
}

nb::object histogram(const SharedIndex& self, const SharedIndex* joined, const Table& edges,
                     Mask mask, Mask other_mask, std::size_t workers) {
  Output counts;
  const auto run = [&]<int D, class T>(const Index<D, T>& index, const Index<D, T>& other) {
    QueryWorkers threads(workers);
    const PairOptions<D, T> options{
        .mask = mask, .other_mask = other_mask, .executor = threads.get()};
    const std::span<const T> values = packed_rows_of<T, T>(edges);
    Histogram found(CachingAllocator::shared());
    check(joined != nullptr ? join_histogram(index, other, values, found, options)
                            : pair_histogram(index, values, found, options));
    std::ranges::copy(found, counts.allocate<std::int64_t>({found.size()}));
  };
  self.read(joined != nullptr ? *joined : self, run);
  return counts.release();
}

nb::object in_polygons(const SharedIndex& self, const Table& vertices,
                       const Column<std::uint32_t>& outline_ends,
                       const Column<std::uint32_t>& polygon_ends, Mask mask, std::size_t workers) {
  Output pairs;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    if constexpr (D == 2) {
      QueryWorkers threads(workers);
      bindings::FlatPolygons<T> flat(CachingAllocator::shared());
      check(flat.read(packed_rows_of<Point<2, T>, T>(vertices), values_of(outline_ends),
                      values_of(polygon_ends)));
      Rows<Id> hits(CachingAllocator::shared());
      check(points_in_polygons(index, flat.polygons(), hits,
                               {.mask = mask, .executor = threads.get()}));
      auto* next = pairs.allocate<std::int64_t>({hits.total(), 2});
      for_each_row(hits, [&](const Row<Id>& row) {
        for (const Id id : row) {
          *next++ = id;
          *next++ = row.subject();
        }
      });
    } else {
      check({Code::kUnsupported, "polygons need an index in 2D"});
    }
  });
  return pairs.release();
}

}  // namespace

void bind_analysis(IndexClass& index) {
  const nb::arg arg;
  index.def("nearest_neighbors", nearest_graph)
      .def("clusters", clusters)
      .def("histogram", histogram, nb::arg().none(), arg, arg, arg, arg)
      .def("points_in_polygons", in_polygons);
}

}  // namespace ninecell::python
