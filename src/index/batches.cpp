// The queries of `Index` that are made of simpler ones, and so serve every kind of index.

#include <algorithm>
#include <bit>

#include "base/hints.h"
#include "base/stamp.h"
#include "index/engine.h"
#include "index/merge_nearest.h"
#include "query/batch.h"
#include "query/row_writer.h"

namespace ninecell {
namespace {

using namespace detail;

constexpr Status kTooManyQueries = out_of_range("a batch has more than 2^32 - 2 queries");

/// Below this, the queries or the items fit in the cache in any order.
constexpr std::size_t kWorthSorting = 4096;

constexpr auto kSooner = [](const auto& a, const auto& b) {
  return a.t < b.t || (a.t == b.t && a.id < b.id);
};

template <int D, class T>
Point<D, T> place_of(const Region<D, T>& region) {
  return visit_shape(region, [](const auto& shape) { return detail::place_of(shape); });
}

template <class Options>
std::size_t tasks_for(std::size_t count, const Options& options) {
  return options.observer != nullptr ? 1 : task_count(options.executor, count, kQueriesPerTask);
}

/// A batch that fills `Rows`. `place(row)` is where a query is in space, and `address(row)` where
/// it is in memory.
template <int D, class T, class Place, class Address>
struct Batch {
  const Index<D, T>& index;
  const Engine<D, T>* engine;
  std::size_t count;
  Place place;
  Address address;

