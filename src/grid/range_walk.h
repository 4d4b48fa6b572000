#pragma once

#include <algorithm>
#include <tuple>

#include "grid/cell_table.h"
#include "query/traversal.h"
#include "tree/descent.h"

namespace ninecell::detail {

/// One region query's way through a range of a table's cells.
template <int D, class T>
class RangeWalk {
 public:
  /// With `in_window`, the range is, and no strip outside matters.
  RangeWalk(const CellTable<D, T>& table, const Probe<D, T>& probe, RunBatch& batch, bool in_window)
      : table_(table), probe_(probe), batch_(batch), in_window_(in_window) {}

  void run(CellRange range) {
    constexpr double kFewEmptyStrips = 48;
    if (probe_.after.size() > 0) start_after(range);
    if (range.empty()) return;
    const std::int64_t strip_cells = in_window_ ? kStripCells : StripMap<D, T>::kCells;
    const auto strips_in_row = range.width(0) / strip_cells + 1;
    const double strips = range.rows() * static_cast<double>(strips_in_row);
    const bool is_large = likely_items(range) > kWorthHalving * grain();
    // A count takes full strips whole, and so passes them as quickly as empty ones.
    const bool leaps = probe_.take_whole || !in_window_;
    if (strips * (leaps ? 1 : table_.vacancy()) > kFewEmptyStrips ||
        (probe_.take_whole && is_large)) {
      ThroughSummary guide{{probe_, nullptr}, *this, range};
      descend(table_.summary(), guide);
    } else if (probe_.may_touch && is_large) {
      walk_halves(range);
    } else {
      walk_rows(range);
    }
  }

 private:
  static constexpr double kWorthHalving = 1500;

  /// The order of pairs: row by row, and in each the window's strips before the others.
  using Rank = std::tuple<std::int32_t, std::int32_t, bool, std::int32_t>;

  struct ThroughSummary : RegionGuide<D, T> {
    RangeWalk& walk;
    CellRange range;

    [[nodiscard]] bool skips(NodeIndex index) const {
      const auto& take_whole = this->probe.take_whole;
      if (!take_whole) return false;
      const Box<D, T> bounds = walk.table_.summary().bounds(index);
      return take_whole(bounds, 0) && take_whole(bounds, walk.items_below(index));
    }
    bool take(const TreeNode<D, T>& node) {
      return std::ranges::all_of(walk.table_.summary().store().ids_of(node.block.run()),
                                 [&](Id strip) { return walk.visit_occupied(strip, range); });
    }
  };

  [[nodiscard]] std::size_t items_below(NodeIndex index) const {
    const TreeNode<D, T>& node = table_.summary()[index];
    std::size_t items = 0;
    for (const Id strip : table_.summary().store().ids_of(node.block.run()))
      items += table_.state_of(strip).items;
    for (std::uint32_t i = 0; !node.is_leaf() && i < kChildren<D>; ++i)
      items += items_below(node.children + i);
    return items;
  }

  [[nodiscard]] Rank rank_of(const Strip<D, T>& strip) const {
    const CellAt first = table_.cells_of(strip).min;
    return {first[2], first[1], strip.number >= table_.window_strips(), first[0]};
  }

  void start_after(CellRange& range) {
    const auto ids = table_.store().ids_of(probe_.after);
    const Id any = *std::ranges::find_if(ids, [](Id id) { return id != kHole; });
    own_ = rank_of(
        table_.place_of(table_.store().entry(any)->cell - table_.window().first_cell).strip);
    range.min[D - 1] = std::max(range.min[D - 1], D == 3 ? std::get<0>(own_) : std::get<1>(own_));
  }

  /// Scales the least numbers of items that are worth ruling out.
  [[nodiscard]] std::uint32_t grain() const { return probe_.is_cheap ? 10 : 1; }

  /// An empty cell counts as one, for the time it takes to look at.
  [[nodiscard]] double likely_items(const CellRange& range) const {
    return range.count() * std::clamp(table_.plan().crowd, 1.0F, 16.0F);
  }

  /// Yields cells `first` to `last` of a strip.
  NINECELL_INLINE bool visit(const Strip<D, T>& strip, std::uint32_t first, std::uint32_t last) {
    Run run = strip.run(first, last);
    if (probe_.after.size() > 0) {
      const Rank rank = rank_of(strip);
      if (rank < own_) return true;
      if (rank == own_) run.begin = std::min(std::max(run.begin, probe_.after.end), run.end);
    }
    return batch_.add(run);
  }

  bool enter(const CellRange& cells) {
    if (probe_.observer == nullptr) [[likely]]
      return true;
    if (!batch_.flush()) return false;  // so that each test follows its cells
    probe_.observer->entered(table_.plan().lattice.box_of(cells));
    return true;
  }

