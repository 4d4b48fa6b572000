#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/copier.h"
#include "base/paged_array.h"
#include "ninecell/item.h"

namespace ninecell::detail {

/// The items that have a range of their own.
template <class T>
class RangeTable {
 public:
  struct Entry {
    Id id;
    T range;
  };
  struct Edit {
    Id id;
    std::optional<T> before;
  };

  explicit RangeTable(Allocator* allocator)
      : entries_(allocator), places_(allocator), edits_(allocator) {}

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  /// Those since `settle`, the oldest first.
  [[nodiscard]] std::span<const Edit> edits() const { return edits_; }

  std::optional<T> operator[](Id id) const {
    const std::uint32_t* const place = places_.find(id);
    if (place == nullptr || *place == 0) return std::nullopt;
    return entries_[*place - 1].range;
  }

  /// False if memory ran out.
  [[nodiscard]] bool set(Id id, std::optional<T> range) {
    const std::optional<T> before = (*this)[id];
    if (range == before) return true;
    if (!places_.reserve(id, std::size_t{id} + 1) || !entries_.reserve(entries_.size() + 1) ||
        !edits_.push_back({id, before})) {
      return false;
    }
    if (before) erase(id);
    if (!range) return true;
    static_cast<void>(entries_.push_back({id, *range}));  // reserved
    places_[id] = static_cast<std::uint32_t>(entries_.size());
    return true;
  }

  /// Ends an update that succeeded.
  void settle() { edits_.clear(); }

  void copy(const RangeTable& from, Copier& copier) {
    copier.members(*this, from, &RangeTable::entries_, &RangeTable::places_, &RangeTable::edits_);
  }

 private:
  void erase(Id id) {
    const Entry last = entries_[entries_.size() - 1];
    entries_[places_[id] - 1] = last;
    entries_.set_size(entries_.size() - 1);
    places_[last.id] = places_[id];
    places_[id] = 0;
  }

  Buffer<Entry> entries_;
  PagedArray<std::uint32_t> places_;  // by id, counting from 1
  Buffer<Edit> edits_;
};

}  // namespace ninecell::detail
