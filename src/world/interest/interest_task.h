#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

#include "base/hints.h"
#include "query/workspace_state.h"
#include "world/interest/far_items.h"
#include "world/interest/id_list.h"
#include "world/interest/interest_search.h"
#include "world/interest/set_comparer.h"
#include "world/interest/sight.h"

namespace ninecell::detail {

/// One thread's share of an interest update: it turns what was found for observers into their next
/// visible sets and events. Calls that return a `bool` give false if memory ran out.
template <int D, class T>
class alignas(64) InterestTask {
 public:
  explicit InterestTask(Allocator* allocator)
      : events(allocator),
        sets(allocator),
        pages_{Pages(allocator), Pages(allocator)},
        kept_(allocator),
        ranked_(allocator),
        found_(allocator),
        far_(allocator) {}

  [[nodiscard]] bool begin(const Sight<D, T>& sight, const FarItems<D, T>& far_items,
                           std::size_t id_end) {
    assert(std::ranges::is_sorted(sight.reused));
    sight_ = &sight;
    far_items_ = &far_items;
    parity_ = sight.parity;
    has_reused_ = !sight.reused.empty();
    all_are_picky_ = sight.all_are_picky();
    drop_sets();
    events.clear();
    return sets.resize_ids(std::max(id_end, far_items.id_end()));
  }

  /// Gives up the next sets that were written so far.
  void drop_sets() { pages_[parity_.next()].rewind(); }

  /// For a watcher that is watching and present.
  [[nodiscard]] NINECELL_INLINE bool update_view(Watcher<T>& watcher, const Candidates& found) {
    if (all_are_picky_ || watcher.is_picky) [[unlikely]]
      return judge_view(watcher, found.ids);
    std::span<const Id> before = watcher.visible[parity_.last()].ids();
    Id* const room = open_view(watcher.id, before, found.ids.size());
    if (room == nullptr) [[unlikely]]
      return false;
    const std::size_t earlier_leaves = events.leaves.size();
    const std::size_t earlier_enters = events.enters.size();

    std::span<const Id> now = found.ids;
    if (found.excess != Candidates::Excess::kNone) now = filter(watcher, now, found.excess, room);
    if (watcher.view.leave_radius > watcher.view.radius) {
      now = emit_with_hysteresis(watcher, before, now, room);
    } else {
      emit(watcher.id, before, now);
    }
    if (now.size() > watcher.view.max_visible) [[unlikely]] {
      if (!rank(watcher.id, now)) return false;
      now = keep_nearest(watcher.view.max_visible, room);
      events.leaves.set_size(earlier_leaves);
      events.enters.set_size(earlier_enters);
      emit(watcher.id, before, now);
    }
    close_view(watcher, now, room);
    return true;
  }

  /// The same by the whole rule, item by item.
  [[nodiscard]] bool judge_view(Watcher<T>& watcher, std::span<const Id> found) {
    if (!far_items_->list(watcher.id, far_)) return false;
    std::span<const Id> before = watcher.visible[parity_.last()].ids();
    Id* const room = open_view(watcher.id, before, found.size() + far_.size());
    if (room == nullptr || !ranked_.resize(before.size() + found.size() + far_.size()))
      return false;

    const View<T> view = sight_->table.view_of(watcher);
    const Item<D, T> own = sight_->items[watcher.id];
    std::size_t count = 0;
    for (const Id id : before) {
      if (const std::optional<T> distance = sight_->qualify(view, own, id, true))
        ranked_[count++] = {id, *distance - view.swap_margin};
    }
    const auto try_unseen = [&](Id id) {
      if (const std::optional<T> distance = sight_->qualify(view, own, id, false))
        ranked_[count++] = {id, *distance};
    };
    sets.visit_difference(found, before, try_unseen);
    if (!far_.empty()) {
      IdList unseen{room};
      sets.visit_difference(far_, before, [&](Id id) { unseen.add_if(true, id); });
      sets.visit_difference(unseen.ids(), found, try_unseen);
    }
    ranked_.set_size(count);

    const std::span<const Id> now = keep_nearest(view.max_visible, room);
    emit(watcher.id, before, now);
    close_view(watcher, now, room);
    return true;
  }

  /// For any watcher, with a search of its own.
  Status look(Watcher<T>& watcher) {
    const Item<D, T> own = sight_->items[watcher.id];
    if (!watcher.watching || own.mask == 0) return empty_view(watcher) ? Status() : kOutOfMemory;
    found_.clear();
    if (const Status status = search(watcher, own); !status) return status;
    return update_view(watcher, {found_, Candidates::Excess::kItself}) ? Status() : kOutOfMemory;
  }

  Events events;  ///< In no useful order.
  SetComparer sets;

 private:
  // Like `IdList::add_if`. `open_view` has made the room.
  static void add_if(bool wanted, InterestEvent event, Buffer<InterestEvent>& list) {
    assert(list.size() < list.capacity());
    *list.end() = event;
    list.set_size(list.size() + (wanted ? 1 : 0));
  }

  // Returns room for the next set, or null if memory ran out. Reused ids leave `before`.
  NINECELL_INLINE Id* open_view(Id observer, std::span<const Id>& before, std::size_t candidates) {
    const std::size_t most = before.size() + candidates + 1;
    if (!events.leaves.reserve(events.leaves.size() + most) ||
        !events.enters.reserve(events.enters.size() + most)) [[unlikely]] {
      return nullptr;
    }
    if (has_reused_) [[unlikely]] {
      if (!kept_.reserve(most)) return nullptr;
      before = evict_reused(observer, before);
    }
    return pages_[parity_.next()].template room<Id>(most).data();
  }

