#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>

#include "base/errors.h"
#include "geometry/distance.h"
#include "index/index_access.h"
#include "query/filters.h"

namespace ninecell::detail {

/// A bound on the distances in the answer to `nearest`, given `found` from some of the items.
template <class T>
T kth_distance(const Buffer<Neighbor<T>>& found, std::size_t k, T max_distance) {
  return k > 0 && found.size() == k ? found[k - 1].distance : max_distance;
}

/// Adds the items of `index` within `options.max_distance` to `found`, and keeps the `k` nearest
/// in order. For merging answers with no memory but the caller's, once that bound is known.
template <int D, class T>
Status merge_nearest(const Index<D, T>& index, const Box<D, T>& from, std::size_t k,
                     Buffer<Neighbor<T>>& found, const NearestOptions<D, T>& options) {
  assert(found.size() <= k);
  std::ranges::make_heap(found, kNearer);
  bool has_room = true;
  const auto offer = [&](Id id) {
    const Neighbor<T> neighbor{id, index.distance_between({0, from}, *index.find(id))};
    if (found.size() == k) {
      if (k == 0 || !kNearer(neighbor, found[0])) return true;
      std::ranges::pop_heap(found, kNearer);
      found.set_size(k - 1);
    }
    has_room = found.push_back(neighbor);
    std::ranges::push_heap(found, kNearer);
    return has_room;
  };
  auto wanted = same_filters<QueryOptions<D, T>>(options);
  wanted.observer = options.observer;
  const Status status = visit_near(index, {0, from}, options.max_distance, wanted, offer);
  std::ranges::sort_heap(found, kNearer);
  if (status && has_room) return {};
  found.clear();
  return status ? kOutOfMemory : status;
}

}  // namespace ninecell::detail
