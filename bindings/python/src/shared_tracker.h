#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <variant>

#include "shared_index.h"

namespace ninecell::python {

/// An `Interest` or `Contacts` that follows one index, which Python keeps alive. Its calls take
/// turns.
template <template <int, class> class Tracker>
class SharedTracker {
 public:
  template <class... Reals>
  explicit SharedTracker(const SharedIndex& index, Reals... settings) : index_(index) {
    index.read([&]<int D, class T>(const Index<D, T>&) {
      core_.template emplace<Tracker<D, T>>(static_cast<T>(settings)...);
    });
  }

  /// Calls `function(tracker, index)`.
  template <class Function>
  void use(const Function& function) {
    index_.read([&]<int D, class T>(const Index<D, T>& index) {
      const Turns::Turn turn(turns_, Turns::Role::kWriter);
      function(std::get<Tracker<D, T>>(core_), index);
    });
  }

  void copy_from(SharedTracker& other) {
    if (&other == this) return;
    const ReleasedGil released;
    // Always in one order, or two copies could block each other for good.
    const auto [first, second] = std::minmax({this, &other}, std::less<>());
    const Turns::Turn one(first->turns_, Turns::Role::kWriter);
    const Turns::Turn two(second->turns_, Turns::Role::kWriter);
    require(core_.index() == other.core_.index(), "the indexes differ in dimensions or dtype");
    std::visit([&]<class Core>(Core& core) { check(core.copy_from(std::get<Core>(other.core_))); },
               core_);
  }

 private:
  const SharedIndex& index_;
  Turns turns_;
  std::variant<Tracker<2, float>, Tracker<3, float>, Tracker<2, double>, Tracker<3, double>> core_;
};

/// Records of two ids, as rows.
template <class Event>
void copy_events(std::span<const Event> events, Output& output) {
  auto* next = output.allocate<std::int64_t>({events.size(), 2});
  for (const auto [first, second] : events) {
    *next++ = first;
    *next++ = second;
  }
}

}  // namespace ninecell::python
