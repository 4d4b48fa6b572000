#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "query/caster.h"
#include "query/nearest_search.h"
#include "query/run_batch.h"
#include "storage/store.h"

namespace ninecell::detail {

/// What a structure is told of a region: enough to narrow by position, and nothing of its shape.
template <int D, class T>
struct Probe {
  /// Every item that passes touches this.
  Box<D, T> bounds;
  Observer<D, T>* observer = nullptr;
  /// Returns a bit for each sibling that may hold an item that passes.
  Callback<std::uint32_t(const SiblingBounds<D, T>&)> test_nodes{};

  // The rest are optional.

  /// For where `bounds` is loose: a finer test of a box around some items.
  Callback<bool(const Box<D, T>&)> may_touch{};
  /// A tighter `centers`.
  Callback<Box<D, T>(const Box<D, T>&, const Point<D, T>&)> bound_centers{};
  /// Some items of one block. Only those that come after them, in the structure's own order, are
  /// wanted.
  Run after{};
  /// Offers a box around so many items. If it returns true, they need not be listed.
  Callback<bool(const Box<D, T>&, std::size_t)> take_whole{};
  /// Whether the exact test is so quick that ruling out a few hundred items saves nothing.
  bool is_cheap = false;

  /// Holds the centre of every item that passes, of those that lie in `extent` and extend at most
  /// `half_extent` from their centres.
  [[nodiscard]] Box<D, T> centers(const Box<D, T>& extent, const Point<D, T>& half_extent) const {
    return bound_centers ? bound_centers(extent, half_extent) : inflate(bounds, half_extent);
  }
};

/// The ways through one part of a structure: a tree, or one level of a grid. A part only narrows
/// the search to some runs, and applies no exact test.
template <int D, class T>
class Traversal {
 public:
  /// Holds all its items.
  [[nodiscard]] virtual Box<D, T> extent() const = 0;
  /// By region: yields every item that may touch the probe, once.
  virtual void collect(const Probe<D, T>& probe, RunBatch& batch) const = 0;
  /// From near to far, until nothing left can beat the shrinking bound.
  virtual void seek(NearestSearch<D, T>& search) const = 0;
  virtual void cast(Caster<D, T>& caster) const = 0;

  /// By blocks, each of which holds items that lie close together, or none.
  [[nodiscard]] virtual std::size_t block_count() const = 0;
  [[nodiscard]] virtual Run block(std::size_t number) const = 0;

  /// Whether its blocks are long rows of cells rather than compact.
  [[nodiscard]] bool has_rows() const { return has_rows_; }
  /// The cells that a query may read for itself. Null if there are none.
  [[nodiscard]] const CellWindow<D, T>* window() const { return window_; }

 protected:
  ~Traversal() = default;

  const CellWindow<D, T>* window_ = nullptr;
  bool has_rows_ = false;
};

/// All the items of an index, as a query sees them. Each is in exactly one part.
template <int D, class T>
struct Contents {
  const Store<D, T>& store;
  std::span<const Traversal<D, T>* const> parts;

  [[nodiscard]] std::size_t block_count() const {
    std::size_t count = 0;
    for (const Traversal<D, T>* part : parts) count += part->block_count();
    return count;
  }

  /// Calls `visit(part, run)` for the blocks from `first` up to `last` that are not empty, until it
  /// returns false. Blocks are numbered through all parts.
  template <class Visit>
  bool for_each_block(std::size_t first, std::size_t last, const Visit& visit) const {
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const std::size_t count = parts[part]->block_count();
      for (std::size_t block = first; block < std::min(last, count); ++block) {
        const Run run = parts[part]->block(block);
        if (run.size() > 0 && !visit(part, run)) return false;
      }
      first -= std::min(first, count);
      last -= std::min(last, count);
    }
    return true;
  }

  /// Calls `visit(slot, item)` until it returns false.
  template <class Visit>
  void for_each_item(const Visit& visit) const {
    for_each_block(0, SIZE_MAX, [&](std::size_t /*part*/, Run run) {
      const Columns<D, T> items = store.at(run.begin);
      for (std::uint32_t i = 0; i < run.size(); ++i) {
        if (items.ids[i] != kHole && !visit(run.begin + i, items.item(i))) return false;
      }
      return true;
    });
  }
};

/// Shows an observer the rows of a window that hold `centers` and, given `arenas`, their items.
template <int D, class T>
void report_rows(Observer<D, T>& observer, const CellWindow<D, T>& window,
                 const Arenas<D, T>* arenas, const Box<D, T>& centers) {
  const CellRange range = window.range_of(centers);
  for (std::int32_t z = range.min[2]; z <= range.max[2]; ++z) {
    for (std::int32_t y = range.min[1]; y <= range.max[1]; ++y) {
      const CellRange row{{range.min[0], y, z}, {range.max[0], y, z}};
      observer.entered(window.lattice.box_of(row));
      if (RunList list; arenas != nullptr && window.list_runs(row, list))
        report_tested(&observer, *arenas, list);
    }
  }
}

}  // namespace ninecell::detail
