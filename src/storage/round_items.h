#pragma once

#include <algorithm>
#include <cstddef>

#include "base/copier.h"
#include "ninecell/item.h"

namespace ninecell::detail {

/// The centre and radius of each round item, by id. The store holds only the box around it.
template <int D, class T>
class RoundItems {
 public:
  explicit RoundItems(Allocator* allocator) : spheres_(allocator) {}

  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// Null unless the item is round.
  [[nodiscard]] NINECELL_INLINE const Sphere<D, T>* find(Id id) const {
    const Sphere<D, T>* sphere = spheres_.find(id);
    return sphere != nullptr && sphere->radius > 0 ? sphere : nullptr;
  }

  /// An item of the store as it was given.
  [[nodiscard]] NINECELL_INLINE Item<D, T> true_shape(const Item<D, T>& stored) const {
    const Sphere<D, T>* sphere = find(stored.id);
    return sphere == nullptr ? stored : Item<D, T>::round(stored.id, *sphere, stored.mask);
  }

  [[nodiscard]] bool reserve(const Item<D, T>& item) {
    return item.radius == 0 || spheres_.find(item.id) != nullptr ||
           spheres_.reserve(item.id, std::size_t{item.id} + 1);
  }
  /// Notes an item's new shape, after `reserve`. A radius of 0 says that it is not round.
  NINECELL_INLINE void set(Id id, const Sphere<D, T>& shape) {
    Sphere<D, T>* sphere = spheres_.find(id);
    if (sphere == nullptr) return;
    size_ += (shape.radius > 0 ? 1 : 0) - (sphere->radius > 0 ? 1 : 0);
    *sphere = shape;
  }
  void clear() {
    spheres_.for_each_span(0, empty() ? 0 : spheres_.end(), [](std::size_t, auto spheres) {
      std::ranges::fill(spheres, Sphere<D, T>{});
    });
    size_ = 0;
  }

  void copy(const RoundItems& from, Copier& copier) {
    copier.members(*this, from, &RoundItems::spheres_, &RoundItems::size_);
  }
  [[nodiscard]] std::size_t bytes() const { return spheres_.bytes(); }

 private:
  PagedArray<Sphere<D, T>> spheres_;  // a radius of 0 for any other item
  std::size_t size_ = 0;
};

}  // namespace ninecell::detail
