#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

#include "ninecell/item.h"

namespace ninecell::detail {

/// An observer seldom has more events of one kind in a tick. Sorting or copying always this many,
/// whatever their number, is faster than a mispredicted branch.
inline constexpr std::size_t kFewIds = 4;

/// A list in borrowed memory that has room for `kFewIds` more than it will hold.
struct IdList {
  Id* first;
  std::size_t count = 0;

  /// Does not branch: who stays in view is too hard to predict.
  void add_if(bool wanted, Id id) {
    first[count] = id;
    count += wanted ? 1 : 0;
  }

  /// Sorts the list, and also writes it to `copy`.
  void sort_into(Id* copy) const {
    if (count > kFewIds) [[unlikely]] {
      std::sort(first, first + count);
      std::memmove(copy, first, count * sizeof(Id));
      return;
    }
    std::array<Id, kFewIds> ids;
    for (std::size_t i = 0; i < kFewIds; ++i) ids[i] = first[i] | (Id{0} - Id{i >= count});
    const auto order = [&](std::size_t low, std::size_t high) {
      const Id swap = (ids[low] ^ ids[high]) & (Id{0} - Id{ids[high] < ids[low]});
      ids[low] ^= swap;
      ids[high] ^= swap;
    };
    order(0, 1);
    order(2, 3);
    order(0, 2);
    order(1, 3);
    order(1, 2);
    for (std::size_t i = 0; i < kFewIds; ++i) first[i] = copy[i] = ids[i];
  }
};

}  // namespace ninecell::detail
