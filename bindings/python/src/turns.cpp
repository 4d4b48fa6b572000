#include "turns.h"

#include <condition_variable>
#include <mutex>

#include "caching_allocator.h"
#include "failure.h"
#include "ninecell/inspect.h"
#include "released_gil.h"

#ifndef _WIN32
#include <pthread.h>
#endif

namespace ninecell::python {
namespace {

struct Gate {
  std::mutex mutex;
  std::condition_variable changed;
  std::size_t writers = 0;
  std::uint64_t forks = 0;
};

// Never destroyed, since a daemon thread may use it while the process exits.
Gate* gate = new Gate;

thread_local const Turns::Turn* latest_turn = nullptr;

}  // namespace

Turns::Turn::Turn(const Turns& turns, Role role) : turns_(turns), role_(role), outer_(latest_turn) {
  const bool writes = role == Role::kWriter;
  require(!(writes && is_nested()),
          "a signal's handler cannot update the index whose query it interrupted");
  // The call that a handler interrupted may be, or hold up, a waiting writer.
  const bool is_in_handler = ReleasedGil::current()->is_nested();

  std::unique_lock lock(gate->mutex);
  Counts& counts = turns.counts_;
  forks_ = gate->forks;
  if (counts.forks != forks_) counts = {.forks = forks_};
  const auto is_free = [&] {
    if (counts.has_writer) return false;
    return writes ? counts.readers == 0 : counts.waiting_writers == 0 || is_in_handler;
  };
  counts.waiting_writers += writes ? 1 : 0;
  bool is_interrupted = false;
  while (!is_interrupted && !is_free()) {
    gate->changed.wait_for(lock, ReleasedGil::kPollPeriod);
    if (is_free()) break;
    lock.unlock();
    is_interrupted = ReleasedGil::current()->poll();
    lock.lock();
  }
  counts.waiting_writers -= writes ? 1 : 0;
  if (is_interrupted) throw Interrupted();
  counts.has_writer = writes;
  ++(writes ? gate->writers : counts.readers);
  latest_turn = this;
}

Turns::Turn::~Turn() {
  latest_turn = outer_;
  const std::lock_guard lock(gate->mutex);
  if (forks_ != gate->forks) return;
  turns_.counts_.has_writer = false;
  --(role_ == Role::kWriter ? gate->writers : turns_.counts_.readers);
  gate->changed.notify_all();
}

bool Turns::Turn::is_nested() const {
  const Turn* turn = outer_;
  while (turn != nullptr && &turn->turns_ != &turns_) turn = turn->outer_;
  return turn != nullptr;
}

void Turns::prepare_for_forks() {
#ifndef _WIN32
  // What is made on first use must not be half made at a fork.
  static_cast<void>(is_supported(InstructionSet::kBest));
  static_cast<void>(CachingAllocator::shared());
  const auto before = [] {
    std::unique_lock lock(gate->mutex);
    gate->changed.wait(lock, [] { return gate->writers == 0; });
    static_cast<void>(lock.release());
    CachingAllocator::shared()->mutex().lock();
  };
  const auto in_parent = [] {
    CachingAllocator::shared()->mutex().unlock();
    gate->mutex.unlock();
  };
  const auto in_child = [] {
    CachingAllocator::shared()->mutex().unlock();
    const std::uint64_t forks = gate->forks + 1;
    new (gate) Gate();  // The old one counts waiters that are gone, so it cannot even be destroyed.
    gate->forks = forks;
    ReleasedGil::set_main_thread(PyThread_get_thread_ident());
  };
  if (pthread_atfork(before, in_parent, in_child) != 0) throw std::bad_alloc();
#endif
}

}  // namespace ninecell::python
