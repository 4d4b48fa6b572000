#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

#include "world/interest/change_list.h"
#include "world/interest/interest_task.h"

namespace ninecell::detail {

/// An update that looks only around what has changed, and edits the visible sets in place.
///
/// An observer that has changed is looked at afresh. Any other is a suspect for a changed item if
/// it is near the item's old or new place, and then just that pair is judged. If such a pair
/// matters to a capped view, other items may take or lose a place in it, so it too is looked at
/// afresh.
///
/// Most changes are steps: a point or round item in plain space moves a little. One search then
/// covers both of its places and its own view, and the only suspects are those whose edge it has
/// crossed.
template <int D, class T>
class PartialUpdate {
 public:
  explicit PartialUpdate(Allocator* allocator)
      : edges_(allocator),
        grown_sets_(allocator),
        list_(allocator),
        task_(allocator),
        far_items_(allocator),
        steps_(allocator),
        jumps_(allocator),
        spheres_(allocator),
        rows_(allocator),
        scratch_(allocator),
        suspects_(allocator),
        shaken_(allocator) {}

  /// Whether it may beat a full update, with so many changes.
  static bool may_pay(const Sight<D, T>& sight, const ViewSummary<D, T>& views, std::size_t steps,
                      std::size_t jumps = 0) {
    return static_cast<double>(kViewsPerStep * steps + kViewsPerJump * jumps) * views.spread() <=
           static_cast<double>(sight.table.watchers().size());
  }

  /// Whether it knows the state of the last update, and so can `run`.
  [[nodiscard]] bool is_ready() const { return is_ready_; }
  void forget() { is_ready_ = false; }
  /// Call it once no visible set lies where `run` has moved it.
  void release_sets() { grown_sets_.rewind(); }

  /// Makes room to `remember`. False if memory ran out.
  [[nodiscard]] bool reserve(std::size_t id_end) { return edges_.reserve(id_end); }
  /// Call it after a full update that has copied all items.
  void remember(Sight<D, T>& sight) {
    edges_.set_size(sight.items.corners().size());
    for (Id id = 0; id < edges_.size(); ++id) note_edges(sight, id);
    is_ready_ = true;
  }

  /// Follows the index's last `updates`, and the edits to `sight`. All ids are below `id_end`.
  /// Gives false, and changes nothing, if it finds that a full update would be quicker.
  Result<bool> run(Sight<D, T>& sight, const ViewSummary<D, T>& views, std::size_t updates,
                   std::size_t id_end, Executor* executor, EventSorter& sorter, Events& events) {
    sight_ = &sight;
    views_ = views;
    Status status = list_.open(sight, updates, id_end) && grow_edges(id_end) && sort_changes()
                        ? Status()
                        : kOutOfMemory;
    gave_up_ = status && !may_pay(sight, views, steps_.size(), jumps_.size());
    if (status && !gave_up_) status = find_events(id_end, executor, sorter);
    if (status && !gave_up_) status = apply_events(sorter, events);
    list_.close(sight, status && !gave_up_);
    if (!status) return status;
    return !gave_up_;
  }

  void copy(const PartialUpdate& from, Copier& copier) {
    copier.copy(is_ready_, from.is_ready_);
    if (from.is_ready_) copier.copy(edges_, from.edges_);
  }

 private:
  using Change = ItemChange<D, T>;

  // What a change costs, in views of a full update. From the benchmark, at 100,000 observers.
  static constexpr std::size_t kViewsPerStep = 5;
  static constexpr std::size_t kViewsPerJump = 20;
  // In a crowd, capped views are cheaper to fill anew than to suspect of every change.
  static constexpr std::size_t kSuspectsPerView = 16;
  static constexpr std::size_t kStepsAtOnceInCrowds = 64;
  static constexpr std::size_t kAhead = 4;

  // The squares of a view's two radii. Negative if there is no view. NaN if it is full, since a
  // step may then matter without crossing either.
  struct Edges {
    T enter;
    T leave;
  };
  static constexpr Edges kNoView{-1, -1};

  // A step as some other item sees it: the squares of its two distances, and that item's edges.
  struct Passage {
    T before;
    T now;
    Edges edges;

    [[nodiscard]] bool may_enter() const {
      return !((before <= edges.enter) | (now > edges.enter));
    }
    [[nodiscard]] bool may_leave() const {
      return !((before > edges.leave) | (now <= edges.leave));
    }
  };

  struct Suspect {
    std::uint32_t watcher;
    std::uint32_t change;
    bool may_leave;
    bool may_enter;
  };