  /// Runs the single query `ask(row, buffer)` for each row, in spatial order.
  template <class Value, class Options, class Ask>
  Status fill_rows(Rows<Value>& rows, const Options& options, const Ask& ask) const {
    RowWriter<Value> writer(rows);
    if (count >= UINT32_MAX) return kTooManyQueries;
    const std::size_t tasks = tasks_for(count, options);
    const bool reorder = std::min(count, index.size()) >= kWorthSorting;
    if (!writer.open(count, tasks) ||
        (reorder &&
         !sort_in_space(writer.workspace(), count, place,
                        engine == nullptr ? nullptr : engine->window(), options.executor))) {
      return writer.fail(kOutOfMemory);
    }
    const std::uint32_t* order = writer.workspace().order.data();
    const Status status =
        ask_each(options.executor, tasks, count, [&](std::size_t task, std::size_t step) {
          if (reorder && step + 8 < count) {
            NINECELL_PREFETCH(address(order[step + 8]));
            NINECELL_PREFETCH(&writer.rows()[order[step + 8]]);
          }
          return writer.write_answer(task, reorder ? order[step] : step, ask);
        });
    return status ? status : writer.fail(status);
  }
};

template <int D, class T, class Place, class Address>
Batch(const Index<D, T>&, const Engine<D, T>*, std::size_t, Place, Address)
    -> Batch<D, T, Place, Address>;

template <int D, class T>
auto batch_of(const Index<D, T>& index, const Engine<D, T>* engine,
              std::span<const Sweep<D, T>> sweeps) {
  return Batch{index, engine, sweeps.size(), [=](std::size_t row) { return sweeps[row].start.min; },
               [=](std::size_t row) { return &sweeps[row]; }};
}

/// Stores `ask(row)` for each row.
template <class Value, class Options, class Ask>
Status fill_values(std::size_t count, Buffer<Value>& values, const Options& options,
                   const Ask& ask) {
  values.clear();
  if (count >= UINT32_MAX) return kTooManyQueries;
  if (!values.resize(count)) return kOutOfMemory;
  const Status status = ask_each(options.executor, tasks_for(count, options), count,
                                 [&](std::size_t, std::size_t row) {
                                   const Result<Value> answer = ask(row);
                                   if (!answer.ok()) return answer.status().at_row(row);
                                   values[row] = answer.value();
                                   return Status();
                                 });
  if (!status) values.clear();
  return status;
}

}  // namespace

template <int D, class T>
auto Index<D, T>::position(Id id) const -> Result<Point> {
  if (const std::optional<Item> item = find(id)) return center(item->box);
  return kUnknownId;
}

template <int D, class T>
Status Index<D, T>::update(const Change<D, T>& change) {
  const Status status = apply({&change, 1});
  return {status.code(), status.reason()};
}

template <int D, class T>
T Index<D, T>::distance_between(const Item& a, const Item& b) const {
  return less_radii(distance(a.box, b.box), a.radius + b.radius);
}

/// No item is further from a box than from its centre. The search widens in steps to that bound,
/// since a long box may have its ends in a crowd.
template <int D, class T>
Status Index<D, T>::nearest_to_box(const Box& box, std::size_t k, Buffer<Neighbor<T>>& neighbors,
                                   const NearestOptions& options) const {
  neighbors.clear();
  if (Status status = check_box(box); !status) return status;
  Status status = nearest(center(box), k, neighbors, options);
  if (!status || is_point(box) || k == 0) return status;
  const T bound = kth_distance(neighbors, k, options.max_distance);
  NearestOptions bounded = options;
  for (int halvings = neighbors.size() == k && bound > 0 ? 6 : 0; halvings >= 0; halvings -= 2) {
    neighbors.clear();
    bounded.max_distance = std::ldexp(bound, -halvings);
    status = merge_nearest(*this, box, k, neighbors, bounded);
    if (!status || neighbors.size() == k) break;
  }
  return status;
}

template <int D, class T>
Result<bool> Index<D, T>::any(Region region, const QueryOptions& options) const {
  bool found = false;
  const auto stop_at_first = [&](Id) { return !(found = true); };
  if (Status status = query(region, stop_at_first, options); !status) return status;
  return found;
}

template <int D, class T>
Result<std::optional<Hit<T>>> Index<D, T>::first_hit(const Sweep& sweep,
                                                     const QueryOptions& options) const {
  std::optional<Hit<T>> first;
  const auto shorten = [&](const Hit<T>& hit) {
    if (!first || kSooner(hit, *first)) first = hit;
    return hit.t;
  };
  if (Status status = cast(sweep, shorten, options); !status) return status;
  return first;
}

template <int D, class T>
Status Index<D, T>::all_hits(const Sweep& sweep, Buffer<Hit<T>>& hits,
                             const QueryOptions& options) const {
  hits.clear();
  bool stored = true;
  const auto store = [&](const Hit<T>& hit) {
    return (stored = hits.push_back(hit)) ? kInfinity<T> : -1;
  };
  Status status = cast(sweep, store, options);
  if (!stored) status = kOutOfMemory;
  if (!status) hits.clear();
  std::sort(hits.begin(), hits.end(), kSooner);
  return status;
}

template <int D, class T>
Status Index<D, T>::query(Regions regions, Rows<Id>& hits, const QueryOptions& options) const {
  const auto address = [&](std::size_t row) {
    return visit_shape(regions[row], [](const auto& shape) -> const void* { return &shape; });
  };
  const Batch batch{*this, engine(), regions.size(),
                    [&](std::size_t row) { return place_of(regions[row]); }, address};
  return batch.fill_rows(hits, options, [&](std::size_t row, Buffer<Id>& found) {
    return query(regions[row], found, options);
  });
}

template <int D, class T>
Status Index<D, T>::count(Regions regions, Buffer<std::uint64_t>& counts,
                          const QueryOptions& options) const {
  return fill_values(regions.size(), counts, options,
                     [&](std::size_t row) { return count(regions[row], options); });
}

template <int D, class T>
Status Index<D, T>::any(Regions regions, Buffer<bool>& found, const QueryOptions& options) const {
  return fill_values(regions.size(), found, options,
                     [&](std::size_t row) { return any(regions[row], options); });
}

template <int D, class T>
Status Index<D, T>::nearest(Strided<Point> at, std::size_t k, Rows<Neighbor<T>>& neighbors,
                            const NearestOptions& options) const {
  const Batch batch{*this, engine(), at.size(), [at](std::size_t row) { return at[row]; },
                    [at](std::size_t row) { return at.address(row); }};
  return batch.fill_rows(neighbors, options, [&](std::size_t row, Buffer<Neighbor<T>>& found) {
    return nearest(at[row], k, found, options);
  });
}

template <int D, class T>
Status Index<D, T>::nearest_to_boxes(Strided<Box> boxes, std::size_t k,
                                     Rows<Neighbor<T>>& neighbors,
                                     const NearestOptions& options) const {
  const Batch batch{*this, engine(), boxes.size(),
                    [boxes](std::size_t row) { return boxes[row].min; },
                    [boxes](std::size_t row) { return boxes.address(row); }};
  return batch.fill_rows(neighbors, options, [&](std::size_t row, Buffer<Neighbor<T>>& found) {
    return nearest_to_box(boxes[row], k, found, options);
  });
}

template <int D, class T>
Status Index<D, T>::first_hit(std::span<const Sweep> sweeps, Rows<Hit<T>>& hits,
                              const QueryOptions& options) const {
  return batch_of(*this, engine(), sweeps)
      .fill_rows(hits, options, [&](std::size_t row, Buffer<Hit<T>>& found) {
        found.clear();
        const Result<std::optional<Hit<T>>> first = first_hit(sweeps[row], options);
        if (!first.ok()) return first.status();
        const std::optional<Hit<T>>& hit = first.value();
        return !hit || found.push_back(*hit) ? Status() : kOutOfMemory;
      });
}

template <int D, class T>
Status Index<D, T>::all_hits(std::span<const Sweep> sweeps, Rows<Hit<T>>& hits,
                             const QueryOptions& options) const {
  return batch_of(*this, engine(), sweeps)
      .fill_rows(hits, options, [&](std::size_t row, Buffer<Hit<T>>& found) {
        return all_hits(sweeps[row], found, options);
      });
}

NINECELL_STAMP_CLASS(Index)

}  // namespace ninecell
