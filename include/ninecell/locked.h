#pragma once

#include <mutex>
#include <shared_mutex>
#include <utility>

#include "ninecell/config.h"

namespace ninecell {

/// An index behind a reader-writer lock. Simpler than `Snapshots`, but readers wait for the writer.
/// A thread must not call it again from inside `read` or `write`.
template <int D, class T>
class Locked {
 public:
  explicit Locked(IndexPtr<D, T> index) : index_(std::move(index)) {}

  /// Calls `function(const Index&)`, perhaps beside other readers, and returns what it returns.
  template <class Function>
  auto read(Function&& function) const {
    const auto lock = wait_in_line<std::shared_lock<std::shared_mutex>>();
    return std::forward<Function>(function)(std::as_const(*index_));
  }

  /// Calls `function(Index&)` alone, and returns what it returns.
  template <class Function>
  auto write(Function&& function) {
    const auto lock = wait_in_line<std::unique_lock<std::shared_mutex>>();
    return std::forward<Function>(function)(*index_);
  }

 private:
  // A waiting writer holds the line, or a stream of overlapping readers could starve it for ever.
  template <class Lock>
  Lock wait_in_line() const {
    const std::lock_guard first_in_line(line_);
    return Lock(access_);
  }

  IndexPtr<D, T> index_;
  mutable std::mutex line_;
  mutable std::shared_mutex access_;
};

}  // namespace ninecell
