#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "world/id_list.h"
#include "world/interest_roster.h"
#include "world/item_lookup.h"
#include "world/nearest_few.h"

namespace ninecell::detail {

/// One thread's share of an interest update: it turns what observers have in range into their new
/// visible sets and events. Sets are compared by marking ids, so they are never sorted.
template <int D, class T>
class alignas(64) InterestTask {
 public:
  explicit InterestTask(Allocator* allocator)
      : seen_(allocator),
        next_seen_(allocator),
        events_(allocator),
        marks_(allocator),
        ranked_(allocator) {}

  /// `renewed` holds, in order, the ids that are no longer the items they were.
  void begin(const ItemLookup<D, T>& items, std::span<const Id> renewed) {
    items_ = &items;
    renewed_ = renewed;
    next_seen_.clear();
    events_.clear();
    leaves_ = 0;
  }

  /// Makes room to mark the ids below `end`.
  [[nodiscard]] bool admit_ids(std::size_t end) {
    const std::size_t known = marks_.size();
    if (end <= known) return true;
    if (!marks_.resize(end)) return false;
    std::fill(marks_.begin() + known, marks_.end(), Mark::kClear);
    return true;
  }

  /// Writes the watcher's draft. `in_range` must hold whatever can enter, and may hold the watcher.
  /// Without `can_see`, it must be empty and everything leaves. False if memory ran out.
  [[nodiscard]] bool compare(Watcher<T>& watcher, std::span<const Id> in_range, bool can_see) {
    const std::size_t most = watcher.seen_count + in_range.size() + kFewIds;
    if (!has_room(next_seen_, most) || !has_room(events_, most)) return false;
    IdList seen{next_seen_.end()};
    IdList leaves{events_.end()};

    std::span<const Id> before(watcher.seen, watcher.seen_count);
    if (!renewed_.empty()) [[unlikely]]
      before = part_with_renewed(watcher, seen.first, leaves);
    const std::size_t sure_to_leave = leaves.count;

    Mark* const marks = marks_.data();
    for (const Id id : in_range) marks[id] = Mark::kInRange;
    marks[watcher.id] = Mark::kClear;
    for (const Id id : before) {
      const bool in_view = std::exchange(marks[id], Mark::kClear) == Mark::kInRange;
      seen.add_if(in_view, id);
      leaves.add_if(!in_view, id);
    }
    const bool has_newcomers = seen.count < in_range.size();
    if (can_see && watcher.view.leave_radius > watcher.view.radius) {
      keep_lingering(watcher, sure_to_leave, leaves, seen);
    }

    IdList enters{seen.first + seen.count};
    for (const Id id : in_range.first(has_newcomers ? in_range.size() : 0)) {
      enters.add_if(std::exchange(marks[id], Mark::kClear) == Mark::kInRange, id);
    }
    if (seen.count + enters.count > watcher.view.max_visible) [[unlikely]] {
      if (!keep_nearest(watcher, seen, enters, leaves)) return false;
    }
    write_draft(watcher, seen, enters, leaves);
    return true;
  }

  [[nodiscard]] std::size_t id_end() const { return marks_.size(); }
  [[nodiscard]] std::size_t leaves() const { return leaves_; }
  [[nodiscard]] std::size_t enters() const { return events_.size() - leaves_; }
  /// For each watcher, the items that leave and then those that enter.
  [[nodiscard]] const Id* events() const { return events_.data(); }

  /// Ends the life of the last update's sets, and returns the new ones.
  const Id* commit() {
    seen_.swap(next_seen_);
    return seen_.data();
  }

 private:
  enum class Mark : std::uint8_t { kClear, kInRange };

  static bool has_room(Buffer<Id>& buffer, std::size_t more) {
    return buffer.size() + more <= UINT32_MAX && buffer.reserve(buffer.size() + more);
  }

  // Returns the rest of what the watcher saw, written to `rest`.
  std::span<const Id> part_with_renewed(const Watcher<T>& watcher, Id* rest, IdList& leaves) const {
    const bool all = std::ranges::binary_search(renewed_, watcher.id);
    IdList others{rest};
    for (const Id id : std::span(watcher.seen, watcher.seen_count)) {
      const bool renewed = all || std::ranges::binary_search(renewed_, id);
      leaves.add_if(renewed, id);
      others.add_if(!renewed, id);
    }
    return {others.first, others.count};
  }

  // Moves back from `leaves` to `seen` what is still within the leave radius.
  void keep_lingering(const Watcher<T>& watcher, std::size_t from, IdList& leaves,
                      IdList& seen) const {
    const Box<D, T> own = (*items_)[watcher.id].box;
    const View<T> view = watcher.view;
    const std::span<const Id> doubtful(leaves.first + from, leaves.count - from);
    leaves.count = from;
    for (const Id id : doubtful) {
      const auto item = (*items_)[id];
      const bool is_close = items_->distance(own, item.box) <= view.leave_radius;
      const bool stays = is_close & ((item.mask & view.mask) != 0);
      seen.add_if(stays, id);
      leaves.add_if(!stays, id);
    }
  }

  [[nodiscard]] bool keep_nearest(const Watcher<T>& watcher, IdList& seen, IdList& enters,
                                  IdList& leaves) {
    const Box<D, T> own = (*items_)[watcher.id].box;
    const auto rank = [&](Id id) {
      return Neighbor<T>{id, items_->distance(own, (*items_)[id].box)};
    };
    if (!ranked_.resize(seen.count + enters.count)) return false;
    std::transform(seen.first, seen.first + ranked_.size(), ranked_.begin(), rank);
    Neighbor<T>* const first_out = ranked_.begin() + watcher.view.max_visible;
    std::nth_element(ranked_.begin(), first_out, ranked_.end(), is_nearer<T>);

    for (const Id id : std::span(seen.first, std::exchange(seen.count, 0))) {
      const bool stays = is_nearer(rank(id), *first_out);
      seen.add_if(stays, id);
      leaves.add_if(!stays, id);
    }
    const IdList hopeful = std::exchange(enters, IdList{seen.first + seen.count});
    for (const Id id : std::span(hopeful.first, hopeful.count)) {
      enters.add_if(is_nearer(rank(id), *first_out), id);
    }
    return true;
  }

  void write_draft(Watcher<T>& watcher, IdList seen, IdList enters, IdList leaves) {
    leaves.sort_into(leaves.first);
    enters.sort_into(leaves.first + leaves.count);
    const auto narrow = [](std::size_t count) { return static_cast<std::uint32_t>(count); };
    watcher.draft = {narrow(next_seen_.size()), narrow(seen.count + enters.count),
                     narrow(events_.size()), narrow(leaves.count), narrow(enters.count)};
    next_seen_.set_size(next_seen_.size() + seen.count + enters.count);
    events_.set_size(events_.size() + leaves.count + enters.count);
    leaves_ += leaves.count;
  }

  const ItemLookup<D, T>* items_ = nullptr;
  std::span<const Id> renewed_;
  Buffer<Id> seen_;
  Buffer<Id> next_seen_;
  Buffer<Id> events_;
  Buffer<Mark> marks_;  // by id; all clear between watchers
  Buffer<Neighbor<T>> ranked_;
  std::size_t leaves_ = 0;
};

}  // namespace ninecell::detail
