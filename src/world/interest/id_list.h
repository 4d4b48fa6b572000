#pragma once

#include <cstddef>
#include <span>

#include "base/hints.h"
#include "ninecell/item.h"

namespace ninecell::detail {

/// A list in borrowed memory that has room for one more than it will hold.
struct IdList {
  Id* first;
  std::size_t count = 0;

  /// Does not branch: who stays in view is too hard to predict.
  void add_if(bool wanted, Id id) {
    first[count] = id;
    count += wanted ? 1 : 0;
  }

  [[nodiscard]] std::span<const Id> ids() const { return {first, count}; }
};

// Not a lambda, since GCC drops a call that does nothing but prefetch.
NINECELL_INLINE void prefetch_ids(std::span<const Id> ids) {
  constexpr std::size_t kHalfLine = 8;
  NINECELL_PREFETCH(ids.data());
  if (ids.size() <= kHalfLine) return;
  NINECELL_PREFETCH(ids.data() + ids.size() / 2);
  NINECELL_PREFETCH(&ids.back());
}

}  // namespace ninecell::detail
