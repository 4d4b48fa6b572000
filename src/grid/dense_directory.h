#pragma once

#include <algorithm>
#include <span>

#include "grid/planner.h"
#include "grid/strip_lattice.h"

namespace ninecell::detail {

/// Finds the strips of the dense grid: an array with an entry for every strip within the bounds.
class DenseDirectory {
 public:
  static constexpr Structure kStructure = Structure::kGrid;
  static constexpr CellWish kWish{.crowd = 1.5,
                                  .box_crowd = 4,
                                  .cells_per_item = 64,
                                  .max_cells = kMaxGridCells,
                                  .row_multiple = kStripCells,
                                  .wants_table = true};

  explicit DenseDirectory(Allocator* allocator) : entries_(allocator) {}

  [[nodiscard]] StripIndex find(const StripKey& key) const {
    return entries_[lattice_.number(key)];
  }
  void insert(const StripKey& key, StripIndex strip) { entries_[lattice_.number(key)] = strip; }
  [[nodiscard]] static bool make_room(std::size_t /*strips*/) { return true; }

  /// Makes sure that `reset` can follow.
  [[nodiscard]] bool reserve(const CellRange& cells, int top_level, std::size_t /*strips*/) {
    const auto count = static_cast<std::size_t>(StripLattice::count_for(cells, top_level));
    const std::size_t old_count = entries_.size();
    if (count <= old_count) return true;
    if (!entries_.reserve(count + (old_count > 0 ? count / 8 : 0))) return false;
    entries_.set_size(entries_.capacity());
    std::fill(entries_.begin() + old_count, entries_.end(), kNoStrip);
    return true;
  }

  /// Takes time for the entries in use, which may be few among many.
  void reset(const CellRange& cells, int top_level, std::size_t /*strips*/,
             std::span<const Strip> old) {
    if (lattice_.count() <= 16 * old.size()) {
      std::fill_n(entries_.begin(), lattice_.count(), kNoStrip);
    } else {
      for (const Strip& strip : old) insert(strip.key, kNoStrip);
    }
    lattice_ = StripLattice(cells, top_level);
  }

  [[nodiscard]] std::size_t bytes() const { return entries_.capacity() * sizeof(StripIndex); }

 private:
  StripLattice lattice_;
  Buffer<StripIndex> entries_;
};

}  // namespace ninecell::detail
