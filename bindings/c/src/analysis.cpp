#include "ninecell/analysis.h"

#include <algorithm>
#include <bit>
#include <new>
#include <tuple>

#include "results.h"
#include "support/flat_polygons.h"

struct ninecell_analysis {
  explicit ninecell_analysis(const ninecell_allocator* given) : allocator(given) {}

  template <class T>
  ninecell::Buffer<T>& distances() {
    return std::get<ninecell::Buffer<T>>(both_distances);
  }

  void clear() {
    distances<float>().clear();
    distances<double>().clear();
    has_clusters = false;
  }

  ninecell::c::AllocatorAdapter allocator;
  std::tuple<ninecell::Buffer<float>, ninecell::Buffer<double>> both_distances{allocator.get(),
                                                                               allocator.get()};
  ninecell::Clusters clusters{allocator.get()};
  bool has_clusters = false;
  ninecell::Histogram histogram{allocator.get()};
  ninecell::Buffer<std::byte> edges{allocator.get()};
};

using namespace ninecell;
using namespace ninecell::c;

namespace {

static_assert(sizeof(Membership) == sizeof(ninecell_membership) && kNoise == NINECELL_NOISE);

template <class Value>
const Value* hand_out(std::span<const Value> values, std::size_t* count) {
  if (count == nullptr) return nullptr;
  *count = values.size();
  return values.empty() ? nullptr : values.data();
}

template <class T>
const T* distances_in(const ninecell_analysis* analysis, std::size_t* count) {
  if (analysis == nullptr) return hand_out<T>({}, count);
  return hand_out<T>(std::get<Buffer<T>>(analysis->both_distances), count);
}

/// Calls `measure(index, space, options, distances)`.
template <class Measure>
ninecell_status fill_with_distances(const ninecell_index* index, const ninecell_options* options,
                                    ninecell_results* results, ninecell_analysis* analysis,
                                    const Measure& measure) {
  if (analysis != nullptr) analysis->clear();
  const auto run = [&]<int D, class T>(const Index<D, T>& core, Space<D, T> space, Options& with) {
    return analysis != nullptr ? measure(core, space, with, analysis->distances<T>()) : kNull;
  };
  return fill_results(index, options, results, run);
}

template <class T>
Status find_in_outlines(const Index<2, T>& core, const ninecell_outlines& given, Options& with,
                        ninecell_results& results) {
  if (const Status status = Space<2, T>::check(given.vertices); !status) return status;
  if ((given.outline_ends == nullptr && given.outline_count > 0) ||
      (given.polygon_ends == nullptr && given.polygon_count > 0))
    return kNull;
  const auto vertex = [all = Space<2, T>::from(given.vertices)](std::size_t i) { return all[i]; };
  return with_array(results.shapes, given.vertices.count, vertex, [&](auto vertices) {
    bindings::FlatPolygons<T> flat(results.allocator.get());
    const Status status = flat.read(vertices, {given.outline_ends, given.outline_count},
                                    {given.polygon_ends, given.polygon_count});
    if (!status) return status;
    return points_in_polygons(core, flat.polygons(), results.as<Rows<Id>>(), with.for_query(core));
  });
}

template <class T>
Status find_in_outlines(const Index<3, T>& /*core*/, const ninecell_outlines& /*given*/,
                        Options& /*with*/, ninecell_results& /*results*/) {
  return {Code::kUnsupported, "polygons need an index in 2D"};
}

}  // namespace

ninecell_status ninecell_analysis_create(const ninecell_allocator* allocator,
                                         ninecell_analysis** analysis) {
  if (analysis == nullptr) return to_c(kNull);
  *analysis = nullptr;
  if (const Status status = AllocatorAdapter::check(allocator); !status) return to_c(status);
  *analysis = new (std::nothrow) ninecell_analysis(allocator);
  return to_c(*analysis != nullptr ? Status() : kNoMemory);
}

void ninecell_analysis_destroy(ninecell_analysis* analysis) { delete analysis; }

const double* ninecell_analysis_distances(const ninecell_analysis* analysis, size_t* count) {
  return distances_in<double>(analysis, count);
}

const float* ninecell_analysis_distances_f(const ninecell_analysis* analysis, size_t* count) {
  return distances_in<float>(analysis, count);
}

const ninecell_membership* ninecell_analysis_clusters(const ninecell_analysis* analysis,
                                                      size_t* count) {
  std::span<const Membership> members;
  if (analysis != nullptr && analysis->has_clusters) members = analysis->clusters;
  return reinterpret_cast<const ninecell_membership*>(hand_out(members, count));
}

ninecell_status ninecell_measure_pairs(const ninecell_index* index, double radius,
                                       const ninecell_options* options, ninecell_results* results,
                                       ninecell_analysis* analysis) {
  const auto run = [&](const auto& core, auto space, Options& with, auto& distances) {
    return measure_pairs(core, space.from(radius), results->as<Pairs>(), distances,
                         with.for_pairs(core));
  };
  return fill_with_distances(index, options, results, analysis, run);
}

