#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "geometry/distance.h"
#include "ninecell/index.h"
#include "world/index_access.h"

namespace ninecell::detail {

/// Measures to items by id. If it will be asked about most of them, it first copies them into a
/// table, which spares two virtual calls and several cache lines for each question.
template <int D, class T>
class ItemLookup {
 public:
  explicit ItemLookup(Allocator* allocator) : table_(allocator) {}

  /// Must be called again after the index changes. False if memory ran out.
  [[nodiscard]] bool open(const Index<D, T>& index, bool for_most_items) {
    index_ = &index;
    is_plain_ = composition_of(index) == Composition::kSingle;
    table_.clear();
    if (!for_most_items) return true;

    // Ids beyond the table, such as a few stray large ones, are looked up in the index.
    if (!table_.resize(index.size() + index.size() / 4)) return false;
    std::ranges::fill(table_, Entry{});
    index.for_each([entries = table_.data(), end = table_.size()](const Item<D, T>& item) {
      if (item.id < end) entries[item.id] = {item.box, item.mask};
      return true;
    });
    return true;
  }

  struct Entry {
    Box<D, T> box;
    Mask mask = 0;  ///< 0 if the id is absent.
  };

  [[nodiscard]] const Index<D, T>& index() const { return *index_; }

  [[nodiscard]] Entry operator[](Id id) const {
    if (id < table_.size()) [[likely]]
      return table_[id];
    const std::optional<Item<D, T>> item = index_->find(id);
    return item ? Entry{item->box, item->mask} : Entry{};
  }

  [[nodiscard]] T distance(const Box<D, T>& a, const Box<D, T>& b) const {
    return is_plain_ ? std::sqrt(squared_distance(a, b)) : index_->distance(a, b);
  }

 private:
  const Index<D, T>* index_ = nullptr;
  Buffer<Entry> table_;
  bool is_plain_ = false;
};

}  // namespace ninecell::detail
