#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "kernels/kernels.h"

namespace ninecell::detail {

/// Sorts the span of ids that `list_at` gives for each number below `count`.
template <class ListAt>
void sort_each(IdSort sort, std::size_t count, const ListAt& list_at) {
  // Not in order, since the vector of one list would wait for the store of the list before.
  constexpr std::size_t kStride = 8;
  constexpr std::size_t kInCache = 128;
  for (std::size_t first = 0; first < count; first += kInCache) {
    const std::size_t end = std::min(first + kInCache, count);
    for (std::size_t i = first; i < end; ++i) {  // the strides hide their order from the processor
      const std::span<Id> list = list_at(i);
      NINECELL_PREFETCH(list.data() + list.size() / 2);
      NINECELL_PREFETCH(list.data() + list.size());
    }
    for (std::size_t start = first; start < first + kStride; ++start) {
      for (std::size_t i = start; i < end; i += kStride) {
        const std::span<Id> list = list_at(i);
        sort(list.data(), list.size());
      }
    }
  }
}

}  // namespace ninecell::detail
