#pragma once

#include <cstddef>
#include <optional>

#include "base/copier.h"
#include "ninecell/item.h"

namespace ninecell::detail {

/// What each item that has left the scenery was until then, by id. It stays if the item goes back.
template <int D, class T>
class FormerScenery {
 public:
  explicit FormerScenery(Allocator* allocator) : items_(allocator) {}

  [[nodiscard]] bool reserve(Id id) { return items_.reserve(id, std::size_t{id} + 1); }
  void remember(const Item<D, T>& item) { items_[item.id] = item; }
  [[nodiscard]] bool contains(Id id) const {
    return items_.find(id) != nullptr && items_[id].has_value();
  }
  void forget(Id id) {
    if (auto* item = items_.find(id)) item->reset();
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    items_.for_each_span(0, items_.end(), [&](std::size_t /*first*/, auto items) {
      for (const auto& item : items) {
        if (item) visit(*item);
      }
    });
  }
  template <class Keep>
  void keep_if(const Keep& keep) {
    for_each([&](Item<D, T> item) {
      if (!keep(item.id)) forget(item.id);
    });
  }

  void copy(const FormerScenery& from, Copier& copier) { copier.copy(items_, from.items_); }
  [[nodiscard]] std::size_t bytes() const { return items_.bytes(); }

 private:
  PagedArray<std::optional<Item<D, T>>> items_;
};

}  // namespace ninecell::detail
