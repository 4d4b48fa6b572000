#pragma once

#include <cstddef>

#include "ninecell/callback.h"

namespace ninecell {

/// Lends threads to a batch call. The library starts none of its own; null means the calling
/// thread alone. Results do not depend on the executor. `ninecell/tbb.h` has a ready one.
class Executor {
 public:
  virtual ~Executor() = default;
  /// How many tasks can run at once.
  [[nodiscard]] virtual std::size_t concurrency() const = 0;
  /// Calls `task(0)` to `task(count - 1)`, on any threads and in any order, and waits for all.
  virtual void parallel_for(std::size_t count, Callback<void(std::size_t)> task) = 0;
  /// A long query asks this now and then, on any of its threads. Once true it must stay true. The
  /// query then ends early, and what it returns is to be thrown away. Updates never ask.
  [[nodiscard]] virtual bool stop_requested() { return false; }
};

}  // namespace ninecell
