#pragma once

#include <cstddef>
#include <optional>

#include "support/thread_pool.h"

namespace ninecell::python {

/// The threads of one call; 0 means all cores. None outlives it, so a process may fork between.
class Workers {
 public:
  explicit Workers(std::size_t count) {
    if (count != 1) pool_.emplace(count);
  }

  Executor* get() { return pool_ ? &*pool_ : nullptr; }

 private:
  std::optional<bindings::ThreadPool> pool_;
};

}  // namespace ninecell::python
