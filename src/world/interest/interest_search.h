#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <utility>

#include "base/hints.h"
#include "index/index_access.h"
#include "world/interest/item_lookup.h"
#include "world/interest/view_summary.h"
#include "world/interest/watcher_table.h"

namespace ninecell::detail {

/// What a search found for a watcher: all that is in its range, and perhaps more.
struct Candidates {
  enum class Excess : std::uint8_t {
    kNone,  ///< The ids also last until the next update has ended, so they need no copy.
    kItself,
    kOtherMasks,  ///< And itself.
    kFarther,     ///< And other masks, but not itself.
  };

  std::span<const Id> ids;
  Excess excess = Excess::kNone;
};

/// Finds what each observer has in range, by the fastest call that fits: neighbour lists if most
/// items watch with like radii, or else a batch of spheres. It leaves the rest to be asked singly.
template <int D, class T>
class InterestSearch {
 public:
  explicit InterestSearch(Allocator* allocator)
      : rows_{Rows<Id>(allocator), Rows<Id>(allocator)},
        spheres_(allocator),
        numbers_(allocator),
        answered_(allocator),
        jobs_(allocator) {}

  /// Leaves the rows of the last update as they are.
  Status run(const Index<D, T>& index, const WatcherTable<T>& table, const ViewSummary<D, T>& views,
             Parity parity, Executor* executor) {
    const std::span<const Watcher<T>> watchers = table.watchers();
    views_ = views;
    jobs_.clear();
    if (!jobs_.reserve(watchers.size())) return kOutOfMemory;
    id_end_ = watchers.empty() ? 0 : std::size_t{watchers.back().id} + 1;
    has_crowds_ = views_.has_caps && std::ranges::any_of(watchers, [&](const Watcher<T>& watcher) {
                    return watcher.watching && watcher.may_be_crowded(parity);
                  });

    has_lists_ = lists_fit(index);
    const Status status = has_lists_ ? ask_for_lists(index, table, parity, executor)
                                     : ask_for_spheres(index, table, parity, executor);
    if (!status) return status;
    answered_jobs_ = jobs_.size();
    return add_the_unanswered(watchers.size()) ? Status() : kOutOfMemory;
  }

  /// One for each watcher, whose number is its subject. Near ones are mostly together.
  [[nodiscard]] std::span<const Row<Id>> jobs() const { return jobs_; }
  /// The jobs after this many have no answer yet.
  [[nodiscard]] std::size_t answered_jobs() const { return answered_jobs_; }
  /// What an answer may hold that is not in this view.
  [[nodiscard]] Candidates::Excess excess_for(const BasicView<T>& view) const {
    using enum Candidates::Excess;
    if (has_lists_ && view.radius != views_.greatest_radius) return kFarther;
    if (view.mask != views_.mask) return kOtherMasks;
    return has_lists_ ? kNone : kItself;
  }
  /// Past every watcher's id, and every id in an answer.
  [[nodiscard]] std::size_t id_end() const { return id_end_; }
  /// Whether judging the answers will take the places or masks of most items.
  [[nodiscard]] bool leaves_much_to_measure(std::size_t items, bool all_are_picky) const {
    const bool filters = all_are_picky || views_.has_picky || views_.shared_mask != views_.mask ||
                         (has_lists_ && !views_.has_one_radius());
    return views_.most_watch(items) && (filters || views_.greatest_margin > 0 || has_crowds_);
  }

 private:
  [[nodiscard]] bool lists_fit(const Index<D, T>& index) const {
    if (has_crowds_ || !views_.most_watch(index.size())) return false;
    // Neighbour lists of layers leave out scenery against scenery.
    if (views_.has_one_radius()) return composition_of(index) != Composition::kLayers;
    return composition_of(index) == Composition::kSingle && views_.radii_are_close(index.size());
  }

  Status ask_for_lists(const Index<D, T>& index, const WatcherTable<T>& table, Parity parity,
                       Executor* executor) {
    Rows<Id>& rows = rows_[parity.next()];
    const Status status = index.neighbors(views_.greatest_radius, rows,
                                          {.other_mask = views_.mask, .executor = executor});
    Id greatest = 0;
    for (const Row<Id>& row : rows) {
      greatest = std::max(greatest, row.subject());
      const std::uint32_t number = table.number_of(row.subject());
      if (number != WatcherTable<T>::kNone) add_job(number, row);
    }
    id_end_ = std::max(id_end_, std::size_t{greatest} + 1);
    return status;
  }

  Status ask_for_spheres(const Index<D, T>& index, const WatcherTable<T>& table, Parity parity,
                         Executor* executor) {
    if (!spheres_.resize(table.watchers().size()) || !numbers_.resize(spheres_.size())) {
      return kOutOfMemory;
    }
    std::size_t count = 0;
    const auto consider = [&](const Item<D, T>& item) {
      const std::uint32_t number = table.number_of(item.id);
      if (number == WatcherTable<T>::kNone || !is_bare_point(item)) return true;
      spheres_[count].center = item.box.min;
      numbers_[count++] = number;
      return true;
    };
    if (views_.most_watch(index.size())) {
      index.for_each(consider);
    } else {
      for (const Watcher<T>& watcher : table.watchers()) {
        if (const auto item = index.find(watcher.id)) consider(*item);
      }
    }
    take_radii(table.watchers(), count, parity);

    Rows<Id>& rows = rows_[parity.next()];
    const Status status = index.query(spheres_, rows, {.mask = views_.mask, .executor = executor});
    Id greatest = 0;
    for (const Row<Id>& row : rows) {
      for (const Id id : row) greatest = std::max(greatest, id);
      add_job(numbers_[row.subject()], row);
    }
    id_end_ = std::max(id_end_, std::size_t{greatest} + 1);
    return status;
  }

  // Keeps the spheres that are worth asking. In a loop of its own, its cache misses overlap.
  void take_radii(std::span<const Watcher<T>> watchers, std::size_t count, Parity parity) {
    constexpr std::size_t kLookAhead = 16;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (i + kLookAhead < count) NINECELL_PREFETCH(&watchers[numbers_[i + kLookAhead]]);
      const Watcher<T>& watcher = watchers[numbers_[i]];
      if (!watcher.watching || watcher.may_be_crowded(parity)) continue;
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
    assert(jobs_.size() < jobs_.capacity());
    *jobs_.end() = Row<Id>(number, in_range.data(), in_range.size());
    jobs_.set_size(jobs_.size() + 1);
  }

  ViewSummary<D, T> views_;
  std::array<Rows<Id>, 2> rows_;
  Buffer<Sphere<D, T>> spheres_;
  Buffer<std::uint32_t> numbers_;  // of the watcher behind each sphere
  Buffer<bool> answered_;
  Buffer<Row<Id>> jobs_;
  std::size_t answered_jobs_ = 0;
  std::size_t id_end_ = 0;
  bool has_crowds_ = false;
  bool has_lists_ = false;
};

}  // namespace ninecell::detail
