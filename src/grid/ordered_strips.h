#pragma once

#include <algorithm>
#include <span>

#include "grid/strip.h"

namespace ninecell::detail {

/// The first of some ordered strips that is not before `key`. Quick if that is an early one.
inline const Strip* gallop_to(const Strip* first, const Strip* last, const StripKey& key) {
  std::ptrdiff_t stride = 1;
  for (; stride < last - first && first[stride - 1].key < key; stride *= 2) first += stride;
  return std::partition_point(first, first + std::min(stride, last - first),
                              [&](const Strip& strip) { return strip.key < key; });
}

/// Calls `visit` for each of the ordered `strips` that touches `range`, until it returns false. It
/// leaps over the rest of each row and layer, so empty space costs nothing.
template <class Visit>
bool for_each_strip_in(std::span<const Strip> strips, const CellRange& range, int level,
                       const Visit& visit) {
  const StripKey first = StripKey::of(range.min, level);
  const StripKey last = StripKey::of(range.max, level);
  const Strip* const end = strips.data() + strips.size();
  const Strip* strip =
      std::partition_point(strips.data(), end, [&](const Strip& each) { return each.key < first; });
  while (strip != end && !(last < strip->key)) {
    auto [x, y, z] = strip->key.packed;
    if (range.touches(strip->key.cells())) {
      if (!visit(*strip++)) return false;
      continue;
    }
    if (y >= range.min[1] && x > last.packed[0]) ++y;
    if (y > range.max[1]) ++z;
    if (y > range.max[1] || y < range.min[1]) y = range.min[1];
    strip = gallop_to(strip + 1, end, {{first.packed[0], y, z}});
  }
  return true;
}

}  // namespace ninecell::detail
