#pragma once

#include <span>
#include <vector>

#include "ninecell/results.h"
#include "scenes/shapes.h"

namespace ninecell::bench {

/// The events of some ticks, each with a < b.
struct ContactLog {
  std::vector<Pair> ends;
  std::vector<Pair> begins;
};

/// A broad phase that was made with all its boxes, and keeps their overlapping pairs.
template <int D>
class ContactTracker {
 public:
  virtual ~ContactTracker() = default;

  /// Moves the first boxes, and appends what that caused.
  virtual void tick(std::span<const BoxF<D>> awake, ContactLog& log) = 0;
};

}  // namespace ninecell::bench
