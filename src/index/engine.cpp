#include "index/engine.h"

#include <algorithm>
#include <array>

#include "base/stamp.h"
#include "geometry/checks.h"
#include "geometry/frustum_bounds.h"
#include "query/pair_search.h"
#include "query/workspace_state.h"

namespace ninecell::detail {
namespace {

constexpr std::size_t kBatchRoom = kBatchSlots + kMaxLanes;

/// Ends a query that stored ids.
Status finish(Status status, bool stored, bool sorted, Buffer<Id>& ids) {
  if (!stored) status = kOutOfMemory;
  if (!status) ids.clear();
  if (sorted) std::sort(ids.begin(), ids.end());
  return status;
}

}  // namespace

template <int D, class T>
std::optional<Item<D, T>> Engine<D, T>::find(Id id) const {
  const Slot slot = store_.slot_of(id);
  if (slot == kNoSlot) return std::nullopt;
  return store_.columns().item(slot);
}

template <int D, class T>
void Engine<D, T>::for_each(Visitor<Item<D, T>> visitor) const {
  partition_->for_each_group(0, partition_->block_count(), [&](Run run) {
    for (Slot slot = run.begin; slot < run.end; ++slot) {
      if (!visitor(store_.columns().item(slot))) return false;
    }
    return true;
  });
}

template <int D, class T>
template <class Consume>
Status Engine<D, T>::search(Region<D, T> region, const QueryOptions<D, T>& options,
                            const Consume& consume) const {
  return region.visit([&]<class Shape>(const Shape& shape) {
    if (Status status = check_query(shape); !status) return status;
    const auto test = test_for(shape, store_.columns().boxes);
    const auto sift = [&](const Family<D, T>& family) {
      return kernels_.sift(family, test, options.mask);
    };
    const auto may_touch = [&](const Box<D, T>& items) { return test.may_touch(items); };
    const auto filter = [&](Runs runs) {
      return consume([&](Id* hits) {
        return kernels_.filter(store_.columns(), runs, test, options.mask, hits);
      });
    };
    if (TableRows<D, T> rows;
        options.observer == nullptr &&
        rows.template find<Pace::kAlone>(partition_->cell_tables(), store_, test.bounds())) {
      filter(rows.runs());
      return Status();
    }

    const auto test_runs = [&](Runs runs) {
      report_tested(options.observer, store_.columns(), runs);
      store_.prefetch(runs);
      return filter(runs);
    };
    RunBatch batch(test_runs);
    if constexpr (std::is_same_v<Shape, Frustum<D, T>>) {
      std::optional<FrustumBounds<D, T>> bounds;  // trees never ask
      const auto bound_centers = [&](const Point<D, T>& reach) {
        return bounds ? (*bounds)(reach) : bounds.emplace(test, store_.extent())(reach);
      };
      partition_->collect({test.bounds(), options.observer, sift, may_touch, bound_centers}, batch);
    } else {
      partition_->collect({test.bounds(), options.observer, sift, may_touch}, batch);
    }
    batch.flush();
    return Status();
  });
}

template <int D, class T>
Status Engine<D, T>::query(Region<D, T> region, Buffer<Id>& hits,
                           const QueryOptions<D, T>& options) const {
  hits.clear();
  bool stored = true;
  const Status status = search(region, options, [&](const auto& filter_into) {
    stored = hits.reserve(hits.size() + kBatchRoom);
    if (stored) hits.set_size(hits.size() + filter_into(hits.end()));
    return stored;
  });
  return finish(status, stored, options.sorted, hits);
}

template <int D, class T>
Status Engine<D, T>::query(Region<D, T> region, Visitor<Id> visitor,
                           const QueryOptions<D, T>& options) const {
  return search(region, options, [&](const auto& filter_into) {
    std::array<Id, kBatchRoom> hits;
    return std::all_of(hits.data(), hits.data() + filter_into(hits.data()), visitor);
  });
}

template <int D, class T>
Result<std::uint64_t> Engine<D, T>::count(Region<D, T> region,
                                          const QueryOptions<D, T>& options) const {
  std::uint64_t total = 0;
  const Status status = search(region, options, [&](const auto& filter_into) {
    std::array<Id, kBatchRoom> hits;
    total += filter_into(hits.data());
    return true;
  });
  if (!status) return status;
  return total;
}

template <int D, class T>
Status Engine<D, T>::candidates(const Point<D, T>& at, std::uint32_t rings, Buffer<Id>& found,
                                const QueryOptions<D, T>& options) const {
  found.clear();
  if (Status status = check_point(at); !status) return status;
  bool stored = true;
  const auto keep_all = [&](Runs runs) {
    const BoxTest<D, T> anywhere{everywhere<D, T>()};
    stored = found.reserve(found.size() + kBatchRoom);
    if (stored)
      found.set_size(found.size() +
                     kernels_.filter(store_.columns(), runs, anywhere, options.mask, found.end()));
    return stored;
  };
  RunBatch batch(keep_all);
  const BoxTest<D, T> block{partition_->ring_bounds(at, rings)};
  const auto sift = [&](const Family<D, T>& family) {
    return kernels_.sift(family, block, options.mask);
  };
  partition_->collect_rings(at, rings, {block.box, options.observer, sift}, batch);
  batch.flush();
  return finish({}, stored, options.sorted, found);
}

template <int D, class T>
Status Engine<D, T>::nearest(const Point<D, T>& at, std::size_t k, Buffer<Neighbor<T>>& neighbors,
                             const NearestOptions<D, T>& options) const {
  neighbors.clear();
  if (const auto short_cut = nearest_in_table(k, options);
      short_cut && neighbors.reserve(kMaxRanked)) {
    if (const std::optional<std::size_t> count =
            short_cut->template find<Pace::kAlone>(at, neighbors.data())) {
      neighbors.set_size(*count);
      return {};
    }
  }
  if (Status status = check_query(Sphere<D, T>{at, options.max_distance}); !status) return status;
  if (k == 0 || store_.size() == 0) return {};
  NearestSearch<D, T> best(kernels_, store_, at, k, options, neighbors);
  partition_->seek(best);
  if (best.finish()) return {};
  neighbors.clear();
  return kOutOfMemory;
}

template <int D, class T>
Status Engine<D, T>::cast(const Sweep<D, T>& sweep, Callback<T(const Hit<T>&)> visitor,
                          const QueryOptions<D, T>& options) const {
  if (Status status = check_query(sweep); !status) return status;
  Caster<D, T> caster(kernels_, store_.columns(), sweep, visitor, options);
  if (store_.size() > 0) partition_->cast(caster);
  return {};
}

template <int D, class T>
Status Engine<D, T>::neighbors(T radius, Rows<Id>& lists, const PairOptions<D, T>& options) const {
  ResultAccess::elements(lists).clear();
  if (Status status = check_radius(radius); !status) return status;
  return find_neighbors<D, T>(
      {kernels_, *partition_, *partition_, radius, Siblings::kOthers, options}, lists);
}

template <int D, class T>
Status Engine<D, T>::find_pairs(const Index<D, T>* other, T radius, PairSink& sink,
                                const PairOptions<D, T>& options) const {
  if (Status status = check_radius(radius); !status) return status;
  const Engine* partners = other == nullptr ? this : other->engine();
  if (partners == nullptr) {
    return {Code::kUnsupported, "a plain index can only be joined with another plain index"};
  }
  const Siblings siblings = other != nullptr                     ? Siblings::kAbsent
                            : options.mask == options.other_mask ? Siblings::kLater
                                                                 : Siblings::kOthers;
  return detail::find_pairs<D, T>(
      {kernels_, *partition_, *partners->partition_, radius, siblings, options}, sink);
}

template <int D, class T>
Stats<D, T> Engine<D, T>::stats() const {
  Stats<D, T> stats;
  stats.instruction_set = kernels_.instruction_set;
  stats.items = store_.size();
  stats.bytes = store_.bytes();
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
    enclose(stats.bounds, item.box);
    return true;
  });
  return stats;
}

template <int D, class T>
Status Engine<D, T>::validate() const {
  const char* fault = partition_->find_fault();
  std::size_t held = 0;
  partition_->for_each_group(0, partition_->block_count(), [&](Run run) {
    for (Slot slot = run.begin; fault == nullptr && slot < run.end; ++slot, ++held) {
      const Item<D, T> item = store_.columns().item(slot);
      if (store_.slot_of(item.id) != slot) fault = "the id table points at the wrong slot";
      if (item.mask == 0 || !check_box(item.box)) fault = "an item is invalid";
      if (!detail::contains(store_.extent(), item.box)) fault = "an item is outside the extent";
    }
    return fault == nullptr;
  });
  std::size_t listed = 0;
  for (Id id = 0; id < store_.id_end(); ++id) listed += store_.slot_of(id) != kNoSlot ? 1 : 0;
  if (fault == nullptr && (held != size() || listed != size()))
    fault = "the counts of items disagree";
  return fault == nullptr ? Status() : invalid(fault);
}

#define NINECELL_STAMP(D, T) template class Engine<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
