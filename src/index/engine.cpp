#include "index/engine.h"

#include <algorithm>
#include <array>

#include "base/stamp.h"
#include "base/traps.h"
#include "index/sieve.h"
#include "neighbors/searches.h"
#include "query/workspace_state.h"

namespace ninecell::detail {
namespace {

constexpr std::size_t kBatchRoom = kBatchSlots + kMaxLanes;

template <class Options>
NINECELL_NOINLINE std::size_t sieve_ids(Id* ids, std::size_t count, const Options& options) {
  return sieve(ids, count, [&](Id id) { return is_wanted_id(options, id); });
}

}  // namespace

template <int D, class T>
void Engine<D, T>::copy(const Index<D, T>& from, Copier& copier) {
  const auto& other = static_cast<const Engine&>(from);
  editor_.copy(other.editor_, copier);
  copier.copy(settings_.config.radius, other.settings_.config.radius);
}

template <int D, class T>
std::optional<Item<D, T>> Engine<D, T>::find(Id id) const {
  if (!store_.contains(id)) return std::nullopt;
  return rounds().true_shape(store_.item(store_.locate(id).slot));
}

template <int D, class T>
void Engine<D, T>::for_each(Visitor<Item<D, T>> visitor) const {
  contents().for_each_item(
      [&](Slot /*slot*/, const Item<D, T>& item) { return visitor(rounds().true_shape(item)); });
}

/// Whether no item is near a box, so that a search need not be set up. An observer is shown it all.
template <int D, class T>
NINECELL_INLINE bool Engine<D, T>::is_beyond(const Box<D, T>& box, T radius,
                                             const QueryOptions<D, T>& options) const {
  const Box<D, T> near = inflate(box, margin_for(margin_for(radius)));
  for (const Traversal<D, T>* part : partition_->contents().parts) {
    if (overlaps(part->extent(), near)) return false;
  }
  return options.observer == nullptr;
}

template <int D, class T>
Status Engine<D, T>::search(Region<D, T> region, const QueryOptions<D, T>& options,
                            Output output) const {
  const NoTraps no_traps;
  return visit_shape(region, [&]<class Shape>(const Shape& shape) {
    if (const Status status = check_query(shape); !status) return status;
    if constexpr (std::is_same_v<Shape, Sphere<D, T>>) {
      if (is_beyond(box_at(shape.center), shape.radius, options)) return Status();
      search_near({0, box_at(shape.center)}, shape.radius, options, output);
    } else {
      const auto test = test_for(shape, store_.has_boxes());
      if (is_beyond(test.bounds(), 0, options)) return Status();
      const auto exact = [&](Id* ids, std::size_t count) {
        return sieve(ids, count, [&](Id id) {
          const Sphere<D, T>* sphere = rounds().find(id);
          return sphere == nullptr || test.touches(*sphere);
        });
      };
      search(test, nullptr, rounds().empty() ? Sieve() : exact, options, output);
    }
    return Status();
  });
}

/// With anything round, it looks a little wider than rounding could matter, and measures all hits.
template <int D, class T>
void Engine<D, T>::search_near(const Item<D, T>& from, T radius, const QueryOptions<D, T>& options,
                               Output output) const {
  const auto measure = [&](Id* ids, std::size_t count) {
    return sieve(ids, count, [&](Id id) { return distance_between(from, shape_of(id)) <= radius; });
  };
  const Sieve exact = from.radius > 0 || !rounds().empty() ? measure : Sieve();
  const Sphere<D, T> ball{from.box.min, exact ? margin_for(radius + from.radius) : radius};
  if (is_point(from.box)) return search(SphereTest<D, T>(ball), &ball, exact, options, output);
  search(NearTest<D, T>(from.box, ball.radius), nullptr, exact, options, output);
}

template <int D, class T>
template <class Test>
void Engine<D, T>::search(const Test& test, const Sphere<D, T>* sphere, Sieve exact,
                          const QueryOptions<D, T>& options, Output output) const {
  const Arenas<D, T>& arenas = store_.arenas();
  const RegionKernels<D, T, Test>& kernels = kernels_.of(test);
  const MaskFilter masks = MaskFilter::of(options);
  const auto keep_wanted = [&](Id* hits, std::size_t count) {
    if (exact) count = exact(hits, count);
    return names_ids(options) ? sieve_ids(hits, count, options) : count;
  };
  const auto filter = [&](Runs runs) {
    arenas.prefetch(runs);
    return output.consume([&](Id* hits) {
      return keep_wanted(hits, kernels.filter(arenas, runs, test, masks, hits));
    });
  };
  const auto report_and_filter = [&](Runs runs) {
    report_tested(options.observer, arenas, runs);
    return filter(runs);
  };
  const auto test_nodes = [&](const SiblingBounds<D, T>& bounds) {
    return kernels.filter_nodes(bounds, test, masks);
  };
  const auto may_touch = [&](const Box<D, T>& items) { return test.may_touch(items); };
  const auto bound_centers = [&](const Box<D, T>& extent, const Point<D, T>& half_extent) {
    if constexpr (requires { test.centers(extent, half_extent); }) {
      return test.centers(extent, half_extent);
    } else {
      return inflate(test.bounds(), half_extent);
    }
  };
  const auto take_whole = [&](const Box<D, T>& items, std::size_t count) {
    bool is_inside = false;
    if constexpr (requires { test.encloses(items); }) is_inside = test.encloses(items);
    *output.enclosed += is_inside ? count : 0;
    return is_inside;
  };
  Probe<D, T> probe{test.bounds(), options.observer, test_nodes, may_touch, bound_centers};
  probe.is_cheap = requires { test.encloses(test.bounds()); };
  if (output.enclosed != nullptr && masks.admits_all() && !exact && !names_ids(options) &&
      probe.is_cheap)
    probe.take_whole = take_whole;

  for (const Traversal<D, T>* part : partition_->contents().parts) {
    const CellWindow<D, T>* window = part->window();
    if (window != nullptr && sphere != nullptr && options.observer == nullptr) {
      std::size_t count = 0;
      const bool going = output.consume([&](Id* hits) {
        count = kernels_.filter_window(*window, arenas, *sphere, masks, hits);
        return count == kDeclined ? 0 : keep_wanted(hits, count);
      });
      if (!going) return;
      if (count != kDeclined) continue;
    }
    const Box<D, T> centers =
        window == nullptr ? probe.bounds : inflate(probe.bounds, window->half_extent);
    if (RunList list;
        window != nullptr && window->list_runs(centers, list) && list.slots <= kBatchSlots) {
      if (options.observer != nullptr) report_rows(*options.observer, *window, &arenas, centers);
      if (!filter(list)) return;
    } else {
      RunBatch batch(report_and_filter);
      part->collect(probe, batch);
      if (!batch.flush()) return;
    }
  }
}

/// All of `search` in one kernel, for a sphere and an index that is one window. It declines any
/// other query.
template <int D, class T>
NINECELL_INLINE std::size_t Engine<D, T>::search_window(Region<D, T> region,
                                                        const QueryOptions<D, T>& options,
                                                        Id* hits) const {
  const Sphere<D, T>* sphere = as_sphere(region);
  const CellWindow<D, T>* window = partition_->sole_window();
  if (sphere == nullptr || window == nullptr || options.observer != nullptr || !rounds().empty())
    return kDeclined;
  const std::size_t count =
      kernels_.filter_window(*window, store_.arenas(), *sphere, MaskFilter::of(options), hits);
  return names_ids(options) && count != kDeclined ? sieve_ids(hits, count, options) : count;
}

/// Ends a query that stored ids.
template <int D, class T>
NINECELL_NOINLINE Status Engine<D, T>::finish(Status status, bool stored, bool sorted,
                                              Buffer<Id>& ids) const {
  if (!stored) status = kOutOfMemory;
  if (!status) ids.clear();
  if (sorted) kernels_.sort(ids.data(), ids.size());
  return status;
}

template <int D, class T>
Status Engine<D, T>::query(Region<D, T> region, Buffer<Id>& hits,
                           const QueryOptions<D, T>& options) const {
  const std::size_t count =
      hits.capacity() < kBatchRoom ? kDeclined : search_window(region, options, hits.data());
  if (count == kDeclined) [[unlikely]]
    return store_hits(region, hits, options);
  hits.set_size(count);
  return options.sorted ? finish({}, true, true, hits) : Status();
}

template <int D, class T>
NINECELL_NOINLINE Status Engine<D, T>::store_hits(Region<D, T> region, Buffer<Id>& hits,
                                                  const QueryOptions<D, T>& options) const {
  hits.clear();
  bool stored = true;
  const auto store = [&](Filter filter) {
    stored = hits.reserve(hits.size() + kBatchRoom);
    if (stored) hits.set_size(hits.size() + filter(hits.end()));
    return stored;
  };
  const Status status = search(region, options, {store});
  return finish(status, stored, options.sorted, hits);
}

template <int D, class T>
Status Engine<D, T>::query(Region<D, T> region, Visitor<Id> visitor,
                           const QueryOptions<D, T>& options) const {
  std::array<Id, kBatchRoom> hits;
  const auto visit = [&](std::size_t count) {
    return std::all_of(hits.data(), hits.data() + count, visitor);
  };
  const std::size_t count = search_window(region, options, hits.data());
  if (count == kDeclined)
    return search(region, options, {[&](Filter filter) { return visit(filter(hits.data())); }});
  visit(count);
  return {};
}

template <int D, class T>
Status Engine<D, T>::for_each_near(const Item<D, T>& from, T radius,
                                   const QueryOptions<D, T>& options, Visitor<Id> visitor) const {
  assert(radius >= 0 && overlaps(from.box, from.box));
  const NoTraps no_traps;
  if (is_beyond(from.box, radius + from.radius, options)) return {};
  std::array<Id, kBatchRoom> hits;
  const auto visit = [&](Filter filter) {
    return std::all_of(hits.data(), hits.data() + filter(hits.data()), visitor);
  };
  search_near(from, radius, options, {visit});
  return {};
}

template <int D, class T>
bool Engine<D, T>::touches(Region<D, T> region, Id id) const {
  const NoTraps no_traps;
  const Slot slot = store_.locate(id).slot;
  const Sphere<D, T>* sphere = rounds().find(id);
  return visit_shape(region, [&]<class Shape>(const Shape& shape) {
    if constexpr (std::is_same_v<Shape, Sphere<D, T>>) {
      return distance_between({0, box_at(shape.center)}, shape_of(id)) <= shape.radius;
    } else {
      const auto test = test_for(shape, store_.has_boxes());
      const Run run{slot, slot + 1};
      std::array<Id, 1 + kMaxLanes> hits;
      return kernels_.of(test).filter(store_.arenas(), {&run, 1}, test, {}, hits.data()) == 1 &&
             (sphere == nullptr || test.touches(*sphere));
    }
  });
}

template <int D, class T>
Result<std::uint64_t> Engine<D, T>::count(Region<D, T> region,
                                          const QueryOptions<D, T>& options) const {
  std::array<Id, kBatchRoom> hits;
  std::uint64_t total = search_window(region, options, hits.data());
  if (total != kDeclined) return total;
  total = 0;
  const auto add = [&](Filter filter) {
    total += filter(hits.data());
    return true;
  };
  if (const Status status = search(region, options, {add, &total}); !status) return status;
  return total;
}

template <int D, class T>
std::uint64_t Engine<D, T>::count(const WrappedTest<D, T>& test,
                                  const QueryOptions<D, T>& options) const {
  assert(rounds().empty());
  const NoTraps no_traps;
  std::array<Id, kBatchRoom> hits;
  std::uint64_t total = 0;
  const auto add = [&](Filter filter) {
    total += filter(hits.data());
    return true;
  };
  search(test, nullptr, {}, options, {add, &total});
  return total;
}

template <int D, class T>
Status Engine<D, T>::candidates(const Point<D, T>& at, std::uint32_t rings, Buffer<Id>& found,
                                const QueryOptions<D, T>& options) const {
  found.clear();
  if (Status status = check_point(at); !status) return status;
  const NoTraps no_traps;
  const MaskFilter masks = MaskFilter::of(options);
  bool stored = true;
  const auto keep_all = [&](Runs runs) {
    const BoxTest<D, T> anywhere{everywhere<D, T>()};
    stored = found.reserve(found.size() + kBatchRoom);
    if (stored)
      found.set_size(found.size() + kernels_.of(anywhere).filter(store_.arenas(), runs, anywhere,
                                                                 masks, found.end()));
    return stored;
  };
  RunBatch batch(keep_all);
  const BoxTest<D, T> block{partition_->ring_bounds(at, rings)};
  const auto test_nodes = [&](const SiblingBounds<D, T>& bounds) {
    return kernels_.of(block).filter_nodes(bounds, block, masks);
  };
  partition_->collect_rings(at, rings, {block.box, options.observer, test_nodes}, batch);
  batch.flush();
  found.set_size(sieve_ids(found.data(), found.size(), options));
  return finish({}, stored, options.sorted, found);
}

template <int D, class T>
Status Engine<D, T>::nearest(const Point<D, T>& at, std::size_t k, Buffer<Neighbor<T>>& neighbors,
                             const NearestOptions<D, T>& options) const {
  neighbors.clear();
  if (Status status = check_query(Sphere<D, T>{at, options.max_distance}); !status) return status;
  if (k == 0 || store_.size() == 0) return {};
  const NoTraps no_traps;
  NearestSearch<D, T> best(kernels_, store_.arenas(), rounds(), at, k, options, neighbors);
  for (const Traversal<D, T>* part : partition_->contents().parts) part->seek(best);
  if (best.finish()) return {};
  neighbors.clear();
  return kOutOfMemory;
}

template <int D, class T>
Status Engine<D, T>::cast(const Sweep<D, T>& sweep, Callback<T(const Hit<T>&)> visitor,
                          const QueryOptions<D, T>& options) const {
  if (Status status = check_query(sweep); !status) return status;
  const NoTraps no_traps;
  Caster<D, T> caster(kernels_, store_.arenas(), rounds(), sweep, visitor, options);
  for (const Traversal<D, T>* part : partition_->contents().parts) part->cast(caster);
  return {};
}

template <int D, class T>
Result<Point<D, T>> Engine<D, T>::normal(const Sweep<D, T>& sweep, Id id) const {
  if (Status status = check_query(sweep); !status) return status;
  if (!store_.contains(id)) return kUnknownId;
  const NoTraps no_traps;
  const T t = counted_hit(SweepTest<D, T>(sweep), shape_of(id), false);
  if (t == kInfinity<T>) return kMissesItem;
  return normal_at(sweep, shape_of(id), t);
}

template <int D, class T>
Status Engine<D, T>::find_neighbors(T radius, Rows<Id>& lists,
                                    const PairOptions<D, T>& options) const {
  ResultAccess::elements(lists).clear();
  if (Status status = check_radius(radius); !status) return status;
  NeighborJob<D, T> job{kernels_, contents(), contents(), false, radius, options};
  if (rounds().empty()) return detail::find_neighbors(job, lists);
  job.radius = margin_for(radius);
  const Status status = detail::find_neighbors(job, lists);
  const NoTraps no_traps;
  sieve_rows(lists,
             [&](Id a, Id b) { return distance_between(shape_of(a), shape_of(b)) <= radius; });
  return status;
}

template <int D, class T>
Status Engine<D, T>::find_pairs(const Index<D, T>* other, T radius, PairSink& sink,
                                const PairOptions<D, T>& options) const {
  if (Status status = check_radius(radius); !status) return status;
  const Engine* partners = other == nullptr ? this : other->engine();
  if (partners == nullptr) {
    return {Code::kUnsupported, "a plain index can only be joined with another plain index"};
  }
  NeighborJob<D, T> job{kernels_,         contents(), partners->contents(),
                        other != nullptr, radius,     options};
  if (rounds().empty() && partners->rounds().empty()) return detail::find_pairs(job, sink);
  job.radius = margin_for(radius);
  const auto is_near = [&](Pair pair) {
    return distance_between(shape_of(pair.a), partners->shape_of(pair.b)) <= radius;
  };
  SievedSink sieved(sink, is_near);
  return detail::find_pairs(job, sieved);
}

template <int D, class T>
Stats<D, T> Engine<D, T>::stats() const {
  Stats<D, T> stats;
  stats.instruction_set = kernels_.instruction_set;
  stats.items = store_.size();
  stats.bytes = store_.bytes() + editor_.bytes();
  stats.scratch_bytes = store_.scratch_bytes() + editor_.scratch_bytes();
  partition_->describe(stats);
  partition_->for_each_cell([&](const Cell<D, T>& cell) {
    if (!cell.items.empty()) ++stats.occupied_cells;
    stats.fullest_cell = std::max<std::uint64_t>(stats.fullest_cell, cell.items.size());
    stats.depth = std::max(stats.depth, cell.depth);
    return true;
  });
  if (stats.items > 0) stats.bounds = nowhere<D, T>();
  for_each([&](const Item<D, T>& item) {
    enclose(stats.bounds, inflate(item.box, item.radius));
    return true;
  });
  return stats;
}

template <int D, class T>
Status Engine<D, T>::validate() const {
  const char* fault = partition_->find_fault();
  std::size_t held = 0;
  partition_->contents().for_each_item([&](Slot slot, const Item<D, T>& item) {
    ++held;
    if (!store_.contains(item.id) || store_.locate(item.id).slot != slot)
      fault = "the id table points at the wrong slot";
    if (item.mask == 0 || !check_box(item.box)) fault = "an item is invalid";
    if (hull_of(rounds().true_shape(item)) != item.box) fault = "a round item is not in its box";
    return fault == nullptr;
  });
  std::size_t listed = 0;
  for (Id id = 0; id < store_.id_end(); ++id) listed += store_.contains(id) ? 1 : 0;
  if (fault == nullptr && (held != size() || listed != size()))
    fault = "the counts of items disagree";
  return fault == nullptr ? Status() : invalid(fault);
}

NINECELL_STAMP_CLASS(Engine)

}  // namespace ninecell::detail
