#include <nanobind/stl/string_view.h>

#include <algorithm>

#include "ninecell/analysis.h"
#include "regions.h"
#include "rows.h"
#include "shared_index.h"
#include "workers.h"

namespace ninecell::python {
namespace {

nb::tuple query(const SharedIndex& self, std::string_view kind, const Table& regions, Mask mask,
                bool sorted, bool with_distances, std::size_t workers) {
  FlatRows flat;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(workers);
    Rows<Id> hits(CachingAllocator::shared());
    const QueryOptions<D, T> options{.mask = mask, .sorted = sorted, .executor = threads.get()};
    if (with_distances) {
      require(kind == "sphere", "only a Sphere has a centre to measure distances from");
      Buffer<T> distances(CachingAllocator::shared());
      check(
          measure_query(index, packed_rows_of<Sphere<D, T>, T>(regions), hits, distances, options));
      flat.distances.adopt(std::move(distances));
    } else {
      with_regions<D, T>(kind, regions,
                         [&](auto shapes) { check(index.query(shapes, hits, options)); });
    }
    flat.fill(hits);
  });
  return flat.release();
}

/// For each region, the number of items in it or, as `bool`, whether there is any.
template <class Answer>
nb::object tally(const SharedIndex& self, std::string_view kind, const Table& regions, Mask mask,
                 std::size_t workers) {
  constexpr bool kAny = std::is_same_v<Answer, bool>;
  Output answers;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(workers);
    const QueryOptions<D, T> options{.mask = mask, .executor = threads.get()};
    Buffer<std::conditional_t<kAny, bool, std::uint64_t>> found;
    with_regions<D, T>(kind, regions, [&](auto shapes) {
      if constexpr (kAny) {
        check(index.any(shapes, found, options));
      } else {
        check(index.count(shapes, found, options));
      }
    });
    std::copy(found.begin(), found.end(), answers.allocate<Answer>({found.size()}));
  });
  return answers.release();
}

nb::tuple nearest(const SharedIndex& self, const Table& at, std::size_t k, double max_distance,
                  Mask mask, std::int64_t missing_id, std::size_t workers) {
  Output distances, ids;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(workers);
    const NearestOptions<D, T> options{
        .mask = mask, .max_distance = static_cast<T>(max_distance), .executor = threads.get()};
    const Strided<Point<D, T>> points = rows_of<Point<D, T>, T>(at);
    PaddedRows<T> padded(distances, ids, points.size(), k, missing_id);
    nearest_in_parts(
        index, points, k, 1 << 22, options,
        [&](auto /*first*/, auto /*some*/, const auto& found) { padded.append(found); });
  });
  return nb::make_tuple(distances.release(), ids.release());
}

nb::tuple first_hit(const SharedIndex& self, const Table& sweeps, Mask mask, std::size_t workers) {
  Output ts, ids;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(workers);
    Rows<Hit<T>> hits(CachingAllocator::shared());
    check(index.first_hit(packed_rows_of<Sweep<D, T>, T>(sweeps), hits,
                          {.mask = mask, .executor = threads.get()}));
    PaddedRows<T>(ts, ids, hits.size(), 1, -1).append(hits);
  });
  return nb::make_tuple(ts.release(), ids.release());
}

nb::tuple all_hits(const SharedIndex& self, const Table& sweeps, Mask mask, std::size_t workers) {
  FlatRows flat;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(workers);
    Rows<Hit<T>> hits(CachingAllocator::shared());
    check(index.all_hits(packed_rows_of<Sweep<D, T>, T>(sweeps), hits,
                         {.mask = mask, .executor = threads.get()}));
    flat.fill(hits);
  });
  return flat.release();
}

}  // namespace

void bind_queries(IndexClass& index) {
  index.def("query", query)
      .def("count", tally<std::int64_t>)
      .def("any", tally<bool>)
      .def("nearest", nearest)
      .def("first_hit", first_hit)
      .def("all_hits", all_hits);
}

}  // namespace ninecell::python
