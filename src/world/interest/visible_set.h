#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <span>

#include "ninecell/interest.h"
#include "query/workspace_state.h"

namespace ninecell::detail {

/// What an observer sees, in no order. Its memory is borrowed from elsewhere in the `Interest`,
/// and is its alone to write.
class VisibleSet {
 public:
  VisibleSet() = default;
  explicit VisibleSet(std::span<const Id> ids)
      : ids_(const_cast<Id*>(ids.data())),
        count_(static_cast<std::uint32_t>(ids.size())),
        capacity_(count_) {}

  [[nodiscard]] std::span<const Id> ids() const { return {ids_, count_}; }
  [[nodiscard]] bool contains(Id id) const { return std::ranges::find(ids(), id) != ids().end(); }

  /// Makes room for so many more. False if memory ran out.
  [[nodiscard]] bool reserve(std::size_t more, Pages& pages) {
    const std::size_t wanted = count_ + more;
    if (wanted <= capacity_) return true;
    const std::size_t capacity = wanted + wanted / 4 + 4;
    Id* const room = pages.room<Id>(capacity).data();
    if (room == nullptr) return false;
    pages.use_until(room + capacity);
    std::copy_n(ids_, count_, room);
    ids_ = room;
    capacity_ = static_cast<std::uint32_t>(capacity);
    return true;
  }

  void add(Id id) {
    assert(count_ < capacity_);
    ids_[count_++] = id;
  }

  /// The items must be there, and in order.
  void remove(std::span<const InterestEvent> leaves) {
    constexpr std::size_t kFew = 8;
    if (leaves.size() <= kFew) {
      for (const InterestEvent& leave : leaves) {
        assert(contains(leave.item));
        --count_;
        *std::find(ids_, ids_ + count_, leave.item) = ids_[count_];
      }
      return;
    }
    const auto is_leaving = [&](Id id) {
      return std::ranges::binary_search(leaves, id, {}, &InterestEvent::item);
    };
    count_ = static_cast<std::uint32_t>(std::remove_if(ids_, ids_ + count_, is_leaving) - ids_);
  }

 private:
  Id* ids_ = nullptr;
  std::uint32_t count_ = 0;
  std::uint32_t capacity_ = 0;
};

}  // namespace ninecell::detail
