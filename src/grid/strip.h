#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "storage/cell_window.h"
#include "storage/store.h"

namespace ninecell::detail {

/// What a table knows of a strip, besides its edges.
template <int D, class T>
struct StripState {
  std::uint32_t items = 0;
  // The cells that have held an item since the strip was last empty.
  std::uint8_t first_used = UINT8_MAX;
  std::uint8_t last_used = 0;
  Box<D, T> bounds = nowhere<D, T>();  ///< Around all that those cells may hold.
  std::uint64_t with_holes = 0;        ///< A bit for each cell that has any.
};

using CellCounts = std::array<std::uint32_t, kStripCells>;

/// A view of some consecutive cells along x, which share one block of slots.
///
///     edges    0        1  2           3      4
///     slots    | a  b  . |  | c  d  e  | f  . |
///
/// Cell x has the slots from `edges[x]` up to `edges[x + 1]`: first its items, then any holes. A
/// strip with no items has no block, and all its edges are 0.
template <int D, class T>
struct Strip {
  StripState<D, T>* state;
  Slot* edges;
  std::uint32_t cells;
  std::uint32_t number;
  std::uint32_t first_key;

  [[nodiscard]] Run run() const { return {edges[0], edges[cells]}; }
  [[nodiscard]] Run run(std::uint32_t first, std::uint32_t last) const {
    return {edges[first], edges[last + 1]};
  }

  [[nodiscard]] bool has_holes(std::uint32_t x) const { return (state->with_holes >> x & 1) != 0; }

  /// The slots of a cell's items. The strip must have a block.
  [[nodiscard]] NINECELL_INLINE Run items_in(std::uint32_t x, const Store<D, T>& store) const {
    const Id* ids = store.at(edges[x]).ids;
    // Two holes take no branch, which would be mispredicted.
    std::uint32_t count = run(x, x).size() - (has_holes(x) ? 1 : 0);
    count -= ends_in_hole(ids, count) ? 1 : 0;
    if (ends_in_hole(ids, count)) [[unlikely]]
      count = std::partition_point(ids, ids + count - 1, [](Id id) { return id != kHole; }) - ids;
    return {edges[x], edges[x] + count};
  }

  /// Takes an item out of cell x. The cell's last item fills the gap.
  NINECELL_INLINE void take_out(std::uint32_t x, Slot slot, Store<D, T>& store) const {
    const Id id = *store.at(slot).ids;
    const Slot last = items_in(x, store).end - 1;
    store.shift(last, slot);
    store.vacate(last);
    store.forget(id, slot);
    state->with_holes |= std::uint64_t{1} << x;
  }

  /// A free slot among the items of cell x. It takes the nearest hole, of which there must be one,
  /// and each cell on the way moves one item from one of its ends to the other.
  NINECELL_INLINE Slot make_room_in(std::uint32_t x, Store<D, T>& store) const {
    assert(state->with_holes != 0);
    const auto after = static_cast<std::uint32_t>(std::countr_zero(state->with_holes >> x));
    const auto before =
        static_cast<std::uint32_t>(std::countl_zero(state->with_holes << 1 << (63 - x)));
    if (after <= before) {
      std::uint32_t cell = x + after;
      Slot hole = items_in(cell, store).end;
      note_holes(cell, hole + 1 < edges[cell + 1]);
      for (; cell > x; --cell) pass(hole, edges[cell]++, store);
      return hole;
    }
    std::uint32_t cell = x - before;
    Slot hole = --edges[cell];
    note_holes(cell - 1, ends_in_hole(store.at(edges[cell - 1]).ids, hole - edges[cell - 1]));
    for (; cell < x; ++cell) pass(hole, --edges[cell + 1], store);
    return hole;
  }

  /// How many items each cell has.
  [[nodiscard]] CellCounts counts(const Store<D, T>& store) const {
    CellCounts found;
    for (std::uint32_t x = 0; x < cells; ++x) found[x] = run(x, x).size();
    for (std::uint64_t left = state->with_holes; left != 0; left &= left - 1)
      found[std::countr_zero(left)] = items_in(std::countr_zero(left), store).size();
    return found;
  }

  /// Moves the strip to a new block, and shares its holes out among the items.
  void move_to(Run block, Store<D, T>& store) const {
    const CellCounts items = counts(store);
    move_to(block, items, items, state->items, store);
  }

  /// The same, where each cell first gets `room` for at least its `items`; `total` in all.
  void move_to(Run block, const CellCounts& items, const CellCounts& room, std::uint32_t total,
               Store<D, T>& store) const {
    const Run old = run();
    const std::uint64_t holes_per_item =
        (std::uint64_t{block.size() - total} << 32) / std::max(total, 1U);
    // The edges first and then the items, since a loop over each cell's items would mispredict.
    CellCounts shifts;
    std::uint64_t with_holes = 0;
    std::uint32_t moved = 0;
    std::uint32_t next = 0;
    for (std::uint32_t x = 0; x < cells; ++x) {
      const std::uint32_t first = next;
      shifts[x] = first - edges[x];
      edges[x] = block.begin + first;
      moved += room[x];
      next =
          x + 1 == cells ? block.size() : moved + static_cast<Slot>(moved * holes_per_item >> 32);
      with_holes |= std::uint64_t{first + items[x] < next} << x;
    }
    edges[cells] = block.end;
    state->with_holes = with_holes;
    store.transfer(old, block.begin, [&](Slot slot, std::uint32_t cell) {
      return slot + shifts[(cell - first_key) % kStripCells];
    });
    store.release(old);
  }

 private:
  /// It reads one id even of none.
  static NINECELL_INLINE bool ends_in_hole(const Id* ids, std::uint32_t count) {
    const std::uint32_t any = count > 0 ? 1 : 0;
    return (any & (ids[count - any] == kHole ? 1U : 0U)) != 0;
  }

  void note_holes(std::uint32_t x, bool any) const {
    state->with_holes = (state->with_holes & ~(std::uint64_t{1} << x)) | std::uint64_t{any} << x;
  }

  static NINECELL_INLINE void pass(Slot& hole, Slot next, Store<D, T>& store) {
    if (next != hole) store.shift(next, hole);
    hole = next;
  }
};

}  // namespace ninecell::detail
