#pragma once

#include "ninecell/interest.h"
#include "query/pair_order.h"

namespace ninecell::detail {

struct Events {
  explicit Events(Allocator* allocator) : leaves(allocator), enters(allocator) {}

  void clear() {
    leaves.clear();
    enters.clear();
  }
  void swap(Events& other) noexcept {
    leaves.swap(other.leaves);
    enters.swap(other.enters);
  }

  Buffer<InterestEvent> leaves;
  Buffer<InterestEvent> enters;
};

/// Puts events in order of (observer, item). Its calls return false if memory ran out.
class EventSorter {
 public:
  explicit EventSorter(Allocator* allocator) : scratch_(allocator) {}

  [[nodiscard]] bool sort(Buffer<InterestEvent>& events) { return sort_pairs(events, scratch_); }
  [[nodiscard]] bool sort(Events& events) { return sort(events.leaves) && sort(events.enters); }

 private:
  Buffer<Id> scratch_;
};

}  // namespace ninecell::detail
