#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "base/hints.h"
#include "ninecell/item.h"

namespace ninecell::detail {

/// An item's place in the columns.
using Slot = std::uint32_t;

/// Consecutive slots, all in use.
struct Run {
  Slot begin;
  Slot end;

  [[nodiscard]] std::uint32_t size() const { return end - begin; }
  [[nodiscard]] bool holds(Slot slot) const { return slot - begin < size(); }
};

/// Kernels read and write whole vectors, so every array they touch has this many elements to spare.
inline constexpr std::size_t kMaxLanes = 16;

/// Items as one array for each field, over memory owned elsewhere. While all items are points,
/// `max` is the same array as `min`.
template <int D, class T>
struct Columns {
  std::array<T*, D> min{};
  std::array<T*, D> max{};
  Id* ids = nullptr;
  Mask* masks = nullptr;
  bool boxes = false;

  static constexpr std::size_t slot_bytes(bool boxes) {
    return sizeof(T) * D * (boxes ? 2 : 1) + sizeof(Id) + sizeof(Mask);
  }

  /// Column lengths are odd multiples of a vector, so that columns fall in different cache sets.
  static constexpr std::size_t bytes_for(std::size_t slots, bool boxes) {
    return ((slots / kMaxLanes + 2) | 1) * kMaxLanes * slot_bytes(boxes);
  }

  /// Lays columns of `length` over `length * slot_bytes(boxes)` bytes.
  static Columns over(std::byte* memory, std::size_t length, bool boxes) {
    Columns columns;
    auto* coordinates = reinterpret_cast<T*>(memory);
    for (std::size_t axis = 0; axis < D; ++axis) {
      columns.min[axis] = coordinates + axis * length;
      columns.max[axis] = columns.min[axis] + (boxes ? D * length : 0);
    }
    columns.ids = reinterpret_cast<Id*>(columns.max[D - 1] + length);
    columns.masks = columns.ids + length;
    columns.boxes = boxes;
    return columns;
  }

  /// The same columns, with slot `first` as slot 0.
  [[nodiscard]] Columns from(Slot first) const {
    Columns rest{min, max, ids + first, masks + first, boxes};
    for (int axis = 0; axis < D; ++axis) {
      rest.min[axis] += first;
      rest.max[axis] += first;
    }
    return rest;
  }

  [[nodiscard]] Box<D, T> box(std::size_t slot) const {
    Box<D, T> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = min[axis][slot];
      box.max[axis] = max[axis][slot];
    }
    return box;
  }

  [[nodiscard]] Item<D, T> item(Slot slot) const { return {ids[slot], box(slot), masks[slot]}; }
  [[nodiscard]] std::span<const Id> ids_of(Run run) const { return {ids + run.begin, run.size()}; }

  /// What a query with no mask reads of a point.
  NINECELL_INLINE void prefetch_shapes(std::size_t slot) const {
    for (int axis = 0; axis < D; ++axis) NINECELL_PREFETCH(min[axis] + slot);
    NINECELL_PREFETCH(ids + slot);
  }

  NINECELL_INLINE void prefetch(Slot slot) const {
    prefetch_shapes(slot);
    NINECELL_PREFETCH(masks + slot);
  }

  void set_box(Slot slot, const Box<D, T>& box) const {
    for (int axis = 0; axis < D; ++axis) {
      if (boxes) max[axis][slot] = box.max[axis];
      min[axis][slot] = box.min[axis];
    }
  }

  void set_item(Slot slot, const Item<D, T>& item) const {
    set_box(slot, item.box);
    ids[slot] = item.id;
    masks[slot] = item.mask;
  }

  void copy_slot(Slot from, Slot to) const {
    for (int axis = 0; axis < D; ++axis) {
      if (boxes) max[axis][to] = max[axis][from];
      min[axis][to] = min[axis][from];
    }
    ids[to] = ids[from];
    masks[to] = masks[from];
  }

  /// Copies `run` of `source` to the slots from `to`. The two must not overlap.
  void copy_from(const Columns& source, Run run, Slot to) const {
    if (run.size() == 0) return;
    const auto copy = [&](auto* target, const auto* from) {
      std::memcpy(target + to, from + run.begin, run.size() * sizeof(*target));
    };
    for (int axis = 0; axis < D; ++axis) {
      copy(min[axis], source.min[axis]);
      if (boxes) copy(max[axis], source.max[axis]);
    }
    copy(ids, source.ids);
    copy(masks, source.masks);
  }
};

}  // namespace ninecell::detail
