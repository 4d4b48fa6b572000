#pragma once

#include <cstdint>

#include "index/journal.h"
#include "ninecell/results.h"

namespace ninecell::detail {

/// What one update reports.
struct ContactEvents {
  explicit ContactEvents(Allocator* allocator) : ends(allocator), begins(allocator) {}

  void clear() {
    ends.clear();
    begins.clear();
  }

  Buffer<Pair> ends;
  Buffer<Pair> begins;
};

/// The ids that were inserted since the last update. Their old pairs were another item's.
class Newcomers {
 public:
  Newcomers(const Journal& journal, std::uint64_t births_before)
      : journal_(journal.births() > births_before ? &journal : nullptr), before_(births_before) {}

  [[nodiscard]] bool has(Id id) const {
    return journal_ != nullptr && journal_->is_born_after(id, before_);
  }
  [[nodiscard]] bool has_one_of(Pair pair) const { return has(pair.a) || has(pair.b); }

 private:
  const Journal* journal_;  // null if there are none
  std::uint64_t before_;
};

}  // namespace ninecell::detail
