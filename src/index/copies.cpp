// Copying an index of any kind, and telling whether two hold the same items.

#include <bit>
#include <cstdint>

#include "base/errors.h"
#include "base/stamp.h"
#include "index/index_access.h"

namespace ninecell {
namespace {

/// The finaliser of SplitMix64, after Steele, Lea and Flood.
std::uint64_t mixed(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

template <int D, class T>
std::uint64_t hash_of(const Item<D, T>& item) {
  std::uint64_t hash = mixed(std::uint64_t{item.id} << 32 | item.mask);
  const auto add = [&](double value) {  // adding 0 turns -0 into 0
    hash = mixed(hash ^ std::bit_cast<std::uint64_t>(value + 0.0));
  };
  for (int axis = 0; axis < D; ++axis) add(item.box.min[axis]);
  for (int axis = 0; axis < D; ++axis) add(item.box.max[axis]);
  add(item.radius);
  return hash;
}

}  // namespace

template <int D, class T>
Status Index<D, T>::copy_from(const Index& other) {
  if (&other == this) return {};
  if (!settings().is_like(other.settings()))
    return detail::invalid("an exact copy needs an index of the same structure and settings");
  const auto pass = [&](detail::Copier& copier) { copy(other, copier); };
  return detail::Copier::run(pass) ? Status() : detail::kOutOfMemory;
}

template <int D, class T>
Result<IndexPtr<D, T>> Index<D, T>::clone() const {
  detail::Settings<D, T> unobserved = settings();
  unobserved.config.observer = nullptr;
  Result<IndexPtr<D, T>> twin = detail::make_like(unobserved);
  if (!twin.ok()) return twin;
  if (const Status status = twin.value()->copy_from(*this); !status) return status;
  return twin;
}

/// A sum, so that the order of the items does not matter.
template <int D, class T>
std::uint64_t Index<D, T>::checksum() const {
  std::uint64_t sum = 0;
  for_each([&](const Item& item) {
    sum += hash_of(item);
    return true;
  });
  return sum;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(D, T)                                  \
  template Status Index<D, T>::copy_from(const Index&);       \
  template Result<IndexPtr<D, T>> Index<D, T>::clone() const; \
  template std::uint64_t Index<D, T>::checksum() const;
// NOLINTEND(bugprone-macro-parentheses)
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
