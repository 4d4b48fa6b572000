#pragma once

#include <nanobind/nanobind.h>

#include <algorithm>
#include <functional>
#include <mutex>
#include <shared_mutex>
#include <utility>
#include <variant>

#include "arrays.h"
#include "ninecell/config.h"

namespace ninecell::python {

/// An index of any format that Python's threads share. Each call lets go of the GIL, then waits
/// its turn: readers run together, and a writer alone.
class SharedIndex {
 public:
  using Core = std::variant<IndexPtr<2, float>, IndexPtr<3, float>, IndexPtr<2, double>,
                            IndexPtr<3, double>>;

  explicit SharedIndex(Core core) : core_(std::move(core)) {}

  template <class Function>
  auto write(const Function& function) {
    const nb::gil_scoped_release released;
    const std::lock_guard turn(turnstile_);
    const std::lock_guard lock(mutex_);
    return std::visit([&](const auto& index) { return function(*index); }, core_);
  }

  template <class Function>
  auto read(const Function& function) const {
    return read(*this, [&](const auto& index, const auto& /*same*/) { return function(index); });
  }

  /// Calls `function(index, other)`. They may be the same.
  template <class Function>
  auto read(const SharedIndex& other, const Function& function) const {
    require(core_.index() == other.core_.index(), "the indexes differ in dimensions or dtype");
    const nb::gil_scoped_release released;
    // Always in one order, or two joins and two waiting writers could block each other for good.
    const auto [first, second] = std::minmax({this, &other}, std::less<>());
    const auto first_lock = first->lock_to_read();
    const auto second_lock = second != first ? second->lock_to_read() : ReadLock();
    const auto call = [&]<class Pointer>(const Pointer& index) {
      return function(std::as_const(*index), std::as_const(*std::get<Pointer>(other.core_)));
    };
    return std::visit(call, core_);
  }

 private:
  using ReadLock = std::shared_lock<std::shared_mutex>;

  ReadLock lock_to_read() const {
    const std::lock_guard turn(turnstile_);
    return ReadLock(mutex_);
  }

  Core core_;
  /// Held by a waiting writer, so that a stream of readers cannot keep it out.
  mutable std::mutex turnstile_;
  mutable std::shared_mutex mutex_;
};

using IndexClass = nb::class_<SharedIndex>;

void bind_creation(IndexClass& index);
void bind_updates(IndexClass& index);
void bind_contents(IndexClass& index);
void bind_queries(IndexClass& index);
void bind_pairs(IndexClass& index);
void bind_interest(nb::module_& module);

}  // namespace ninecell::python
