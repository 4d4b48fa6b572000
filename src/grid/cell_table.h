#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "grid/plan.h"
#include "grid/strip_map.h"
#include "grid/strip_summary.h"
#include "storage/cell_window.h"

namespace ninecell::detail {

/// One level of a grid: cells of one size, in strips along x.
///
///     window    a dense block of cells around the data, found by arithmetic (`CellWindow`)
///     outside   the occupied strips elsewhere, found by hashing (`StripMap`)
///     summary   a small tree of all the occupied strips (`StripSummary`)
///
/// Invariants:
/// - An item is in the cell of its centre, and extends at most `half_extent` from that.
/// - Its `IdEntry::cell` is `first_cell` plus the key of that cell. Keys and strips are numbered
///   row by row through the window, and then through the map.
/// - A bulk build leaves no holes. A removal makes one, an insertion takes the nearest in its
///   strip, and only a strip with none left moves to a larger block.
template <int D, class T>
class CellTable {
 public:
  static constexpr std::uint32_t kMaxKeys = 1U << 28;

  /// A cell, by its strip.
  struct Place {
    Strip<D, T> strip;
    std::uint32_t x;

    [[nodiscard]] std::uint32_t key() const { return strip.first_key + x; }
    /// `Place{}` is none. A `std::optional` would make an update copy it through memory.
    explicit operator bool() const { return strip.state != nullptr; }
  };

  explicit CellTable(Store<D, T>& store);

  /// Forgets all items and takes new cells, of which `initialize` or `adopt` must then take care.
  /// False if memory ran out.
  [[nodiscard]] bool reset(const GridPlan<D, T>& plan, std::uint32_t first_cell);
  /// Must come between `reset` and `initialize`, if `expect` is to follow.
  [[nodiscard]] bool reserve_expected() { return expected_.resize(window_keys()); }
  /// Empties up to `strips` more of the window's strips. True once all are.
  bool initialize(std::size_t strips);
  /// Gets and touches the memory for a window of so many cells.
  [[nodiscard]] bool prepare(std::size_t cells);
  /// Leaves out the window of a table that is not in use.
  void copy(const CellTable& from, bool is_in_use, Copier& copier);

  // Reading.

