#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "ninecell/item.h"

namespace ninecell::detail {

/// For each bit of a mask, the bits that it meets. It is symmetric.
struct MeetingTable {
  std::array<Mask, 32> rows{};

  [[nodiscard]] bool meet(Mask a, Mask b) const {
    for (; a != 0; a &= a - 1) {
      if ((rows[std::countr_zero(a)] & b) != 0) return true;
    }
    return false;
  }

  [[nodiscard]] bool all_meet() const {
    return std::ranges::all_of(rows, [](Mask row) { return row == kAllMasks; });
  }

  friend bool operator==(const MeetingTable&, const MeetingTable&) = default;
};

}  // namespace ninecell::detail
