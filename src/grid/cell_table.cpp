#include "grid/cell_table.h"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "base/stamp.h"

namespace ninecell::detail {
namespace {

template <class Value>
bool resize_with_spare(Buffer<Value>& buffer, std::size_t size) {
  buffer.clear();
  // The size wavers from tick to tick; a little to spare saves growing again.
  return (size <= buffer.capacity() || buffer.reserve(size + size / 32)) && buffer.resize(size);
}

}  // namespace

template <int D, class T>
CellTable<D, T>::CellTable(Store<D, T>& store)
    : store_(store),
      edges_(store.allocator()),
      strips_(store.allocator()),
      expected_(store.allocator()),
      outside_(store.allocator()),
      summary_(store.allocator()),
      ranked_(store.allocator()),
      ranks_(store.allocator()) {}

template <int D, class T>
bool CellTable<D, T>::reset(const GridPlan<D, T>& plan, std::uint32_t first_cell) {
  plan_ = plan;
  size_ = initialized_ = 0;
  expected_.clear();
  outside_.clear(outside_.size());
  const auto [width, height, depth] = plan.window;
  window_range_ = {{}, {width - 1, height - 1, depth - 1}};
  strips_per_row_ = (width + kStripCells - 1) / kStripCells;
  window_ = {};
  window_.lattice = plan.lattice;
  window_.row = width + strips_per_row_;
  window_.layer = window_.row * height;
  window_.first_cell = first_cell;
  if (!resize_with_spare(edges_, std::size_t{window_.layer} * depth) ||
      !resize_with_spare(strips_, std::size_t{strips_per_row_} * height * depth)) {
    return false;
  }
  window_.edges = edges_.data();
  if (plan.has_window()) {
    const CellAt last = plan.lattice.cell_of(plan.expected.max);
    const Box<D, T> beyond = plan.lattice.hull_of({plan.window, plan.window});
    for (int axis = 0; axis < D; ++axis) {
      window_.last_cell[axis] = static_cast<T>(window_range_.max[axis]);
      window_.interior.min[axis] = std::max(plan.expected.min[axis], plan.lattice.origin[axis]);
      window_.interior.max[axis] =
          last[axis] < plan.window[axis] ? plan.expected.max[axis] : beyond.min[axis];
    }
    window_.interior = intersection(window_.interior, all_valid_space<D, T>());
    update_ruler();
  }
  return summary_.reset();
}

template <int D, class T>
bool CellTable<D, T>::initialize(std::size_t strips) {
  for (; strips > 0 && initialized_ < window_strips(); --strips) {
    const Strip<D, T> next = strip(initialized_++);
    *next.state = {};
    std::fill_n(next.edges, next.cells + 1, 0);
    if (!expected_.empty()) std::fill_n(&expected_[next.first_key], next.cells + 1, 0);
  }
  return initialized_ == window_strips();
}

template <int D, class T>
bool CellTable<D, T>::prepare(std::size_t cells) {
  if (!edges_.reserve(cells)) return false;
  window_.edges = edges_.data();
  std::fill(edges_.end(), edges_.data() + edges_.capacity(), 0);
  return true;
}

template <int D, class T>
void CellTable<D, T>::copy(const CellTable& from, bool is_in_use, Copier& copier) {
  copier.members(*this, from, &CellTable::plan_, &CellTable::size_, &CellTable::window_,
                 &CellTable::window_range_, &CellTable::strips_per_row_, &CellTable::initialized_,
                 &CellTable::outside_, &CellTable::summary_);
  if (is_in_use)
    copier.members(*this, from, &CellTable::edges_, &CellTable::strips_, &CellTable::expected_);
  window_.edges = edges_.data();
}

// Reading.

template <int D, class T>
Strip<D, T> CellTable<D, T>::strip(std::uint32_t number) const {
  if (number >= window_strips()) return outer_strip(number - window_strips());
  return window_strip(number / strips_per_row_, number % strips_per_row_);
}

template <int D, class T>
CellRange CellTable<D, T>::cells_of(const Strip<D, T>& strip) const {
  CellAt first;
  if (strip.number < window_strips()) {
    const auto row = static_cast<std::int32_t>(strip.number / strips_per_row_);
    first = {static_cast<std::int32_t>(strip.number % strips_per_row_ * kStripCells),
             D == 2 ? row : row % plan_.window[1], D == 2 ? 0 : row / plan_.window[1]};
  } else {
    first = outside_[strip.number - window_strips()].first_cell;
  }
  return {first, {first[0] + static_cast<std::int32_t>(strip.cells) - 1, first[1], first[2]}};
}

template <int D, class T>
Box<D, T> CellTable<D, T>::box_of(std::uint32_t key) const {
  const Place place = place_of(key);
  CellAt cell = cells_of(place.strip).min;
  cell[0] += static_cast<std::int32_t>(place.x);
  return plan_.lattice.box_of({cell, cell});
}

// Single updates.

template <int D, class T>
auto CellTable<D, T>::open(const Point<D, T>& at) -> Place {
  const CellAt cell = plan_.lattice.cell_of(at);
  if (window_range_.holds(cell)) return place_in_window(cell);
  const std::uint32_t key = key_for(cell).value_or(kMaxKeys);
  if (key == kMaxKeys) return {};
  leave_out_of_window({cell, cell});
  return place_of(key);
}

/// Makes the strip's bounds hold a box, and wherever in its cell the box may go unnoticed.
template <int D, class T>
bool CellTable<D, T>::cover(std::uint32_t key, const Box<D, T>& box) {
  const Place place = place_of(key);
  const CellAt cell = plan_.lattice.cell_of(center(box));
  StripState<D, T> state = *place.strip.state;
  Box<D, T> around = inflate(plan_.lattice.hull_of({cell, cell}), window_.half_extent);
  if (contains(window_.interior, box)) around = intersection(around, window_.interior);
  enclose(state.bounds, intersection(around, all_valid_space<D, T>()));
  state.first_used = std::min<std::uint32_t>(state.first_used, place.x);
  state.last_used = std::max<std::uint32_t>(state.last_used, place.x);
  if (summary_.set(place.strip.number, state.bounds)) {
    *place.strip.state = state;
    return true;
  }
  if (state.items == 0) drop(place.strip);
  return false;
}

/// Notes that some cells outside the window are in use, so that queries near them look there too.
template <int D, class T>
void CellTable<D, T>::leave_out_of_window(const CellRange& cells) {
  int axis = 0;
  std::int64_t furthest = 0;
  for (int each = 0; each < D; ++each) {
    const std::int64_t beyond = std::max<std::int64_t>(
        -cells.max[each], std::int64_t{cells.min[each]} - window_range_.max[each]);
    if (beyond > furthest) std::tie(axis, furthest) = std::pair(each, beyond);
  }
  const Box<D, T> hull = plan_.lattice.hull_of(cells);
  const Box<D, T> before = window_.complete;
  if (cells.max[axis] < 0) {
    window_.complete.min[axis] = std::max(window_.complete.min[axis], hull.max[axis]);
  } else {
    window_.complete.max[axis] = std::min(window_.complete.max[axis], hull.min[axis]);
  }
  if (window_.complete != before) update_ruler();
}

template <int D, class T>
void CellTable<D, T>::update_ruler() {
  if (plan_.has_window()) window_.ruler = window_.make_ruler();
}

template <int D, class T>
void CellTable<D, T>::shrink(std::uint32_t number) {
  const Strip<D, T> sparse = strip(number);
  const std::uint32_t items = sparse.state->items;
  if (items == 0) {
    summary_.erase(number);
    drop(sparse);
  } else if (!store_.is_old(sparse.edges[0])) {
    if (const Run block = store_.allocate(items, items); block.size() > 0)
      sparse.move_to(block, store_);
    tighten(number);
  }
}

/// Gives up the cells at the ends of a strip that its items have left.
template <int D, class T>
void CellTable<D, T>::tighten(std::uint32_t number) {
  const Strip<D, T> strip = this->strip(number);
  StripState<D, T> state = *strip.state;
  while (strip.items_in(state.first_used, store_).size() == 0) ++state.first_used;
  while (strip.items_in(state.last_used, store_).size() == 0) --state.last_used;
  if (state.first_used < strip.state->first_used + kSpareCells &&
      state.last_used + kSpareCells > strip.state->last_used)
    return;
  state.bounds = intersection(state.bounds, hull_of(strip, state.first_used, state.last_used));
  if (summary_.narrow(strip.number, state.bounds)) *strip.state = state;
}

/// Holds all that may be in some cells of a strip.
template <int D, class T>
Box<D, T> CellTable<D, T>::hull_of(const Strip<D, T>& strip, std::uint8_t first,
                                   std::uint8_t last) const {
  CellRange cells = cells_of(strip);
  cells.max[0] = cells.min[0] + last;
  cells.min[0] += first;
  return inflate(plan_.lattice.hull_of(cells), window_.half_extent);
}

/// To a block with room for one more item.
template <int D, class T>
void CellTable<D, T>::grow(std::uint32_t number) {
  const Strip<D, T> full = strip(number);
  const std::uint32_t items = full.state->items;
  full.move_to(store_.allocate(items + 1, items), store_);
}

template <int D, class T>
void CellTable<D, T>::drop(const Strip<D, T>& strip) {
  store_.release(strip.run());
  std::fill_n(strip.edges, strip.cells + 1, 0);
  *strip.state = {};
  if (strip.number < window_strips()) return;
  outside_.erase(strip.number - window_strips());
  if (outside_.size() > 0) return;
  window_.complete = all_valid_space<D, T>();
  update_ruler();
}

template <int D, class T>
void CellTable<D, T>::compact(std::uint32_t number) {
  const Strip<D, T> old = strip(number);
  if (old.state->items > 0 && store_.is_old(old.edges[0])) {
    old.move_to(store_.allocate_for_compaction(old.state->items), store_);
  }
}

// Taking over.

template <int D, class T>
void CellTable<D, T>::make_room_for_expected(const Strip<D, T>& strip) {
  if (strip.first_key >= expected_.size()) return;
  const CellCounts items = strip.counts(store_);
  CellCounts room;
  std::uint32_t total = 0;
  for (std::uint32_t x = 0; x < strip.cells; ++x)
    total += room[x] = std::max<std::uint32_t>(items[x], expected_[strip.first_key + x]);
  if (total == strip.state->items) return;
  if (const Run block = store_.allocate_ahead(total); block.size() > 0)
    strip.move_to(block, items, room, total, store_);
}

template <int D, class T>
Strip<D, T> CellTable<D, T>::first_strip() const {
  assert(size_ > 0);
  NodeIndex index = kRoot;
  while (summary()[index].block.size() == 0) {
    index = summary()[index].children;
    while (summary()[index].total == 0) ++index;
  }
  return strip(std::ranges::min(summary().store().ids_of(summary()[index].block.run())));
}

// Bulk builds.

template <int D, class T>
std::optional<std::uint32_t> CellTable<D, T>::key_for(const CellAt& cell) {
  if (const std::optional<Place> place = place_of(cell)) return place->key();
  if (!plan_.lattice.is_finite(cell) || key_count() + kOuterKeys > kMaxKeys) return kMaxKeys;
  const std::uint32_t index = outside_.add(outside_.first_cell_of(cell));
  if (index == outside_.kNone) return std::nullopt;
  return outer_strip(index).first_key + (cell[0] & (outside_.kCells - 1));
}

template <int D, class T>
bool CellTable<D, T>::close_keys() {
  const std::uint32_t count = outside_.end();
  if (!resize_with_spare(ranked_, count) || !resize_with_spare(ranks_, count)) return false;
  for (std::uint32_t i = 0; i < count; ++i) ranked_[i] = {outside_[i].first_cell, i};
  std::ranges::sort(ranked_, {}, [](const Ranked& strip) {
    return std::pair(strip.cell[2],
                     std::int64_t{strip.cell[1]} * (std::int64_t{1} << 32) + strip.cell[0]);
  });
  outside_.clear(count);
  for (const Ranked& strip : ranked_) ranks_[strip.index] = outside_.add(strip.cell);
  return summary_.reserve(strip_count());
}

template <int D, class T>
void CellTable<D, T>::adopt(const Slot* starts, Box<D, T> extent) {
  enclose(extent, window_.interior);
  const Run all{starts[0], starts[key_count()]};
  size_ = all.size();
  initialized_ = window_strips();
  if (store_.has_boxes()) measure_boxes(all);
  std::copy_n(starts, window_keys(), edges_.data());
  for (std::uint32_t number = 0; number < strip_count(); ++number) {
    const Strip<D, T> next = strip(number);
    const bool is_outside = number >= window_strips();
    if (is_outside) std::copy_n(starts + next.first_key, kOuterKeys, next.edges);
    const Run slots = next.run();
    if (slots.size() == 0) {
      drop(next);
      continue;
    }
    std::uint8_t first = 0;
    auto last = static_cast<std::uint8_t>(next.cells - 1);
    while (next.edges[first + 1] == slots.begin) ++first;
    while (next.edges[last] == slots.end) --last;
    const Box<D, T> bounds = intersection(hull_of(next, first, last), extent);
    *next.state = {.items = slots.size(), .first_used = first, .last_used = last, .bounds = bounds};
    summary_.list(number, bounds);

    // The sort named the cells of the first table alone.
    const bool lists_all = window_.first_cell != 0;
    for (std::uint32_t x = first; (is_outside || lists_all) && x <= last; ++x) {
      const Run items = next.run(x, x);
      if (lists_all) store_.list(items, window_.first_cell + next.first_key + x);
      if (!is_outside || items.size() == 0 || !plan_.has_window()) continue;
      CellAt cell = cells_of(next).min;
      cell[0] += static_cast<std::int32_t>(x);
      leave_out_of_window({cell, cell});
    }
  }
  summary_.build();
}

template <int D, class T>
void CellTable<D, T>::measure_boxes(Run slots) {
  // Independent lanes, which the compiler can keep in vectors.
  constexpr std::size_t kLanes = 32;
  const Columns<D, T> items = store_.at(slots.begin);
  for (int axis = 0; axis < D; ++axis) {
    std::array<T, kLanes> most{};
    for (std::size_t first = 0; first < slots.size(); first += kLanes) {
      const std::size_t count = std::min(kLanes, slots.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        most[i] = std::max(T{most[i]},
                           half_width(items.min(axis)[first + i], items.max(axis)[first + i]));
      }
    }
    window_.half_extent[axis] = std::ranges::max(most);
  }
  update_ruler();
}

template <int D, class T>
bool CellTable<D, T>::for_each_cell(Visitor<Cell<D, T>> visitor) const {
  const auto level = static_cast<int>(window_.first_cell / kMaxKeys % kMaxLevels);
  for (std::uint32_t number = 0; number < strip_count(); ++number) {
    const Strip<D, T> next = strip(number);
    for (std::uint32_t x = next.state->first_used; x <= next.state->last_used; ++x) {
      const std::span<const Id> items = store_.ids_of(next.items_in(x, store_));
      if (!items.empty() && !visitor({box_of(next.first_key + x), -level, true, items}))
        return false;
    }
  }
  return true;
}

template <int D, class T>
const char* CellTable<D, T>::find_fault() const {
  std::size_t total = 0;
  for (std::uint32_t number = 0; number < strip_count(); ++number) {
    const Strip<D, T> next = strip(number);
    const StripState<D, T>& state = *next.state;
    if (!std::is_sorted(next.edges, next.edges + next.cells + 1) ||
        (state.items == 0) != (next.run().end == 0))
      return "a strip's slots are out of order";
    const Store<D, T>& listed = summary().store();
    if (listed.contains(number) != (state.items > 0) ||
        (state.items > 0 && listed.item(listed.locate(number).slot).box != state.bounds)) {
      return "the summary is wrong about a strip";
    }
    std::size_t items = 0;
    for (std::uint32_t x = 0; x < next.cells; ++x) {
      const Run own = state.items == 0 ? Run{} : next.items_in(x, store_);
      if (next.has_holes(x) != (own.end < next.edges[x + 1]))
        return "a strip is wrong about its holes";
      items += own.size();
      for (Slot slot = own.begin; slot < next.edges[x + 1]; ++slot) {
        const Item<D, T> item = store_.item(slot);
        if (own.holds(slot) == (item.id == kHole)) return "a cell has a hole among its items";
        if (item.id == kHole) continue;
        const Point<D, T> at = center(item.box);
        const std::optional<Place> home = place_of(plan_.lattice.cell_of(at));
        if (!home || home->key() != next.first_key + x ||
            store_.entry(item.id)->cell != window_.first_cell + home->key()) {
          return "an item is in the wrong cell";
        }
        if (!contains(inflate(box_at(at), window_.half_extent), item.box) ||
            !contains(state.bounds, item.box))
          return "an item extends further than its table knows";
        if (number >= window_strips() && plan_.has_window() && contains(window_.complete, at))
          return "the window hides an item outside it";
      }
    }
    if (items != state.items) return "a strip's count of items is wrong";
    total += items;
  }
  return total == size_ ? summary().find_fault() : "a table's count of items is wrong";
}

template <int D, class T>
std::size_t CellTable<D, T>::bytes() const {
  return (edges_.capacity() + ranks_.capacity()) * sizeof(Slot) +
         strips_.capacity() * sizeof(StripState<D, T>) + ranked_.capacity() * sizeof(Ranked) +
         expected_.capacity() + outside_.bytes() + summary_.bytes();
}

NINECELL_STAMP_CLASS(CellTable)

}  // namespace ninecell::detail