  static Edges edges_at(T radius, T leave_radius) {
    return {squared_limit(radius), squared_limit(leave_radius)};
  }

  void note_edges(Sight<D, T>& sight, Id id) {
    constexpr T kNaN = std::numeric_limits<T>::quiet_NaN();
    const Watcher<T>* const watcher = sight.table.find(id);
    if (watcher == nullptr || !watcher->watching) {
      edges_[id] = kNoView;
    } else if (watcher->is_full(sight.parity)) {
      edges_[id] = {kNaN, kNaN};
    } else {
      edges_[id] = edges_at(watcher->view.radius, watcher->view.leave_radius);
    }
  }

  [[nodiscard]] bool grow_edges(std::size_t id_end) {
    const std::size_t known = edges_.size();
    if (!edges_.resize(std::max(known, id_end))) return false;
    std::fill(edges_.begin() + known, edges_.end(), kNoView);
    return true;
  }

  // Into steps, each with its sphere, and jumps, which are all other changes.
  [[nodiscard]] bool sort_changes() {
    const std::span<const Change> changes = list_.changes();
    steps_.clear();
    spheres_.clear();
    jumps_.clear();
    const T reach = views_.greatest_leave_radius;
    // A distance to a round item is rounded before its radius is taken off.
    const T rounding =
        2 * (slack(reach + 2 * sight_->items.greatest_radius()) + kUnderflowingGap<T>);
    for (std::uint32_t number = 0; number < changes.size(); ++number) {
      const Change& change = changes[number];
      const bool is_simple = sight_->items.is_plain() && change.has_only_moved() &&
                             !change.range_now && is_point(change.before.box) &&
                             is_point(change.now.box) && change.now.radius == change.before.radius;
      const T length = std::sqrt(square_between(change.before.box.min, change.now.box.min));
      if (!is_simple || length > reach / 2) {
        if (!jumps_.push_back(number)) return false;
        continue;
      }

      const Sphere<D, T> sphere{change.now.box.min,
                                margin_for(reach + change.now.radius + length) + rounding};
      if (!steps_.push_back(number) || !spheres_.push_back(sphere)) return false;
    }
    return true;
  }

  Status find_events(std::size_t id_end, Executor* executor, EventSorter& sorter) {
    suspects_.clear();
    shaken_.clear();
    const std::size_t count = list_.changes().size();
    if (const Status status = far_items_.collect(*sight_, views_.least_radius, count, sorter);
        !status)
      return status;
    if (!task_.begin(*sight_, far_items_, id_end)) return kOutOfMemory;

    const std::size_t at_once = views_.has_caps ? kStepsAtOnceInCrowds : steps_.size();
    for (std::size_t first = 0; first < steps_.size() && !gives_up(); first += at_once) {
      const Status status = follow_steps(first, std::min(at_once, steps_.size() - first), executor);
      if (!status) return status;
    }
    for (std::size_t jump = 0; jump < jumps_.size() && !gives_up(); ++jump) {
      if (const Status status = follow_jump(jumps_[jump]); !status) return status;
    }
    if (gives_up()) return {};
    if (!judge_suspects()) return kOutOfMemory;

    std::ranges::sort(shaken_);
    shaken_.set_size(std::unique(shaken_.begin(), shaken_.end()) - shaken_.begin());
    for (const Id id : shaken_) {
      if (const Status status = task_.look(sight_->table[id]); !status) return status;
    }
    return {};
  }

  bool gives_up() {
    gave_up_ = suspects_.size() > kSuspectsPerView * sight_->table.watchers().size();
    return gave_up_;
  }

  Status follow_steps(std::size_t first, std::size_t count, Executor* executor) {
    const std::span<const Sphere<D, T>> spheres(&spheres_[first], count);
    const Status status = sight_->items.index().query(spheres, rows_, {.executor = executor});
    if (!status) return status;
    const auto change_of = [&](std::size_t row) { return steps_[first + rows_[row].subject()]; };
    const auto id_of = [&](std::size_t row) { return list_.changes()[change_of(row)].now.id; };
    const Edges usual = edges_at(views_.greatest_radius, views_.greatest_leave_radius);

    for (std::size_t row = 0; row < count && !gives_up(); ++row) {
      if (row + 4 * kAhead < count) {
        NINECELL_PREFETCH(&list_.changes()[change_of(row + 4 * kAhead)].now);
        sight_->table.prefetch_number(id_of(row + 3 * kAhead));
        NINECELL_PREFETCH(sight_->table.find(id_of(row + 2 * kAhead)));
        if (Watcher<T>* const soon = sight_->table.find(id_of(row + kAhead)))
          prefetch_ids(sight_->seen_by(*soon).ids());
      }
      if (const Status followed = follow_step(change_of(row), rows_[row], usual); !followed)
        return followed;
    }
    return {};
  }

