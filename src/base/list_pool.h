#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "base/copier.h"

namespace ninecell::detail {

/// Many short lists of ascending numbers in one pool. Each is named by a `List` that its owner
/// keeps, and has a block whose size is a power of two.
class ListPool {
 public:
  struct List {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    std::uint32_t capacity = 0;
  };

  explicit ListPool(Allocator* allocator) : values_(allocator) { free_.fill(kNone); }

  /// Valid until the next `insert`.
  std::span<std::uint32_t> operator[](const List& list) {
    return {values_.data() + list.first, list.size};
  }
  std::span<const std::uint32_t> operator[](const List& list) const {
    return {values_.data() + list.first, list.size};
  }

  /// False if memory ran out.
  [[nodiscard]] bool insert(List& list, std::uint32_t value) {
    if (list.size == list.capacity && !grow(list)) return false;
    std::uint32_t* const first = values_.data() + list.first;
    std::uint32_t* place = first + list.size++;
    for (; place > first && place[-1] > value; --place) *place = place[-1];
    *place = value;
    return true;
  }

  /// The value must be there.
  void erase(List& list, std::uint32_t value) {
    const std::span<std::uint32_t> values = (*this)[list];
    std::shift_left(std::ranges::lower_bound(values, value), values.end(), 1);
    --list.size;
  }

  /// Every `List` must be reset too.
  void clear() {
    values_.clear();
    free_.fill(kNone);
  }

  void copy(const ListPool& from, Copier& copier) {
    copier.members(*this, from, &ListPool::values_, &ListPool::free_);
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  bool grow(List& list) {
    const std::uint32_t capacity = std::max(2 * list.capacity, 4U);
    std::uint32_t& free = free_[std::countr_zero(capacity)];
    auto first = static_cast<std::uint32_t>(values_.size());
    if (free != kNone) {
      first = std::exchange(free, values_[free]);
    } else if (capacity > kNone / 2 - first || !values_.resize(first + capacity)) {
      return false;
    }
    std::copy_n(values_.data() + list.first, list.size, values_.data() + first);
    if (list.capacity > 0)
      values_[list.first] = std::exchange(free_[std::countr_zero(list.capacity)], list.first);
    list = {first, list.size, capacity};
    return true;
  }

  Buffer<std::uint32_t> values_;
  std::array<std::uint32_t, 32> free_;  // by size, linked through the first value of each block
};

}  // namespace ninecell::detail
