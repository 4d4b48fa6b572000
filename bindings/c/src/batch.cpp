#include <algorithm>
#include <type_traits>

#include "regions.h"
#include "results.h"

using namespace ninecell;
using namespace ninecell::c;

namespace {

template <int D, class T>
Status with_regions(Space<D, T> space, ninecell_region regions, std::size_t count,
                    ninecell_results* results,
                    std::type_identity_t<Callback<Status(Regions<D, T>)>> function) {
  return with_shapes(regions, count, [&](const auto* shapes) {
    return with_converted(space, shapes, count, results->shapes, function);
  });
}

/// Writes a count for each region or, if `Answer` is `bool`, whether it holds any item.
template <class Answer>
ninecell_status answer_each(const ninecell_index* index, ninecell_region regions, size_t count,
                            const ninecell_options* options, ninecell_results* scratch,
                            Answer* answers) {
  if (scratch == nullptr || (answers == nullptr && count > 0)) return to_c(kNull);
  scratch->filled = false;
  return with_index(index, options, [&](const auto& core, auto space, Options& with) {
    return with_regions(space, regions, count, scratch, [&](auto all) {
      const auto hand_over = [&](Status status, const Buffer<Answer>& from) {
        if (status) std::copy_n(from.data(), count, answers);
        return status;
      };
      if constexpr (std::is_same_v<Answer, bool>) {
        return hand_over(core.any(all, scratch->found, with.for_query(core)), scratch->found);
      } else {
        return hand_over(core.count(all, scratch->counts, with.for_query(core)), scratch->counts);
      }
    });
  });
}

ninecell_status sweep_batch(bool first_only, const ninecell_index* index,
                            const ninecell_sweep* sweeps, size_t count,
                            const ninecell_options* options, ninecell_results* results) {
  const auto run = [&]<int D, class T>(const Index<D, T>& core, Space<D, T> space, Options& with) {
    return with_converted(space, sweeps, count, results->shapes, [&](auto all) {
      auto& hits = results->as<Rows<Hit<T>>>();
      return first_only ? core.first_hit(all, hits, with.for_query(core))
                        : core.all_hits(all, hits, with.for_query(core));
    });
  };
  return fill_results(index, options, results, run);
}

}  // namespace

ninecell_status ninecell_query_batch(const ninecell_index* index, ninecell_region regions,
                                     size_t count, const ninecell_options* options,
                                     ninecell_results* results) {
  return fill_results(index, options, results, [&](const auto& core, auto space, Options& with) {
    return with_regions(space, regions, count, results, [&](auto all) {
      return core.query(all, results->as<Rows<Id>>(), with.for_query(core));
    });
  });
}

ninecell_status ninecell_query_around(const ninecell_index* index, ninecell_points centers,
                                      double radius, const ninecell_options* options,
                                      ninecell_results* results) {
  const auto run = [&]<int D, class T>(const Index<D, T>& core, Space<D, T> space, Options& with) {
    if (const Status status = space.check(centers); !status) return status;
    const auto sphere = [at = space.from(centers), length = space.from(radius)](std::size_t row) {
      return Sphere<D, T>{at[row], length};
    };
    return with_array(results->shapes, centers.count, sphere, [&](auto all) {
      return core.query(Regions<D, T>(all), results->as<Rows<Id>>(), with.for_query(core));
    });
  };
  return fill_results(index, options, results, run);
}

ninecell_status ninecell_count_batch(const ninecell_index* index, ninecell_region regions,
                                     size_t count, const ninecell_options* options,
                                     ninecell_results* scratch, uint64_t* counts) {
  return answer_each(index, regions, count, options, scratch, counts);
}

ninecell_status ninecell_any_batch(const ninecell_index* index, ninecell_region regions,
                                   size_t count, const ninecell_options* options,
                                   ninecell_results* scratch, bool* found) {
  return answer_each(index, regions, count, options, scratch, found);
}

ninecell_status ninecell_nearest_batch(const ninecell_index* index, ninecell_points at, size_t k,
                                       const ninecell_options* options, ninecell_results* results) {
  const auto run = [&]<int D, class T>(const Index<D, T>& core, Space<D, T> space, Options& with) {
    if (const Status status = space.check(at); !status) return status;
    return core.nearest(space.from(at), k, results->as<Rows<Neighbor<T>>>(),
                        with.for_nearest(core));
  };
  return fill_results(index, options, results, run);
}

ninecell_status ninecell_nearest_to_box_batch(const ninecell_index* index,
                                              const ninecell_box* boxes, size_t count, size_t k,
                                              const ninecell_options* options,
                                              ninecell_results* results) {
  const auto run = [&]<int D, class T>(const Index<D, T>& core, Space<D, T> space, Options& with) {
    return with_converted(space, boxes, count, results->shapes, [&](auto all) {
      return core.nearest(all, k, results->as<Rows<Neighbor<T>>>(), with.for_nearest(core));
    });
  };
  return fill_results(index, options, results, run);
}

ninecell_status ninecell_first_hit_batch(const ninecell_index* index, const ninecell_sweep* sweeps,
                                         size_t count, const ninecell_options* options,
                                         ninecell_results* results) {
  return sweep_batch(true, index, sweeps, count, options, results);
}

ninecell_status ninecell_all_hits_batch(const ninecell_index* index, const ninecell_sweep* sweeps,
                                        size_t count, const ninecell_options* options,
                                        ninecell_results* results) {
  return sweep_batch(false, index, sweeps, count, options, results);
}
