#pragma once

#include <algorithm>
#include <span>

#include "base/list_pool.h"
#include "base/paged_array.h"
#include "world/interest/watcher_table.h"

namespace ninecell::detail {

/// For each item, who sees it. The lists cost nothing until they are asked for.
class ObserverLists {
 public:
  explicit ObserverLists(Allocator* allocator) : pool_(allocator), lists_(allocator) {}

  /// Builds the lists if they are not being kept. False if memory ran out.
  template <class T>
  [[nodiscard]] bool keep(WatcherTable<T>& table, Parity parity) {
    if (is_kept_) return true;
    pool_.clear();
    lists_.for_each_span(0, lists_.end(), [](std::size_t /*first*/, std::span<List> lists) {
      std::ranges::fill(lists, List{});
    });
    for (Id observer = 0; observer < table.id_end(); ++observer) {
      const Watcher<T>* const watcher = table.find(observer);
      if (watcher == nullptr) continue;
      for (const Id item : watcher->visible[parity.last()].ids()) {
        if (!add({observer, item})) return false;
      }
    }
    is_kept_ = true;
    return true;
  }

  std::span<const Id> operator[](Id item) const {
    const List* const list = lists_.find(item);
    return list == nullptr ? std::span<const Id>() : pool_[*list];
  }

  /// Without the memory for it, the lists are dropped, to be built again when asked for.
  void play(std::span<const InterestEvent> leaves, std::span<const InterestEvent> enters) {
    if (!is_kept_) return;
    // Backwards, so that an item which leaves all views at once shifts nothing.
    for (auto leave = leaves.rbegin(); leave != leaves.rend(); ++leave)
      pool_.erase(lists_[leave->item], leave->observer);
    is_kept_ = std::ranges::all_of(enters, [this](InterestEvent enter) { return add(enter); });
  }

  void copy(const ObserverLists& from, Copier& copier) {
    copier.copy(is_kept_, from.is_kept_);
    if (from.is_kept_) copier.members(*this, from, &ObserverLists::pool_, &ObserverLists::lists_);
  }

 private:
  using List = ListPool::List;

  [[nodiscard]] bool add(InterestEvent pair) {
    if (lists_.find(pair.item) == nullptr && !lists_.reserve(pair.item, std::size_t{pair.item} + 1))
      return false;
    return pool_.insert(lists_[pair.item], pair.observer);
  }

  ListPool pool_;
  PagedArray<List> lists_;  // by item
  bool is_kept_ = false;
};

}  // namespace ninecell::detail
