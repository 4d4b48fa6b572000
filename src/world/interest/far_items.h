#pragma once

#include <algorithm>
#include <cstddef>

#include "world/interest/events.h"
#include "world/interest/sight.h"

namespace ninecell::detail {

/// The items whose range may bring them into a view from beyond its radius. Either every observer
/// tries an item, or the item searches for its observers.
template <int D, class T>
class FarItems {
 public:
  explicit FarItems(Allocator* allocator) : for_all_(allocator), for_some_(allocator) {}

  /// For an update that will ask about so many `observers`, whose radii are at least as given.
  Status collect(const Sight<D, T>& sight, T least_radius, std::size_t observers,
                 EventSorter& sorter) {
    for_all_.clear();
    for_some_.clear();
    id_end_ = 0;
    if (observers == 0) return {};
    for (const auto& [id, range] : sight.ranges.entries()) {
      if (range <= least_radius) continue;
      const Item<D, T> item = sight.items[id];
      if (item.mask == 0) continue;
      id_end_ = std::max(id_end_, std::size_t{id} + 1);
      if (range == kInfinity<T> || observers <= kTriesPerSearch) {
        if (!for_all_.push_back(id)) return kOutOfMemory;
      } else if (const Status status = search(sight, item, range); !status) {
        return status;
      }
    }
    return sorter.sort(for_some_) ? Status() : kOutOfMemory;
  }

  /// Past every item.
  [[nodiscard]] std::size_t id_end() const { return id_end_; }

  /// Lists the items that an observer must try, each once. False if memory ran out.
  [[nodiscard]] bool list(Id observer, Buffer<Id>& ids) const {
    const auto own = std::ranges::equal_range(for_some_, observer, {}, &InterestEvent::observer);
    if (!ids.resize(for_all_.size() + own.size())) return false;
    std::ranges::transform(own, std::ranges::copy(for_all_, ids.begin()).out, &InterestEvent::item);
    return true;
  }

 private:
  static constexpr std::size_t kTriesPerSearch = 32;

  Status search(const Sight<D, T>& sight, const Item<D, T>& item, T range) {
    bool has_room = true;
    const Status status = visit_near(sight.items.index(), item, range, {}, [&](Id id) {
      if (sight.table.number_of(id) != WatcherTable<T>::kNone)
        has_room = has_room && for_some_.push_back({id, item.id});
      return has_room;
    });
    return has_room ? status : kOutOfMemory;
  }

  Buffer<Id> for_all_;
  Buffer<InterestEvent> for_some_;
  std::size_t id_end_ = 0;
};

}  // namespace ninecell::detail
