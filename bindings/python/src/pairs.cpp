#include "filters.h"
#include "ninecell/analysis.h"
#include "rows.h"
#include "shared_index.h"
#include "workers.h"

namespace ninecell::python {
namespace {

nb::tuple neighbors(const SharedIndex& self, double radius, const Filters& filters, bool sorted,
                    bool by_id, bool with_distances, std::size_t workers) {
  FlatRows flat;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    QueryWorkers threads(filters.threads(workers));
    const auto options = filters.with(
        PairOptions<D, T>{.sorted = sorted, .rows_by_id = by_id, .executor = threads.get()});
    Rows<Id> lists(CachingAllocator::shared());
    if (with_distances) {
      Buffer<T> distances(CachingAllocator::shared());
      check(measure_neighbors(index, static_cast<T>(radius), lists, distances, options));
      flat.distances.adopt(std::move(distances));
    } else {
      check(index.neighbors(static_cast<T>(radius), lists, options));
    }
    flat.fill(lists);
    flat.name_subjects(lists);
  });
  return flat.release();
}

/// Within `self` or, given another index, between the two.
nb::tuple pairs(const SharedIndex& self, const SharedIndex* joined, double radius,
                const Filters& filters, bool sorted, bool with_distances, std::size_t workers) {
  Output ids, distances;
  const auto run = [&]<int D, class T>(const Index<D, T>& index, const Index<D, T>& other) {
    QueryWorkers threads(filters.threads(workers));
    const auto options =
        filters.with(PairOptions<D, T>{.sorted = sorted, .executor = threads.get()});
    const auto reach = static_cast<T>(radius);
    Pairs found(CachingAllocator::shared());
    if (with_distances) {
      Buffer<T> measured(CachingAllocator::shared());
      check(joined != nullptr ? measure_join(index, other, reach, found, measured, options)
                              : measure_pairs(index, reach, found, measured, options));
      distances.adopt(std::move(measured));
    } else {
      check(joined != nullptr ? index.join(other, reach, found, options)
                              : index.pairs(reach, found, options));
    }
    copy_pairs(found, ids);
  };
  self.read(joined != nullptr ? *joined : self, run);
  return nb::make_tuple(ids.release(), distances.release());
}

std::uint64_t count_pairs(const SharedIndex& self, const SharedIndex* joined, double radius,
                          const Filters& filters, std::size_t workers) {
  const auto run = [&]<int D, class T>(const Index<D, T>& index, const Index<D, T>& other) {
    QueryWorkers threads(filters.threads(workers));
    const auto options = filters.with(PairOptions<D, T>{.executor = threads.get()});
    return unwrap(joined != nullptr ? index.count_join(other, static_cast<T>(radius), options)
                                    : index.count_pairs(static_cast<T>(radius), options));
  };
  return self.read(joined != nullptr ? *joined : self, run);
}

}  // namespace

void bind_pairs(IndexClass& index) {
  const nb::arg arg;
  const auto maybe = nb::arg().none();
  index.def("neighbors", neighbors)
      .def("pairs", pairs, maybe, arg, arg, arg, arg, arg)
      .def("count_pairs", count_pairs, maybe, arg, arg, arg);
}

}  // namespace ninecell::python
