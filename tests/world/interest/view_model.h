#pragma once

#include <iterator>

#include "world/model.h"

namespace ninecell::test {

/// Keeps each view by the rules as they are stated, with a loop over all pairs.
template <int D, class T>
struct ViewModel {
  std::map<Id, View<T>> views;
  std::map<Id, T> ranges;
  std::function<bool(Id, Id)> filter;
  IdPairs seen;  ///< In order.

  /// Takes the step that `interest` has just taken, and compares the two.
  void check(const Interest<D, T>& interest, const Index<D, T>& index, const Ids& reused) {
    IdPairs old = seen;
    std::erase_if(old, [&](auto pair) {
      return std::ranges::count(reused, pair.first) + std::ranges::count(reused, pair.second) > 0;
    });
    const IdPairs before = std::exchange(seen, scan(index, old));
    IdPairs kept;
    IdPairs leaves;
    IdPairs enters;
    std::ranges::set_intersection(old, seen, std::back_inserter(kept));
    std::ranges::set_difference(before, kept, std::back_inserter(leaves));
    std::ranges::set_difference(seen, kept, std::back_inserter(enters));
    ASSERT_EQ(as_id_pairs(interest.leaves()), leaves);
    ASSERT_EQ(as_id_pairs(interest.enters()), enters);

    IdPairs visible;
    for (Id id = 0; id < kIdEnd; ++id) {
      for (const Id item : sorted(interest.visible(id))) visible.emplace_back(id, item);
    }
    ASSERT_EQ(visible, seen);
  }

  void check_observers(Interest<D, T>& interest) const {
    IdPairs listed;
    for (Id id = 0; id < kIdEnd; ++id) {
      const std::span<const Id> observers = interest.observers_of(id).value();
      ASSERT_TRUE(std::ranges::is_sorted(observers));
      for (const Id observer : observers) listed.emplace_back(observer, id);
    }
    std::ranges::sort(listed);
    ASSERT_EQ(listed, seen);
  }

 private:
  static constexpr Id kIdEnd = 1000;

  [[nodiscard]] IdPairs scan(const Index<D, T>& index, const IdPairs& old) const {
    std::vector<std::pair<Item<D, T>, std::optional<T>>> items;
    index.for_each([&](const Item<D, T>& item) {
      items.emplace_back(
          item, ranges.contains(item.id) ? std::optional(ranges.at(item.id)) : std::nullopt);
      return true;
    });
    IdPairs now;
    for (const auto& [observer, view] : views) {
      const std::optional<Item<D, T>> own = index.find(observer);
      if (!own) continue;
      const T margin = view.leave_radius > view.radius ? view.leave_radius - view.radius : 0;
      std::vector<std::pair<T, Id>> ranked;
      for (const auto& [item, range] : items) {
        if (item.id == observer || (item.mask & view.mask) == 0 ||
            (item.mask & view.all) != view.all || (item.mask & view.none) != 0) {
          continue;
        }
        const T apart =
            std::max<T>(index.distance(own->box, item.box) - (own->radius + item.radius), 0);
        if (apart > (range ? *range + margin : std::max(view.radius, view.leave_radius))) continue;
        const bool was_seen = std::ranges::binary_search(old, std::pair(observer, item.id));
        if (!was_seen && apart > range.value_or(view.radius)) continue;
        if (filter && !filter(observer, item.id)) continue;
        ranked.emplace_back(was_seen ? apart - view.swap_margin : apart, item.id);
      }
      std::ranges::sort(ranked);
      ranked.resize(std::min<std::size_t>(ranked.size(), view.max_visible));
      for (const auto& [apart, id] : ranked) now.emplace_back(observer, id);
    }
    std::ranges::sort(now);
    return now;
  }
};

}  // namespace ninecell::test
