#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

#include "base/hints.h"
#include "index/merge_nearest.h"
#include "query/workspace_state.h"
#include "world/interest/id_list.h"
#include "world/interest/interest_search.h"
#include "world/interest/item_lookup.h"
#include "world/interest/set_comparer.h"
#include "world/interest/watcher_table.h"

namespace ninecell::detail {

/// One thread's share of an interest update: it turns what was found for observers into their new
/// visible sets and events.
template <int D, class T>
class alignas(64) InterestTask {
 public:
  explicit InterestTask(Allocator* allocator)
      : leaves(allocator),
        enters(allocator),
        sets(allocator),
        pages_{Pages(allocator), Pages(allocator)},
        kept_(allocator),
        ranked_(allocator) {}

  /// `reused` holds, in order, the ids that are no longer the items they were.
  void begin(const ItemLookup<D, T>& items, std::span<const Id> reused, Parity parity) {
    assert(std::ranges::is_sorted(reused));
    items_ = &items;
    reused_ = reused;
    parity_ = parity;
    pages_[parity.next()].rewind();
    leaves.clear();
    enters.clear();
  }

  /// Writes the watcher's next visible set and its events. Without `can_see`, nothing must have
  /// been found, and everything leaves. False if memory ran out.
  [[nodiscard]] NINECELL_INLINE bool update_view(Watcher<T>& watcher, const Candidates& found,
                                                 bool can_see) {
    assert(can_see || found.ids.empty());
    std::span<const Id> before = watcher.visible[parity_.last()].ids();
    Pages& pages = pages_[parity_.next()];
    const std::size_t most = before.size() + found.ids.size() + 1;
    Id* const room = pages.room<Id>(most).data();
    if (room == nullptr || !leaves.reserve(leaves.size() + most) ||
        !enters.reserve(enters.size() + most)) [[unlikely]] {
      return false;
    }
    if (!reused_.empty()) [[unlikely]] {
      if (!kept_.reserve(most)) return false;
      before = evict_reused(watcher.id, before);
    }
    const std::size_t earlier_leaves = leaves.size();
    const std::size_t earlier_enters = enters.size();

    std::span<const Id> now = found.ids;
    if (found.excess != Candidates::Excess::kNone) now = filter(watcher, now, found.excess, room);
    if (can_see && watcher.view.leave_radius > watcher.view.radius) {
      now = emit_with_hysteresis(watcher, before, now, room);
    } else {
      emit(watcher.id, before, now);
    }
    if (now.size() > watcher.view.max_visible) [[unlikely]] {
      if (!ranked_.resize(now.size())) return false;
      now = keep_nearest(watcher, now, room);
      leaves.set_size(earlier_leaves);
      enters.set_size(earlier_enters);
      emit(watcher.id, before, now);
    }

    if (now.data() == room) pages.use_until(room + now.size());
    watcher.visible[parity_.next()] = VisibleSet(now);
    return true;
  }

  // In no useful order.
  Buffer<InterestEvent> leaves;
  Buffer<InterestEvent> enters;

  SetComparer sets;

 private:
  // Like `IdList::add_if`. `update_view` has made the room.
  static void add_if(bool wanted, InterestEvent event, Buffer<InterestEvent>& events) {
    assert(events.size() < events.capacity());
    *events.end() = event;
    events.set_size(events.size() + (wanted ? 1 : 0));
  }

  // Emits a leave for each reused id, and returns the rest of `before`.
  std::span<const Id> evict_reused(Id observer, std::span<const Id> before) {
    const bool all = std::ranges::binary_search(reused_, observer);
    IdList others{kept_.data()};
    for (const Id id : before) {
      const bool reused = all || std::ranges::binary_search(reused_, id);
      add_if(reused, {observer, id}, leaves);
      others.add_if(!reused, id);
    }
    return others.ids();
  }

  // Returns just what is in range, written to `room`.
  std::span<const Id> filter(const Watcher<T>& watcher, std::span<const Id> found,
                             Candidates::Excess excess, Id* room) const {
    IdList in_range{room};
    const auto keep = [&](const auto& passes) {
      for (const Id id : found) in_range.add_if(passes(id), id);
    };
    const View<T> view = watcher.view;
    if (excess == Candidates::Excess::kFarther) {
      keep(items_->range_test(watcher.id, view.radius, view.mask, sets.id_end()));
    } else if (excess == Candidates::Excess::kItself) {
      keep([self = watcher.id](Id id) { return id != self; });
    } else {
      keep([&](Id id) { return id != watcher.id && ((*items_)[id].mask & view.mask) != 0; });
    }
    return in_range.ids();
  }

  NINECELL_INLINE void emit(Id observer, std::span<const Id> before, std::span<const Id> now) {
    sets.compare(
        before, now, [&](Id id) { add_if(true, {observer, id}, leaves); },
        [&](Id id) { add_if(true, {observer, id}, enters); });
  }

  // Returns, written to `room`, what is in range and what has yet to pass the leave radius.
  NINECELL_INLINE std::span<const Id> emit_with_hysteresis(const Watcher<T>& watcher,
                                                           std::span<const Id> before,
                                                           std::span<const Id> in_range, Id* room) {
    if (in_range.data() != room) std::copy_n(in_range.data(), in_range.size(), room);
    IdList seen{room, in_range.size()};
    const Id observer = watcher.id;
    const auto is_still_near =
        items_->range_test(observer, watcher.view.leave_radius, watcher.view.mask, sets.id_end());
    const auto keep_or_leave = [&](Id id) {
      const bool stays = is_still_near(id);
      seen.add_if(stays, id);
      add_if(!stays, {observer, id}, leaves);
    };
    sets.compare(before, in_range, keep_or_leave,
                 [&](Id id) { add_if(true, {observer, id}, enters); });
    return seen.ids();
  }

  // Returns as many of `seen` as the watcher may see, written to `room`.
  std::span<const Id> keep_nearest(const Watcher<T>& watcher, std::span<const Id> seen, Id* room) {
    assert(seen.size() > watcher.view.max_visible && ranked_.size() == seen.size());
    const Box<D, T> own = (*items_)[watcher.id].box;
    std::ranges::transform(seen, ranked_.begin(), [&](Id id) {
      return Neighbor<T>{id, items_->distance(own, (*items_)[id].box)};
    });
    Neighbor<T>* const first_out = ranked_.begin() + watcher.view.max_visible;
    std::nth_element(ranked_.begin(), first_out, ranked_.end(), kNearer);
    return {room, std::ranges::transform(ranked_.begin(), first_out, room, &Neighbor<T>::id).out};
  }

  const ItemLookup<D, T>* items_ = nullptr;
  std::span<const Id> reused_;
  Parity parity_;
  std::array<Pages, 2> pages_;  // for the visible sets that are not just a row of the search
  Buffer<Id> kept_;
  Buffer<Neighbor<T>> ranked_;
};

}  // namespace ninecell::detail