  // Picks the quickest way to measure. `usual` holds if all views are alike.
  NINECELL_INLINE Status follow_step(std::uint32_t number, std::span<const Id> near, Edges usual) {
    const Change& change = list_.changes()[number];
    const ItemLookup<D, T>& items = sight_->items;
    const Edges* const edges = edges_.data();
    if (items.has_shapes()) {
      // The root of a rounded square is the distance again, so squaring loses nothing.
      const auto square = [&](Id id, const Item<D, T>& place) {
        const T distance = distance_between(items[id], place);
        return distance * distance;
      };
      return scan_step(number, near, [&](Id id) {
        return Passage{square(id, change.before), square(id, change.now), edges[id]};
      });
    }
    const auto pass = [points = items.corners().data(), from = change.before.box.min,
                       to = change.now.box.min](Id id, Edges own) {
      return Passage{square_between(points[id], from), square_between(points[id], to), own};
    };
    if (views_.are_alike()) return scan_step(number, near, [=](Id id) { return pass(id, usual); });
    return scan_step(number, near, [=](Id id) { return pass(id, edges[id]); });
  }

  template <class PassageBy>
  NINECELL_INLINE Status scan_step(std::uint32_t number, std::span<const Id> near,
                                   PassageBy passage_by) {
    if (!scratch_.reserve(2 * near.size() + 2) ||
        !suspects_.reserve(suspects_.size() + near.size())) {
      return kOutOfMemory;
    }
    const Id self = list_.changes()[number].now.id;
    Watcher<T>* const watcher = sight_->table.find(self);
    const T own_limit = watcher == nullptr ? 0 : squared_limit(watcher->view.radius);

    IdList crossed{scratch_.data()};
    IdList in_range{scratch_.data() + near.size() + 1};
    for (const Id id : near) {
      const Passage passage = passage_by(id);
      const bool may_leave = passage.may_leave();
      const bool may_enter = passage.may_enter();
      crossed.add_if(may_leave | may_enter, id);
      in_range.add_if((passage.now <= own_limit) & (id != self), id);
    }
    for (const Id id : crossed.ids()) {
      const Passage passage = passage_by(id);
      suspect(id, number, passage.may_leave(), passage.may_enter());
    }

    if (watcher == nullptr) return {};
    if (!watcher->watching) return task_.look(*watcher);
    using enum Candidates::Excess;
    const Candidates found{in_range.ids(), watcher->view.mask == kAllMasks ? kNone : kOtherMasks};
    if (!task_.update_view(*watcher, found)) return kOutOfMemory;
    task_.drop_sets();
    return {};
  }

  Status follow_jump(std::uint32_t number) {
    const Change& change = list_.changes()[number];
    if (Watcher<T>* const watcher = sight_->table.find(change.now.id)) {
      if (const Status status = task_.look(*watcher); !status) return status;
      task_.drop_sets();
    }
    if (change.range_now == kInfinity<T> && change.has_only_moved() && !views_.has_caps) return {};
    const T leave_reach = change.range_before ? *change.range_before + views_.greatest_margin
                                              : views_.greatest_leave_radius;
    const Status status = suspect_near(change.before, leave_reach, number, true);
    if (!status) return status;
    return suspect_near(change.now, change.range_now.value_or(views_.greatest_radius), number,
                        false);
  }

  Status suspect_near(const Item<D, T>& place, T reach, std::uint32_t change, bool of_leaving) {
    if (place.mask == 0) return {};
    bool has_room = true;
    const Status status = visit_near(sight_->items.index(), place, reach, {}, [&](Id id) {
      has_room = has_room && suspects_.reserve(suspects_.size() + 1);
      if (has_room) suspect(id, change, of_leaving, !of_leaving);
      return has_room;
    });
    return has_room ? status : kOutOfMemory;
  }

  // The caller has made the room.
  NINECELL_INLINE void suspect(Id id, std::uint32_t change, bool may_leave, bool may_enter) {
    const std::uint32_t watcher = sight_->table.number_of(id);
    *suspects_.end() = {watcher, change, may_leave, may_enter};
    const bool counts = (watcher != WatcherTable<T>::kNone) & !list_.contains(id);
    suspects_.set_size(suspects_.size() + (counts ? 1 : 0));
  }

