#include "ninecell/contacts.h"

#include <utility>

#include "base/stamp.h"
#include "world/contacts/contact_state.h"

namespace ninecell {

template <int D, class T>
Contacts<D, T>::Contacts(T radius, Allocator* allocator) : radius_(radius), allocator_(allocator) {
  meets_.fill(kAllMasks);
}

template <int D, class T>
Contacts<D, T>::Contacts(Contacts&& other) noexcept
    : radius_(other.radius_),
      meets_(other.meets_),
      allocator_(other.allocator_),
      state_(std::exchange(other.state_, nullptr)) {}

template <int D, class T>
Contacts<D, T>& Contacts<D, T>::operator=(Contacts&& other) noexcept {
  std::swap(radius_, other.radius_);
  std::swap(meets_, other.meets_);
  std::swap(allocator_, other.allocator_);
  std::swap(state_, other.state_);
  return *this;
}

template <int D, class T>
Contacts<D, T>::~Contacts() {
  delete state_;
}

template <int D, class T>
void Contacts<D, T>::set_meeting(Mask a, Mask b, bool meet) {
  for (std::size_t bit = 0; bit < meets_.size(); ++bit) {
    const Mask others = ((a >> bit & 1) != 0 ? b : 0) | ((b >> bit & 1) != 0 ? a : 0);
    meets_[bit] = meet ? meets_[bit] | others : meets_[bit] & ~others;
  }
}

template <int D, class T>
Status Contacts<D, T>::update(const Index<D, T>& index, const ContactOptions& options) {
  if (!make_state()) return detail::kOutOfMemory;
  return state_->update(index, radius_, {meets_}, options.executor);
}

template <int D, class T>
Status Contacts<D, T>::copy_from(const Contacts& other) {
  if (&other == this) return {};
  const detail::ContactState<D, T> unused(allocator_);
  const auto pass = [&](detail::Copier& copier) {
    state_->copy(other.state_ == nullptr ? unused : *other.state_, copier);
    copier.members(*this, other, &Contacts::radius_, &Contacts::meets_);
  };
  return make_state() && detail::Copier::run(pass) ? Status() : detail::kOutOfMemory;
}

template <int D, class T>
std::span<const Pair> Contacts<D, T>::ends() const {
  if (state_ == nullptr) return {};
  return state_->events().ends;
}

template <int D, class T>
std::span<const Pair> Contacts<D, T>::begins() const {
  if (state_ == nullptr) return {};
  return state_->events().begins;
}

template <int D, class T>
std::size_t Contacts<D, T>::size() const {
  return state_ == nullptr ? 0 : state_->size();
}

template <int D, class T>
void Contacts<D, T>::for_each(Visitor<Pair> visitor) const {
  if (state_ != nullptr) state_->for_each(visitor);
}

template <int D, class T>
bool Contacts<D, T>::make_state() {
  if (state_ == nullptr)
    state_ = detail::make_owned<detail::ContactState<D, T>>(allocator_, allocator_).release();
  return state_ != nullptr;
}

NINECELL_STAMP_CLASS(Contacts)

}  // namespace ninecell