  [[nodiscard]] const GridPlan<D, T>& plan() const { return plan_; }
  [[nodiscard]] const Store<D, T>& store() const { return store_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const CellWindow<D, T>& window() const { return window_; }
  [[nodiscard]] const CellRange& window_range() const { return window_range_; }
  [[nodiscard]] const Orthtree<D, T>& summary() const { return summary_.tree(); }
  /// The share of the window's strips that are empty.
  [[nodiscard]] double vacancy() const {
    return 1 - static_cast<double>(summary().size() - outside_.size()) /
                   static_cast<double>(strips_.size());
  }

  [[nodiscard]] std::uint32_t strip_count() const { return window_strips() + outside_.end(); }
  [[nodiscard]] std::uint32_t window_strips() const {
    return static_cast<std::uint32_t>(strips_.size());
  }
  [[nodiscard]] std::size_t hashed_strips() const { return outside_.size(); }
  [[nodiscard]] Strip<D, T> strip(std::uint32_t number) const;
  [[nodiscard]] const StripState<D, T>& state_of(std::uint32_t strip) const {
    return strip < window_strips() ? strips_[strip] : outside_[strip - window_strips()].state;
  }
  [[nodiscard]] CellRange cells_of(const Strip<D, T>& strip) const;
  [[nodiscard]] Place place_of(std::uint32_t key) const;
  /// For a cell of the window.
  [[nodiscard]] NINECELL_INLINE Place place_in_window(const CellAt& cell) const {
    const auto x = static_cast<std::uint32_t>(cell[0]);
    return {window_strip(cell[1] + cell[2] * plan_.window[1], x / kStripCells), x % kStripCells};
  }
  /// Nothing if the cell is in no strip of the map.
  [[nodiscard]] NINECELL_INLINE std::optional<Place> place_outside(const CellAt& cell) const {
    const std::uint32_t index = outside_.find(outside_.first_cell_of(cell));
    if (index == outside_.kNone) return std::nullopt;
    return Place{outer_strip(index), static_cast<std::uint32_t>(cell[0] & (outside_.kCells - 1))};
  }
  [[nodiscard]] std::optional<Place> place_of(const CellAt& cell) const {
    return window_range_.holds(cell) ? place_in_window(cell) : place_outside(cell);
  }

  /// For a box centred in an occupied cell of the window: whether all bounds hold it already.
  [[nodiscard]] bool covers(const Box<D, T>& box) const {
    bool fits = true;
    for (int axis = 0; axis < D; ++axis)
      fits &= half_width(box.min[axis], box.max[axis]) <= window_.half_extent[axis];
    return fits && contains(place_in_window(window_.cell_of(center(box))).strip.state->bounds, box);
  }
  [[nodiscard]] Box<D, T> box_of(std::uint32_t key) const;

  // Single updates, after `Store::reserve`.

  /// Readies the cell of a box for it, and `add` or `move` must follow. Nothing if that cell is
  /// full and is not the item's `present` one, if it is too far out, or if memory ran out.
  [[nodiscard]] Place admit(const Box<D, T>& box, std::uint32_t present = UINT32_MAX);
  void add(const Place& to, const Item<D, T>& item);
  /// False if the item stays in its cell.
  bool move(Id id, IdEntry from, const Place& to, const Box<D, T>& box);
  void erase(IdEntry entry);
  void compact(std::uint32_t number);

  // Taking over the items of another table, one by one.

  /// Notes that an item will come, after `initialize`.
  void expect(const Point<D, T>& center) {
    if (!contains(window_.interior, center)) return;
    std::uint8_t& count = expected_[window_.key_of(center)];
    count += count < kMostInCell ? 1 : 0;
  }
  /// Gives a full strip room for all that it expects, which spares it growing many times.
  void make_room_for_expected(const Strip<D, T>& strip);
  /// An occupied strip. Emptying each in turn goes through space in order.
  [[nodiscard]] Strip<D, T> first_strip() const;

  // Bulk builds.

  /// The key of a cell, for which it adds a strip if need be. Nothing if memory ran out; `kMaxKeys`
  /// if the cell is too far out.
  [[nodiscard]] std::optional<std::uint32_t> key_for(const CellAt& cell);
  /// Puts the hashed strips in row order, so that neighbours in space will be neighbours in memory.
  /// Keys from before must go through `reordered`. False if memory ran out.
  [[nodiscard]] bool close_keys();
  [[nodiscard]] std::uint32_t reordered(std::uint32_t key) const {
    if (key < window_keys()) return key;
    key -= window_keys();
    return window_keys() + ranks_[key / kOuterKeys] * kOuterKeys + key % kOuterKeys;
  }
  [[nodiscard]] std::uint32_t key_count() const {
    return window_keys() + outside_.end() * kOuterKeys;
  }
  /// Takes over the items that were sorted by its keys. All lie in `extent`.
  void adopt(const Slot* starts, Box<D, T> extent);

  /// False if the visitor stopped.
  [[nodiscard]] bool for_each_cell(Visitor<Cell<D, T>> visitor) const;
  [[nodiscard]] const char* find_fault() const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::uint32_t kOuterKeys = StripMap<D, T>::kCells + 1;
  /// A strip keeps so many empty cells at an end, so that items can come and go there cheaply.
  static constexpr std::uint32_t kSpareCells = 4;

  struct Ranked {
    CellAt cell;
    std::uint32_t index;
  };

  [[nodiscard]] std::uint32_t window_keys() const {
    return static_cast<std::uint32_t>(edges_.size());
  }
  [[nodiscard]] NINECELL_INLINE Strip<D, T> window_strip(std::uint32_t row,
                                                         std::uint32_t nth) const {
    const std::uint32_t number = row * strips_per_row_ + nth;
    const std::uint32_t key = row * window_.row + nth * (kStripCells + 1);
    return {&strips_[number], &edges_[key],
            std::min(plan_.window[0] - nth * kStripCells, kStripCells), number, key};
  }
  [[nodiscard]] NINECELL_INLINE Strip<D, T> outer_strip(std::uint32_t index) const {
    auto& entry = outside_[index];
    return {&entry.state, entry.edges.data(), kOuterKeys - 1, window_strips() + index,
            window_keys() + index * kOuterKeys};
  }

  Place open(const Point<D, T>& at);
  bool cover(std::uint32_t key, const Box<D, T>& box);
  void grow(std::uint32_t number);
  void shrink(std::uint32_t number);
  void tighten(std::uint32_t number);
  [[nodiscard]] Box<D, T> hull_of(const Strip<D, T>& strip, std::uint8_t first,
                                  std::uint8_t last) const;
  void leave_out_of_window(const CellRange& cells);
  void update_ruler();
  void take_out(const Place& place, Slot slot);
  void drop(const Strip<D, T>& strip);
  void measure_boxes(Run slots);

  Store<D, T>& store_;
  GridPlan<D, T> plan_;
  std::size_t size_ = 0;

  CellWindow<D, T> window_;
  CellRange window_range_;
  std::uint32_t strips_per_row_ = 0;
  std::uint32_t initialized_ = 0;
  // A `Strip` is a view through which updates write.
  mutable Buffer<Slot> edges_;
  mutable Buffer<StripState<D, T>> strips_;
  Buffer<std::uint8_t> expected_;  // by key, and only while it takes over from another table

  StripMap<D, T> outside_;
  StripSummary<D, T> summary_;
  Buffer<Ranked> ranked_;
  Buffer<std::uint32_t> ranks_;
};

// The usual steps of an update are inline, so that a `Place` stays in registers.

template <int D, class T>
NINECELL_INLINE auto CellTable<D, T>::place_of(std::uint32_t key) const -> Place {
  if (key >= window_keys()) {
    key -= window_keys();
    return {outer_strip(key / kOuterKeys), key % kOuterKeys};
  }
  const std::uint32_t column = key % window_.row;
  return {window_strip(key / window_.row, column / (kStripCells + 1)), column % (kStripCells + 1)};
}

template <int D, class T>
NINECELL_INLINE auto CellTable<D, T>::admit(const Box<D, T>& box, std::uint32_t present) -> Place {
  const Point<D, T> at = center(box);
  Place place;
  if (contains(window_.interior, at)) [[likely]] {
    place = place_in_window(window_.cell_of(at));
  } else {
    const Place opened = open(at);
    if (!opened) return {};
    place = opened;
  }
  const Run slots = place.strip.run(place.x, place.x);
  if (slots.size() >= plan_.most_in_cell && window_.first_cell + place.key() != present &&
      !store_.is_hole(slots.begin + plan_.most_in_cell - 1)) [[unlikely]] {
    return {};
  }
  for (int axis = 0; store_.has_boxes() && axis < D; ++axis) {
    const T half = half_width(box.min[axis], box.max[axis]);
    if (half <= window_.half_extent[axis]) continue;
    window_.half_extent[axis] = half;
    update_ruler();
  }
  const StripState<D, T>& state = *place.strip.state;
  const bool is_covered =
      state.first_used <= place.x && place.x <= state.last_used && contains(state.bounds, box);
  if (!is_covered && !cover(place.key(), box)) [[unlikely]]
    return {};
  return place;
}

template <int D, class T>
NINECELL_INLINE void CellTable<D, T>::add(const Place& to, const Item<D, T>& item) {
  const Strip<D, T>& strip = to.strip;
  if (strip.state->with_holes == 0 || store_.is_old(strip.edges[0])) [[unlikely]]
    grow(strip.number);
  store_.put(strip.make_room_in(to.x, store_), item, window_.first_cell + to.key());
  ++strip.state->items;
  ++size_;
}

template <int D, class T>
NINECELL_INLINE bool CellTable<D, T>::move(Id id, IdEntry from, const Place& to,
                                           const Box<D, T>& box) {
  const std::uint32_t key = from.cell - window_.first_cell;
  const Columns<D, T> item = store_.at(from.slot);
  if (key == to.key() && store_.can_hold(from.slot, box)) {
    item.set_box(0, box);
    return false;
  }
  const Mask mask = *item.masks();
  if (key - to.strip.first_key < to.strip.cells) {  // its strip must not be dropped on the way
    if (store_.is_old(from.slot)) [[unlikely]] {
      compact(to.strip.number);
      from = store_.locate(id);
    }
    take_out({to.strip, key - to.strip.first_key}, from.slot);
  } else {
    erase(from);
  }
  add(to, {id, box, mask});
  return key != to.key();
}

template <int D, class T>
NINECELL_INLINE void CellTable<D, T>::take_out(const Place& place, Slot slot) {
  place.strip.take_out(place.x, slot, store_);
  --place.strip.state->items;
  --size_;
}

template <int D, class T>
NINECELL_INLINE void CellTable<D, T>::erase(IdEntry entry) {
  const Place place = place_of(entry.cell - window_.first_cell);
  take_out(place, entry.slot);
  const StripState<D, T>& state = *place.strip.state;
  const std::uint32_t items = state.items;
  // Queries pay for holes, and for bounds that are mostly empty.
  if (items == 0 || place.strip.run().size() > items + 3 * items / 8 + 8) [[unlikely]] {
    shrink(place.strip.number);
  } else if (items + state.first_used < state.last_used &&
             (place.x < state.first_used + kSpareCells || place.x + kSpareCells > state.last_used))
      [[unlikely]] {
    tighten(place.strip.number);
  }
}

}  // namespace ninecell::detail
