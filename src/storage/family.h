#pragma once

#include <array>
#include <cstdint>

#include "ninecell/item.h"

namespace ninecell::detail {

/// What lies in and below each of 2^D sibling nodes: the box around those items, and all their
/// categories. It has one array for each field, so that a kernel tests the siblings at once.
template <int D, class T>
struct Family {
  static constexpr std::uint32_t kSize = 1U << D;
  /// A bit for each sibling.
  static constexpr std::uint32_t kAll = (1U << kSize) - 1;

  std::array<std::array<T, kSize>, D> min;
  std::array<std::array<T, kSize>, D> max;
  std::array<Mask, kSize> masks;

  [[nodiscard]] Box<D, T> box(std::uint32_t sibling) const {
    Box<D, T> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = min[axis][sibling];
      box.max[axis] = max[axis][sibling];
    }
    return box;
  }

  void set(std::uint32_t sibling, const Box<D, T>& box, Mask mask) {
    for (int axis = 0; axis < D; ++axis) {
      min[axis][sibling] = box.min[axis];
      max[axis][sibling] = box.max[axis];
    }
    masks[sibling] = mask;
  }
};

}  // namespace ninecell::detail