  NINECELL_INLINE void close_view(Watcher<T>& watcher, std::span<const Id> now, Id* room) {
    if (now.data() == room) pages_[parity_.next()].use_until(room + now.size());
    watcher.visible[parity_.next()] = VisibleSet(now);
  }

  [[nodiscard]] bool empty_view(Watcher<T>& watcher) {
    watcher.visible[parity_.next()] = {};
    return std::ranges::all_of(watcher.visible[parity_.last()].ids(),
                               [&](Id id) { return events.leaves.push_back({watcher.id, id}); });
  }

  // Fills `found_` with what is within the radius, or with enough of the nearest to fill the view.
  Status search(const Watcher<T>& watcher, const Item<D, T>& own) {
    const Index<D, T>& index = sight_->items.index();
    const View<T> view = sight_->table.view_of(watcher);
    bool has_room = true;
    const auto add = [&](Id id) {
      has_room = has_room && sets.reserve_ids(std::size_t{id} + 1) && found_.push_back(id);
      return has_room;
    };
    Status status;
    if (watcher.view.is_capped() && is_bare_point(own)) {
      const auto qualifies = [&](Id id) {
        return sight_->qualify(view, own, id, false).has_value();
      };
      NearestOptions<D, T> options{
          .mask = view.mask, .max_distance = view.radius, .all = view.all, .none = view.none};
      if (all_are_picky_) options.filter = qualifies;
      // One more than it may see, since the watcher may be among them.
      status = index.nearest(own.box.min, std::size_t{view.max_visible} + 1, ranked_, options);
      for (const Neighbor<T>& neighbor : ranked_) add(neighbor.id);
    } else {
      status = visit_near(index, own, view.radius, {.mask = view.mask}, add);
    }
    return has_room ? status : kOutOfMemory;
  }

  // Emits a leave for each reused id, and returns the rest of `before`.
  std::span<const Id> evict_reused(Id observer, std::span<const Id> before) {
    const bool all = sight_->is_reused(observer);
    IdList others{kept_.data()};
    for (const Id id : before) {
      const bool reused = all || sight_->is_reused(id);
      add_if(reused, {observer, id}, events.leaves);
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
    const ItemLookup<D, T>& items = sight_->items;
    const BasicView<T> view = watcher.view;
    if (excess == Candidates::Excess::kFarther) {
      const auto test = items.range_test(watcher.id, view.radius, view.mask, sets.id_end());
      if (test.is_simple()) {
        keep([test](Id id) { return test.is_close(id); });
      } else {
        keep(test);
      }
    } else if (excess == Candidates::Excess::kItself) {
      keep([self = watcher.id](Id id) { return id != self; });
    } else {
      keep([&](Id id) { return id != watcher.id && (items[id].mask & view.mask) != 0; });
    }
    return in_range.ids();
  }

  NINECELL_INLINE void emit(Id observer, std::span<const Id> before, std::span<const Id> now) {
    sets.compare(
        before, now, [&](Id id) { add_if(true, {observer, id}, events.leaves); },
        [&](Id id) { add_if(true, {observer, id}, events.enters); });
  }

  // Returns, written to `room`, what is in range and what has yet to pass the leave radius.
  NINECELL_INLINE std::span<const Id> emit_with_hysteresis(const Watcher<T>& watcher,
                                                           std::span<const Id> before,
                                                           std::span<const Id> in_range, Id* room) {
    if (in_range.data() != room) std::copy_n(in_range.data(), in_range.size(), room);
    IdList seen{room, in_range.size()};
    const Id observer = watcher.id;
    const auto is_still_near = sight_->items.range_test(observer, watcher.view.leave_radius,
                                                        watcher.view.mask, sets.id_end());
    const auto keep_or_leave = [&](Id id) {
      const bool stays = is_still_near(id);
      seen.add_if(stays, id);
      add_if(!stays, {observer, id}, events.leaves);
    };
    sets.compare(before, in_range, keep_or_leave,
                 [&](Id id) { add_if(true, {observer, id}, events.enters); });
    return seen.ids();
  }

  [[nodiscard]] bool rank(Id observer, std::span<const Id> ids) {
    if (!ranked_.resize(ids.size())) return false;
    const ItemLookup<D, T>& items = sight_->items;
    const Item<D, T> own = items[observer];
    std::ranges::transform(ids, ranked_.begin(),
                           [&](Id id) { return Neighbor<T>{id, items.distance(own, items[id])}; });
    return true;
  }

  // Returns at most so many of `ranked_`, written to `room`.
  std::span<const Id> keep_nearest(std::size_t most, Id* room) {
    Neighbor<T>* const first_out = ranked_.begin() + std::min(most, ranked_.size());
    std::nth_element(ranked_.begin(), first_out, ranked_.end(), kNearer);
    return {room, std::ranges::transform(ranked_.begin(), first_out, room, &Neighbor<T>::id).out};
  }

  const Sight<D, T>* sight_ = nullptr;
  const FarItems<D, T>* far_items_ = nullptr;
  Parity parity_;
  bool has_reused_ = false;
  bool all_are_picky_ = false;
  std::array<Pages, 2> pages_;  // for the visible sets that are not just a row of the search
  Buffer<Id> kept_;
  Buffer<Neighbor<T>> ranked_;
  Buffer<Id> found_;
  Buffer<Id> far_;
};

}  // namespace ninecell::detail
