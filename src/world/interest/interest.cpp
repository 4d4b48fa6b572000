#include "ninecell/interest.h"

#include <utility>

#include "base/stamp.h"
#include "geometry/checks.h"
#include "world/interest/interest_state.h"

namespace ninecell {
namespace {

constexpr Id kIdLimit = Id{1} << 26;

template <class State>
bool ensure(State*& state, Allocator* allocator) {
  if (state == nullptr) state = detail::make_owned<State>(allocator, allocator).release();
  return state != nullptr;
}

}  // namespace

template <int D, class T>
Interest<D, T>::Interest(Interest&& other) noexcept
    : allocator_(other.allocator_), state_(std::exchange(other.state_, nullptr)) {}

template <int D, class T>
Interest<D, T>& Interest<D, T>::operator=(Interest&& other) noexcept {
  std::swap(allocator_, other.allocator_);
  std::swap(state_, other.state_);
  return *this;
}

template <int D, class T>
Interest<D, T>::~Interest() {
  delete state_;
}

template <int D, class T>
Status Interest<D, T>::watch(Id observer, const View<T>& view) {
  if (observer >= kIdLimit) return detail::out_of_range("an observer's id is 2^26 or more");
  if (const Status status = detail::check_radius(view.radius); !status) return status;
  if (view.leave_radius != 0 && !(view.leave_radius >= view.radius)) {
    return detail::invalid("the leave radius is less than the radius, or NaN");
  }
  if (!(view.swap_margin >= 0)) return detail::invalid("the swap margin is negative or NaN");
  if (!ensure(state_, allocator_)) return detail::kOutOfMemory;
  return state_->sight.table.watch(observer, view);
}

template <int D, class T>
Status Interest<D, T>::unwatch(Id observer) {
  if (state_ != nullptr && state_->sight.table.unwatch(observer)) return {};
  return {Code::kUnknownId, "the id is not an observer"};
}

template <int D, class T>
Status Interest<D, T>::set_range(Id item, std::optional<T> range) {
  if (range && item >= kIdLimit)
    return detail::out_of_range("the id of an item with a range is 2^26 or more");
  if (range && !(*range >= 0)) return detail::invalid("the range is negative or NaN");
  const bool is_set = ensure(state_, allocator_) && state_->sight.ranges.set(item, range);
  return is_set ? Status() : detail::kOutOfMemory;
}

template <int D, class T>
Status Interest<D, T>::remove(Id item) {
  return state_ == nullptr ? Status() : state_->remove(item);
}

template <int D, class T>
Status Interest<D, T>::copy_from(const Interest& other) {
  if (this == &other) return {};
  if (other.state_ == nullptr) {
    delete std::exchange(state_, nullptr);
    return {};
  }
  const bool is_copied = ensure(state_, allocator_) && state_->copy_from(*other.state_);
  return is_copied ? Status() : detail::kOutOfMemory;
}

template <int D, class T>
Status Interest<D, T>::update(const Index<D, T>& index, const InterestOptions& options) {
  return state_ == nullptr ? Status() : state_->update(index, options);
}

template <int D, class T>
std::span<const InterestEvent> Interest<D, T>::leaves() const {
  if (state_ == nullptr) return {};
  return state_->events.leaves;
}

template <int D, class T>
std::span<const InterestEvent> Interest<D, T>::enters() const {
  if (state_ == nullptr) return {};
  return state_->events.enters;
}

template <int D, class T>
std::span<const Id> Interest<D, T>::visible(Id observer) const {
  if (state_ == nullptr) return {};
  const std::uint32_t number = state_->sight.table.number_of(observer);
  if (number == detail::WatcherTable<T>::kNone) return {};
  return state_->sight.table.watchers()[number].visible[state_->sight.parity.last()].ids();
}

template <int D, class T>
Result<std::span<const Id>> Interest<D, T>::observers_of(Id item) {
  if (state_ == nullptr) return std::span<const Id>();
  if (!state_->observers.keep(state_->sight.table, state_->sight.parity))
    return detail::kOutOfMemory;
  return state_->observers[item];
}

NINECELL_STAMP_CLASS(Interest)

}  // namespace ninecell
