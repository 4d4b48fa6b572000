// Searches that also report distances.

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

#include "analysis/items.h"
#include "analysis/ruler.h"
#include "analysis/scratch.h"
#include "analysis/slot_search.h"
#include "base/errors.h"
#include "base/stamp.h"
#include "ninecell/analysis.h"
#include "world/geographic/geographic_index.h"
#include "world/geographic/globe.h"

namespace ninecell {
namespace detail {
namespace {

constexpr std::size_t kDistancesPerTask = 16384;

template <int D, class T>
Status add_distances(const Index<D, T>& first, const Index<D, T>& second, Pairs& found,
                     Buffer<T>& distances, Executor* executor) {
  Pages* pages = fresh_pages(found);
  if (pages == nullptr || !distances.resize(found.size())) return kOutOfMemory;
  const Ruler<D, T> ruler(first, second, found.size(), *pages);
  const std::size_t tasks = task_count(executor, found.size(), kDistancesPerTask);
  for_each_share(executor, tasks, found.size(), [&](Share share) {
    for_each_piece(executor, share, kDistancesPerTask, [&](std::size_t begin, std::size_t end) {
      ruler.measure({found.data() + begin, end - begin}, distances.data() + begin);
    });
  });
  return {};
}

template <int D, class T>
Status add_distances(const Index<D, T>& index, const Sphere<D, T>* spheres, Rows<Id>& rows,
                     Buffer<T>& distances, Executor* executor) {
  constexpr std::size_t kRowsAtOnce = 1024;
  const auto total_of = [&](std::size_t begin, std::size_t end) {
    return std::accumulate(rows.begin() + begin, rows.begin() + end, std::size_t{0},
                           [](std::size_t sum, const Row<Id>& row) { return sum + row.size(); });
  };
  const std::size_t tasks = task_count(executor, rows.size(), kRowsAtOnce);
  std::array<std::size_t, kMaxTasks + 1> starts{};
  for_each_share(executor, tasks, rows.size(),
                 [&](Share share) { starts[share.task + 1] = total_of(share.begin, share.end); });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  if (starts.back() == 0) return {};
  if (!distances.resize(starts.back())) return kOutOfMemory;

  const Ruler<D, T> ruler(index, index, starts.back(),
                          ResultAccess::workspace(rows)->tasks[0].pages);
  for_each_share(executor, tasks, rows.size(), [&](Share share) {
    T* next = distances.data() + starts[share.task];
    for_each_piece(executor, share, kRowsAtOnce, [&](std::size_t begin, std::size_t end) {
      ruler.measure({rows.data() + begin, end - begin}, spheres, next);
      next += total_of(begin, end);
    });
  });
  return {};
}

/// If the indexes are geographic, has `measure(globe, other_globe, chord, options)` search the
/// plain ones inside them, and turns its chords into metres.
template <int D, class T, class Measure>
std::optional<Status> measure_on_globe([[maybe_unused]] const Index<D, T>& index,
                                       [[maybe_unused]] const Index<D, T>& other,
                                       [[maybe_unused]] T radius,
                                       [[maybe_unused]] Buffer<T>& distances,
                                       [[maybe_unused]] const PairOptions<D, T>& options,
                                       [[maybe_unused]] const Measure& measure) {
#ifndef NINECELL_WITHOUT_3D
  if constexpr (std::is_same_v<Index<D, T>, Index2d>) {
    if (globe_of(index) != nullptr && globe_of(other) != nullptr && options.observer == nullptr) {
      const double chord = chord_within(radius);
      const Status status = measure(*globe_of(index), *globe_of(other), chord, on_globe(options));
      turn_into_metres(distances, chord);
      return status;
    }
  }
#endif
  return std::nullopt;
}

/// Both outputs are empty before `fill`, and after it if it fails.
template <class Element, class T, class Fill>
Status fill_both(BatchResult<Element>& found, Buffer<T>& distances, const Fill& fill) {
  const auto clear = [&] {
    ResultAccess::elements(found).clear();
    distances.clear();
  };
  clear();
  const Status status = fill();
  if (!status) clear();
  return status;
}

}  // namespace
}  // namespace detail

template <int D, class T>
Status measure_pairs(const Index<D, T>& index, std::type_identity_t<T> radius, Pairs& found,
                     Buffer<T>& distances, const PairOptions<D, T>& options) {
  using namespace detail;
  const auto inside = [&](const auto& globe, const auto& /*itself*/, double chord,
                          const auto& same) {
    return measure_pairs(globe, chord, found, distances, same);
  };
  if (const auto status = measure_on_globe(index, index, radius, distances, options, inside))
    return *status;
  return fill_both(found, distances, [&] {
    if (radius >= 0 && can_search_by_slot(index, options)) {
      return measure_pairs_by_slot<D, T>(index, nullptr, radius, found, distances, options);
    }
    const Status status = index.pairs(radius, found, options);
    return status ? add_distances(index, index, found, distances, options.executor) : status;
  });
}

template <int D, class T>
Status measure_join(const Index<D, T>& index, const Index<D, T>& other,
                    std::type_identity_t<T> radius, Pairs& found, Buffer<T>& distances,
                    const PairOptions<D, T>& options) {
  using namespace detail;
  const auto inside = [&](const auto& globe, const auto& second, double chord, const auto& same) {
    return measure_join(globe, second, chord, found, distances, same);
  };
  if (const auto status = measure_on_globe(index, other, radius, distances, options, inside))
    return *status;
  return fill_both(found, distances, [&] {
    // A few items may be joined with a great many, whose slots are then not worth numbering.
    if (radius >= 0 && can_search_by_slot(index, options) && can_search_by_slot(other, options) &&
        other.size() / 256 <= index.size()) {
      return measure_pairs_by_slot(index, &other, radius, found, distances, options);
    }
    const Status status = index.join(other, radius, found, options);
    return status ? add_distances(index, other, found, distances, options.executor) : status;
  });
}

template <int D, class T>
Status measure_neighbors(const Index<D, T>& index, std::type_identity_t<T> radius, Rows<Id>& lists,
                         Buffer<T>& distances, const PairOptions<D, T>& options) {
  using namespace detail;
  const auto inside = [&](const auto& globe, const auto& /*itself*/, double chord,
                          const auto& same) {
    return measure_neighbors(globe, chord, lists, distances, same);
  };
  if (const auto status = measure_on_globe(index, index, radius, distances, options, inside))
    return *status;
  return fill_both(lists, distances, [&] {
    if (radius >= 0 && can_search_by_slot(index, options)) {
      return measure_neighbors_by_slot(index, radius, lists, distances, options);
    }
    const Status status = index.neighbors(radius, lists, options);
    return status ? add_distances<D, T>(index, nullptr, lists, distances, options.executor)
                  : status;
  });
}

template <int D, class T>
Status measure_query(const Index<D, T>& index,
                     std::type_identity_t<std::span<const Sphere<D, T>>> spheres, Rows<Id>& hits,
                     Buffer<T>& distances, const QueryOptions<D, T>& options) {
  using namespace detail;
  return fill_both(hits, distances, [&] {
    const Status status = index.query(spheres, hits, options);
    return status ? add_distances(index, spheres.data(), hits, distances, options.executor)
                  : status;
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(D, T)                                                                  \
  template Status measure_pairs(const Index<D, T>&, T, Pairs&, Buffer<T>&,                    \
                                const PairOptions<D, T>&);                                    \
  template Status measure_join(const Index<D, T>&, const Index<D, T>&, T, Pairs&, Buffer<T>&, \
                               const PairOptions<D, T>&);                                     \
  template Status measure_neighbors(const Index<D, T>&, T, Rows<Id>&, Buffer<T>&,             \
                                    const PairOptions<D, T>&);                                \
  template Status measure_query(const Index<D, T>&, std::span<const Sphere<D, T>>, Rows<Id>&, \
                                Buffer<T>&, const QueryOptions<D, T>&);
// NOLINTEND(bugprone-macro-parentheses)
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