ninecell_status ninecell_measure_join(const ninecell_index* index, const ninecell_index* other,
                                      double radius, const ninecell_options* options,
                                      ninecell_results* results, ninecell_analysis* analysis) {
  const auto run = [&](const auto& core, auto space, Options& with, auto& distances) {
    return with_index_in(space, other, [&](const auto& second) {
      return measure_join(core, second, space.from(radius), results->as<Pairs>(), distances,
                          with.for_pairs(core));
    });
  };
  return fill_with_distances(index, options, results, analysis, run);
}

ninecell_status ninecell_measure_neighbors(const ninecell_index* index, double radius,
                                           const ninecell_options* options,
                                           ninecell_results* results, ninecell_analysis* analysis) {
  const auto run = [&](const auto& core, auto space, Options& with, auto& distances) {
    return measure_neighbors(core, space.from(radius), results->as<Rows<Id>>(), distances,
                             with.for_pairs(core));
  };
  return fill_with_distances(index, options, results, analysis, run);
}

ninecell_status ninecell_measure_around(const ninecell_index* index, ninecell_points centers,
                                        double radius, const ninecell_options* options,
                                        ninecell_results* results, ninecell_analysis* analysis) {
  const auto run = [&]<int D, class T>(const Index<D, T>& core, Space<D, T> space, Options& with,
                                       Buffer<T>& distances) {
    if (const Status status = space.check(centers); !status) return status;
    const auto sphere = [&, at = space.from(centers)](std::size_t row) {
      return Sphere<D, T>{at[row], space.from(radius)};
    };
    return with_array(results->shapes, centers.count, sphere, [&](auto all) {
      return measure_query(core, all, results->as<Rows<Id>>(), distances, with.for_query(core));
    });
  };
  return fill_with_distances(index, options, results, analysis, run);
}

ninecell_status ninecell_visit_neighbors(const ninecell_index* index, double radius,
                                         const ninecell_options* options, ninecell_results* scratch,
                                         ninecell_row_visitor visitor, void* context) {
  const auto run = [&]<int D, class T>(const Index<D, T>& core, Space<D, T> space, Options& with) {
    if (visitor == nullptr) return kNull;
    const auto visit = [&](const Row<Neighbor<T>>& row) {
      const auto shown = std::bit_cast<ninecell_row>(row);
      return visitor(context, &shown);
    };
    return visit_neighbors(core, space.from(radius), visit, scratch->as<Rows<Neighbor<T>>>(),
                           with.for_pairs(core));
  };
  return fill_results(index, options, scratch, run);
}

ninecell_status ninecell_nearest_neighbors(const ninecell_index* index, size_t k,
                                           const ninecell_options* options,
                                           ninecell_results* results) {
  const auto run = [&]<int D, class T>(const Index<D, T>& core, Space<D, T>, Options& with) {
    return nearest_neighbors(core, k, results->as<Rows<Neighbor<T>>>(), with.for_nearest(core));
  };
  return fill_results(index, options, results, run);
}

ninecell_status ninecell_clusters(const ninecell_index* index, double radius, size_t min_points,
                                  const ninecell_options* options, ninecell_analysis* analysis) {
  if (analysis == nullptr) return to_c(kNull);
  analysis->clear();
  return with_index(index, options, [&](const auto& core, auto space, Options& with) {
    analysis->has_clusters = true;
    return find_clusters(core, space.from(radius), min_points, analysis->clusters,
                         with.for_pairs(core));
  });
}

ninecell_status ninecell_histogram(const ninecell_index* index, const ninecell_index* other,
                                   const double* edges, size_t bins,
                                   const ninecell_options* options, ninecell_analysis* scratch,
                                   uint64_t* counts) {
  if (scratch == nullptr || edges == nullptr || counts == nullptr) return to_c(kNull);
  scratch->clear();
  return with_index(index, options, [&](const auto& core, auto space, Options& with) {
    const auto edge = [&](std::size_t i) { return space.from(edges[i]); };
    const Status status = with_array(scratch->edges, bins + 1, edge, [&](auto all) {
      if (other == nullptr)
        return pair_histogram(core, all, scratch->histogram, with.for_pairs(core));
      return with_index_in(space, other, [&](const auto& second) {
        return join_histogram(core, second, all, scratch->histogram, with.for_pairs(core));
      });
    });
    if (status) std::ranges::copy(scratch->histogram, counts);
    return status;
  });
}

ninecell_status ninecell_points_in_polygons(const ninecell_index* index,
                                            const ninecell_outlines* polygons,
                                            const ninecell_options* options,
                                            ninecell_results* results) {
  return fill_results(index, options, results, [&](const auto& core, auto, Options& with) {
    return polygons != nullptr ? find_in_outlines(core, *polygons, with, *results) : kNull;
  });
}
