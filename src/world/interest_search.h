#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/hints.h"
#include "world/interest_roster.h"
#include "world/item_lookup.h"

namespace ninecell::detail {

/// Finds what each observer has in range, by the fastest call that fits: neighbour lists if most
/// items watch with one radius, or else a batch of spheres. It leaves the rest to be asked singly.
template <int D, class T>
class InterestSearch {
 public:
  explicit InterestSearch(Allocator* allocator)
      : items_(allocator),
        rows_(allocator),
        spheres_(allocator),
        numbers_(allocator),
        answered_(allocator),
        jobs_(allocator) {}

  Status run(const Index<D, T>& index, const Roster<T>& roster, Executor* executor) {
    const Needs needs = needs_of(roster.watchers());
    const bool most_items_watch = needs.observers * kItemsPerObserver >= index.size();
    if (!items_.open(index, most_items_watch && needs.measures)) return kOutOfMemory;
    jobs_.clear();
    if (!jobs_.reserve(roster.watchers().size())) return kOutOfMemory;
    mask_ = needs.mask;
    id_end_ = roster.watchers().empty() ? 0 : std::size_t{roster.watchers().back().id} + 1;

    // Neighbour lists of layers leave out scenery against scenery.
    const bool lists_fit = most_items_watch && needs.least_radius == needs.greatest_radius &&
                           !needs.has_crowds && composition_of(index) != Composition::kLayers;
    const Status status = lists_fit ? ask_for_lists(roster, needs.least_radius, executor)
                                    : ask_for_spheres(roster, most_items_watch, executor);
    if (!status) return status;
    answered_jobs_ = jobs_.size();
    return add_the_unanswered(roster.watchers().size()) ? Status() : kOutOfMemory;
  }

  /// One for each watcher, whose number is its subject. Near ones are mostly together.
  [[nodiscard]] std::span<const Row<Id>> jobs() const { return jobs_; }
  /// The jobs after this many have no answer yet.
  [[nodiscard]] std::size_t answered_jobs() const { return answered_jobs_; }
  /// The mask that the answers were found with: that of all views together.
  [[nodiscard]] Mask mask() const { return mask_; }
  /// Past every watcher's id, and every id in an answer.
  [[nodiscard]] std::size_t id_end() const { return id_end_; }
  [[nodiscard]] const ItemLookup<D, T>& items() const { return items_; }

 private:
  // A row of neighbour lists costs about a third of a sphere in a batch.
  static constexpr std::size_t kItemsPerObserver = 3;

  struct Needs {
    std::size_t observers = 0;
    T least_radius = kInfinity<T>;
    T greatest_radius = 0;
    Mask mask = 0;
    bool measures = false;
    bool has_crowds = false;
  };

  static Needs needs_of(std::span<const Watcher<T>> watchers) {
    Needs needs;
    Mask shared_mask = kAllMasks;
    for (const Watcher<T>& watcher : watchers) {
      if (!watcher.watching) continue;
      const View<T>& view = watcher.view;
      ++needs.observers;
      needs.least_radius = std::min(needs.least_radius, view.radius);
      needs.greatest_radius = std::max(needs.greatest_radius, view.radius);
      needs.mask |= view.mask;
      shared_mask &= view.mask;
      needs.measures |= view.leave_radius > view.radius;
      needs.has_crowds |= watcher.may_be_crowded();
    }
    needs.measures |= needs.has_crowds || shared_mask != needs.mask;
    return needs;
  }

  Status ask_for_lists(const Roster<T>& roster, T radius, Executor* executor) {
    const Status status =
        items_.index().neighbors(radius, rows_, {.other_mask = mask_, .executor = executor});
    Id greatest = 0;
    for (const Row<Id>& row : rows_) {
      greatest = std::max(greatest, row.subject());
      const std::uint32_t number = roster.number_of(row.subject());
      if (number != Roster<T>::kNone) add_job(number, row);
    }
    id_end_ = std::max(id_end_, std::size_t{greatest} + 1);
    return status;
  }

  Status ask_for_spheres(const Roster<T>& roster, bool most_items_watch, Executor* executor) {
    if (!spheres_.resize(roster.watchers().size()) || !numbers_.resize(spheres_.size())) {
      return kOutOfMemory;
    }
    std::size_t count = 0;
    const auto consider = [&](const Item<D, T>& item) {
      const std::uint32_t number = roster.number_of(item.id);
      if (number == Roster<T>::kNone || !is_point(item.box)) return true;
      spheres_[count].center = item.box.min;
      numbers_[count++] = number;
      return true;
    };
    const Index<D, T>& index = items_.index();
    if (most_items_watch) {
      index.for_each(consider);
    } else {
      for (const Watcher<T>& watcher : roster.watchers()) {
        if (const auto item = index.find(watcher.id)) consider(*item);
      }
    }
    take_radii(roster.watchers(), count);

    const Status status = index.query(spheres_, rows_, {.mask = mask_, .executor = executor});
    Id greatest = 0;
    for (const Row<Id>& row : rows_) {
      for (const Id id : row) greatest = std::max(greatest, id);
      add_job(numbers_[row.subject()], row);
    }
    id_end_ = std::max(id_end_, std::size_t{greatest} + 1);
    return status;
  }

  // Keeps the spheres that are worth asking. In a loop of its own, its cache misses overlap.
  void take_radii(std::span<const Watcher<T>> watchers, std::size_t count) {
    constexpr std::size_t kLookAhead = 16;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (i + kLookAhead < count) NINECELL_PREFETCH(&watchers[numbers_[i + kLookAhead]]);
      const Watcher<T>& watcher = watchers[numbers_[i]];
      if (!watcher.watching || watcher.may_be_crowded()) continue;
      spheres_[kept] = {spheres_[i].center, watcher.view.radius};
      numbers_[kept++] = numbers_[i];
    }
    spheres_.set_size(kept);
  }

  [[nodiscard]] bool add_the_unanswered(std::size_t watchers) {
    if (jobs_.size() == watchers) return true;
    if (!answered_.resize(watchers)) return false;
    std::ranges::fill(answered_, false);
    for (const Row<Id>& job : jobs_) answered_[job.subject()] = true;
    for (std::uint32_t number = 0; number < watchers; ++number) {
      if (!answered_[number]) add_job(number, {});
    }
    return true;
  }

  void add_job(std::uint32_t number, const Row<Id>& in_range) {
    *jobs_.end() = Row<Id>(number, in_range.data(), in_range.size());
    jobs_.set_size(jobs_.size() + 1);
  }

  ItemLookup<D, T> items_;
  Rows<Id> rows_;
  Buffer<Sphere<D, T>> spheres_;
  Buffer<std::uint32_t> numbers_;  // of the watcher behind each sphere
  Buffer<bool> answered_;
  Buffer<Row<Id>> jobs_;
  std::size_t answered_jobs_ = 0;
  std::size_t id_end_ = 0;
  Mask mask_ = 0;
};

}  // namespace ninecell::detail
