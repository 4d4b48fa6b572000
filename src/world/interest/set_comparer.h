#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/hints.h"
#include "ninecell/buffer.h"
#include "ninecell/item.h"

namespace ninecell::detail {

/// Compares unsorted sets of ids by stamping one set in a table and looking up the other. An id
/// costs a few instructions, and no branch depends on it unless it is a difference.
class SetComparer {
 public:
  explicit SetComparer(Allocator* allocator) : stamps_(allocator) {}

  /// Makes room for the ids below `end`. False if memory ran out.
  [[nodiscard]] bool reserve_ids(std::size_t end) {
    const std::size_t known = stamps_.size();
    if (end <= known) return true;
    if (!stamps_.resize(end)) return false;
    std::fill(stamps_.begin() + known, stamps_.end(), 0);
    return true;
  }
  /// The same, and forgets any greater ids.
  [[nodiscard]] bool resize_ids(std::size_t end) {
    stamps_.set_size(std::min(stamps_.size(), end));
    return reserve_ids(end);
  }
  [[nodiscard]] std::size_t id_end() const { return stamps_.size(); }

  /// Calls `on_gone` for each id that is only in `before`, then `on_new` for each only in `now`.
  template <class OnGone, class OnNew>
  NINECELL_INLINE void compare(std::span<const Id> before, std::span<const Id> now, OnGone on_gone,
                               OnNew on_new) {
    const std::size_t shared = before.size() - visit_difference(before, now, on_gone);
    if (shared < now.size()) visit_difference(now, before, on_new);
  }

  /// Visits and counts the ids of `these` that `those` lacks.
  template <class Visit>
  NINECELL_INLINE std::size_t visit_difference(std::span<const Id> these, std::span<const Id> those,
                                               Visit visit) {
    Stamp* const stamps = stamps_.data();
    const Stamp stamp = fresh_stamp();
    assert(std::ranges::all_of(those, [&](Id id) { return id < id_end(); }));
    test_each(those, [=](Id id) {
      stamps[id] = stamp;
      return false;
    });
    std::size_t count = 0;
    for (std::size_t first = 0; first < these.size(); first += kWord) {
      const std::span<const Id> part = these.subspan(first, std::min(these.size() - first, kWord));
      std::uint64_t lacking = test_each(part, [=](Id id) { return stamps[id] < stamp; });
      for (; lacking != 0; lacking &= lacking - 1, ++count) visit(part[std::countr_zero(lacking)]);
    }
    return count;
  }

 private:
  using Stamp = std::uint16_t;

  static constexpr std::size_t kBlock = 8;
  static constexpr std::size_t kWord = 64;

  // Greater than any in the table.
  Stamp fresh_stamp() {
    if (latest_ == UINT16_MAX) [[unlikely]] {
      std::ranges::fill(stamps_, 0);
      latest_ = 0;
    }
    return ++latest_;
  }

  // Returns a bit for each of the first `kWord` ids. It goes by blocks that may overlap, and so
  // tests some ids twice, because the exit of a loop over single ids is always mispredicted.
  template <class Test>
  static NINECELL_INLINE std::uint64_t test_each(std::span<const Id> ids, Test test) {
    const auto block = [&](std::size_t first, std::size_t size, std::uint64_t bits = 0) {
      while (size-- > 0) bits = bits + bits + (test(ids[first + size]) ? 1 : 0);
      return bits;
    };
    std::size_t left = ids.size();
    if (left < kBlock) return block(0, left);
    std::uint64_t bits = 0;
    for (; left > kBlock; left -= kBlock) bits = block(left - kBlock, kBlock, bits);
    return bits << left | block(0, kBlock);
  }

  Buffer<Stamp> stamps_;  // by id
  Stamp latest_ = 0;
};

}  // namespace ninecell::detail