  [[nodiscard]] bool judge_suspects() {
    const std::span<Watcher<T>> watchers = sight_->table.watchers();
    for (std::size_t i = 0; i < suspects_.size(); ++i) {
      if (i + 4 * kAhead < suspects_.size()) {
        NINECELL_PREFETCH(&watchers[suspects_[i + 4 * kAhead].watcher]);
        Watcher<T>& soon = watchers[suspects_[i + 2 * kAhead].watcher];
        prefetch_ids(sight_->seen_by(soon).ids());
        sight_->items.prefetch_whole(soon.id);
      }
      Watcher<T>& watcher = watchers[suspects_[i].watcher];
      if (watcher.watching && !judge(watcher, suspects_[i])) return false;
    }
    return true;
  }

  [[nodiscard]] NINECELL_INLINE bool judge(Watcher<T>& watcher, Suspect suspect) {
    const Change& change = list_.changes()[suspect.change];
    const View<T> view = sight_->table.view_of(watcher);
    const Item<D, T> own = sight_->items[watcher.id];
    const auto qualifies = [&](bool is_seen) {
      return sight_->measure(view, own, change.now, change.range_now, is_seen).has_value();
    };
    const auto was_seen = [&] { return sight_->seen_by(watcher).contains(change.now.id); };
    const bool is_full = watcher.is_full(sight_->parity);
    const bool leaves =
        suspect.may_leave && (change.is_reused || is_full || !qualifies(true)) && was_seen();
    const bool enters = suspect.may_enter && qualifies(false) && (change.is_reused || !was_seen());

    if (watcher.view.is_capped()) return !(leaves || enters) || shaken_.push_back(watcher.id);
    const InterestEvent event{watcher.id, change.now.id};
    return (!leaves || task_.events.leaves.push_back(event)) &&
           (!enters || task_.events.enters.push_back(event));
  }

  Status apply_events(EventSorter& sorter, Events& events) {
    events.swap(task_.events);
    if (!sorter.sort(events)) return kOutOfMemory;
    using EventRun = std::span<const InterestEvent>;
    bool has_room = true;
    for_each_set(events.enters, [&](VisibleSet& set, EventRun enters) {
      has_room = has_room && set.reserve(enters.size(), grown_sets_);
    });
    if (!has_room) return kOutOfMemory;

    // Nothing that a caller can see has changed so far.
    for_each_set(events.leaves, [](VisibleSet& set, EventRun leaves) { set.remove(leaves); });
    for_each_set(events.enters, [](VisibleSet& set, EventRun enters) {
      for (const InterestEvent& enter : enters) set.add(enter.item);
    });

    for (const Id id : sight_->table.edited()) note_edges(*sight_, id);
    if (views_.has_caps) {
      for (const Change& change : list_.changes()) note_edges(*sight_, change.now.id);
      for (const Id id : shaken_) note_edges(*sight_, id);
    }
    return {};
  }

  // Visits each observer's set with its run of the sorted events.
  template <class Visit>
  void for_each_set(std::span<const InterestEvent> events, const Visit& visit) {
    WatcherTable<T>& table = sight_->table;
    for (std::size_t first = 0, end = 0; first < events.size(); first = end) {
      if (first + 4 * kAhead < events.size()) {
        NINECELL_PREFETCH(&table[events[first + 4 * kAhead].observer]);
        prefetch_ids(sight_->seen_by(table[events[first + 2 * kAhead].observer]).ids());
      }
      const Id observer = events[first].observer;
      while (end < events.size() && events[end].observer == observer) ++end;
      visit(sight_->seen_by(table[observer]), events.subspan(first, end - first));
    }
  }

  bool is_ready_ = false;
  Buffer<Edges> edges_;  // by id
  Pages grown_sets_;

  // For the update under way.
  Sight<D, T>* sight_ = nullptr;
  ViewSummary<D, T> views_;
  ChangeList<D, T> list_;
  InterestTask<D, T> task_;
  FarItems<D, T> far_items_;
  Buffer<std::uint32_t> steps_;
  Buffer<std::uint32_t> jumps_;
  Buffer<Sphere<D, T>> spheres_;
  Rows<Id> rows_;
  Buffer<Id> scratch_;
  Buffer<Suspect> suspects_;
  Buffer<Id> shaken_;  // capped observers to look at afresh
  bool gave_up_ = false;
};

}  // namespace ninecell::detail
