#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <limits>

#include "filters.h"
#include "ninecell/analysis.h"
#include "regions.h"
#include "rows.h"
#include "shared_index.h"
#include "workers.h"

namespace ninecell::python {
namespace {

nb::tuple query(const SharedIndex& self, std::string_view kind, const PackedRegions& regions,
                const Filters& filters, bool sorted, bool with_distances, std::size_t workers) {
  FlatRows flat;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(filters.threads(workers));
    Rows<Id> hits(CachingAllocator::shared());
    const auto options =
        filters.with(QueryOptions<D, T>{.sorted = sorted, .executor = threads.get()});
    if (with_distances) {
      require(kind == "sphere", "only a Sphere has a centre to measure distances from");
      Buffer<T> distances(CachingAllocator::shared());
      check(measure_query(index, packed_rows_of<Sphere<D, T>, T>(std::get<Table>(regions)), hits,
                          distances, options));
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
nb::object tally(const SharedIndex& self, std::string_view kind, const PackedRegions& regions,
                 const Filters& filters, std::size_t workers) {
  constexpr bool kAny = std::is_same_v<Answer, bool>;
  Output answers;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(filters.threads(workers));
    const auto options = filters.with(QueryOptions<D, T>{.executor = threads.get()});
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

/// From points, or from boxes.
nb::tuple nearest(const SharedIndex& self, const Table& at, std::size_t k, double max_distance,
                  const Filters& filters, std::int64_t missing_id, std::size_t workers) {
  Output distances, ids;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(filters.threads(workers));
    const auto options = filters.with(NearestOptions<D, T>{
        .max_distance = static_cast<T>(max_distance), .executor = threads.get()});
    PaddedRows<T> padded(distances, ids, at.shape(0), k, missing_id);
    if (at.shape(1) == 2 * D) {
      Rows<Neighbor<T>> found(CachingAllocator::shared());
      check(index.nearest(packed_rows_of<Box<D, T>, T>(at), k, found, options));
      return padded.append(found);
    }
    nearest_in_parts(
        index, rows_of<Point<D, T>, T>(at), k, 1 << 22, options,
        [&](auto /*first*/, auto /*some*/, const auto& found) { padded.append(found); });
  });
  return nb::make_tuple(distances.release(), ids.release());
}

nb::tuple first_hit(const SharedIndex& self, const Table& sweeps, const Filters& filters,
                    std::size_t workers) {
  Output ts, ids;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(filters.threads(workers));
    Rows<Hit<T>> hits(CachingAllocator::shared());
    check(index.first_hit(packed_rows_of<Sweep<D, T>, T>(sweeps), hits,
                          filters.with(QueryOptions<D, T>{.executor = threads.get()})));
    PaddedRows<T>(ts, ids, hits.size(), 1, -1).append(hits);
  });
  return nb::make_tuple(ts.release(), ids.release());
}

nb::tuple all_hits(const SharedIndex& self, const Table& sweeps, const Filters& filters,
                   std::size_t workers) {
  FlatRows flat;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(filters.threads(workers));
    Rows<Hit<T>> hits(CachingAllocator::shared());
    check(index.all_hits(packed_rows_of<Sweep<D, T>, T>(sweeps), hits,
                         filters.with(QueryOptions<D, T>{.executor = threads.get()})));
    flat.fill(hits);
  });
  return flat.release();
}

/// NaN where the id is negative, as it is for a miss.
nb::object normals(const SharedIndex& self, const Table& sweeps, const Column<std::int64_t>& ids) {
  require(ids.size() == sweeps.shape(0), "the lengths differ");
  Output found;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    const auto each = packed_rows_of<Sweep<D, T>, T>(sweeps);
    T* next = found.allocate<T>({each.size(), D});
    for (std::size_t row = 0; row < each.size(); ++row, next += D) {
      std::fill_n(next, D, std::numeric_limits<T>::quiet_NaN());
      if (ids(row) < 0) continue;
      const auto normal = index.normal(each[row], std::min<std::int64_t>(ids(row), kNoId));
      if (!normal.ok()) check(normal.status().at_row(row));
      for (int axis = 0; axis < D; ++axis) next[axis] = normal.value()[axis];
    }
  });
  return found.release();
}

void make_filters(Filters* self, Mask mask, Mask all, Mask none, Mask other_mask, Mask other_all,
                  Mask other_none, Id ignore, bool skips, nb::object filter) {
  new (self) Filters{mask,       all,    none,  other_mask,         other_all,
                     other_none, ignore, skips, {std::move(filter)}};
}

}  // namespace

void bind_queries(nb::module_& module, IndexClass& index) {
  const nb::arg arg;
  nb::class_<Filters>(module, "Filters")
      .def("__init__", make_filters, arg, arg, arg, arg, arg, arg, arg, arg, nb::arg().none());
  index.def("query", query)
      .def("count", tally<std::int64_t>)
      .def("any", tally<bool>)
      .def("nearest", nearest)
      .def("first_hit", first_hit)
      .def("all_hits", all_hits)
      .def("normals", normals);
}

}  // namespace ninecell::python
