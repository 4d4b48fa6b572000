#pragma once

#include "released_gil.h"
#include "support/thread_pool.h"

namespace ninecell::python {

/// The threads of one call; 0 means all cores. None outlives it, so a process may fork between.
class Workers : public bindings::ThreadPool {
 public:
  using ThreadPool::ThreadPool;

  Executor* get() { return this; }
};

/// For a call that changes nothing, and so may end as soon as a signal's handler raises.
class QueryWorkers final : public Workers {
 public:
  using Workers::Workers;

  bool stop_requested() override { return call_->poll(); }

 private:
  ReleasedGil* call_ = ReleasedGil::current();
};

}  // namespace ninecell::python