  bool walk_rows(const CellRange& range) {
    for (std::int32_t z = range.min[2]; z <= range.max[2]; ++z) {
      for (std::int32_t y = range.min[1]; y <= range.max[1]; ++y) {
        const CellRange row{{range.min[0], y, z}, {range.max[0], y, z}};
        const CellRange inside = in_window_ ? row : row.within(table_.window_range());
        if (!enter(row) || (!inside.empty() && !walk_in_window(inside))) return false;
        if (!in_window_ && !walk_outside(row, inside)) return false;
      }
    }
    return true;
  }

  NINECELL_INLINE bool walk_in_window(CellRange row) {
    while (row.min[0] <= row.max[0]) {
      const auto [strip, first] = table_.place_in_window(row.min);
      const std::uint32_t last =
          std::min<std::uint32_t>(first + row.max[0] - row.min[0], strip.cells - 1);
      if (!visit(strip, first, last)) return false;
      row.min[0] += static_cast<std::int32_t>(last - first + 1);
    }
    return true;
  }

  bool walk_outside(CellRange row, const CellRange& inside) {
    constexpr std::int32_t kCells = StripMap<D, T>::kCells;
    for (; row.min[0] <= row.max[0]; row.min[0] = (row.min[0] | (kCells - 1)) + 1) {
      const std::int32_t last = std::min(row.min[0] | (kCells - 1), row.max[0]);
      if (!inside.empty() && inside.min[0] <= row.min[0] && last <= inside.max[0]) continue;
      const auto place = table_.place_outside(row.min);
      if (place && !visit(place->strip, place->x, last & (kCells - 1))) return false;
    }
    return true;
  }

  bool may_touch(const CellRange& range, const Box<D, T>& within) {
    const Lattice<D, T>& lattice = table_.plan().lattice;
    const Box<D, T> items =
        intersection(inflate(lattice.hull_of(range), table_.window().half_extent), within);
    if (overlaps(items, items) && probe_.may_touch(items)) return true;
    if (probe_.observer != nullptr && batch_.flush())
      probe_.observer->pruned(lattice.box_of(range));
    return false;
  }

  template <class Walk>
  static bool for_halves(const CellRange& range, int axis, const Walk& walk) {
    CellRange low = range;
    CellRange high = range;
    high.min[axis] = static_cast<std::int32_t>(range.min[axis] + range.width(axis) / 2);
    low.max[axis] = high.min[axis] - 1;
    return walk(low) && walk(high);
  }

  /// For a shape that fills little of its bounds: halves the range until it is ruled out or small.
  bool walk_halves(const CellRange& range) {
    if (!may_touch(range, table_.summary().bounds(kRoot))) return true;
    if (likely_items(range) <= (D == 2 ? 80 : 400) * grain()) return walk_rows(range);
    const Point<D, T>& size = table_.plan().lattice.cell_size;
    int axis = D == 3 && range.width(2) >= range.width(1) ? 2 : 1;
    // Long rows are the cheapest to scan.
    if (range.width(axis) == 1 || 2 * size.x * static_cast<T>(range.width(0)) >
                                      3 * size.y * static_cast<T>(range.width(axis)))
      axis = 0;
    return for_halves(range, axis, [&](const CellRange& half) { return walk_halves(half); });
  }

  bool visit_occupied(std::uint32_t number, const CellRange& range) {
    const StripState<D, T>& state = table_.state_of(number);
    if (probe_.may_touch && !probe_.may_touch(state.bounds)) return true;
    if (probe_.take_whole && probe_.take_whole(state.bounds, state.items)) return true;
    const Strip<D, T> strip = table_.strip(number);
    const CellRange cells = table_.cells_of(strip);
    if (range.within(cells).empty()) return true;
    return walk_strip(strip, cells.min[0], range.within(cells));
  }

  bool walk_strip(const Strip<D, T>& strip, std::int32_t first_x, const CellRange& cells) {
    const std::uint32_t worth_pruning = 24 * grain();
    const std::uint32_t first = cells.min[0] - first_x;
    const std::uint32_t last = cells.max[0] - first_x;
    const std::uint32_t slots = strip.run(first, last).size();
    if (slots == 0) return true;
    if (probe_.may_touch && slots >= worth_pruning) {
      if (!may_touch(cells, strip.state->bounds)) return true;
      if (slots >= 2 * worth_pruning && first < last) {
        return for_halves(cells, 0,
                          [&](const CellRange& half) { return walk_strip(strip, first_x, half); });
      }
    }
    return enter(cells) && visit(strip, first, last);
  }

  const CellTable<D, T>& table_;
  const Probe<D, T>& probe_;
  RunBatch& batch_;
  bool in_window_;
  Rank own_;
};

}  // namespace ninecell::detail
