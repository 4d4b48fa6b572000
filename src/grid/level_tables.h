#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "grid/strip_lattice.h"
#include "storage/cell_table.h"

namespace ninecell::detail {

/// A table of cells for each level of a grid in use. They describe a dense bulk build, and so last
/// until the first single update.
template <int D, class T>
class LevelTables {
 public:
  explicit LevelTables(Allocator* allocator) : landmarks_(allocator) {}

  /// For a `store` that was just sorted by the keys of `lattice`. Returns them coarsest first.
  std::span<const CellTable<D, T>> list(const Store<D, T>& store, const StripLattice& lattice,
                                        const Layout<D, T>& layout, const Box<D, T>& centers,
                                        const std::array<Point<D, T>, kMaxLevels>& reach,
                                        float crowd) {
    cells_ = layout.range_of(centers);
    CellTable<D, T> table{};
    table.origin = layout.origin;
    table.cell_size = layout.cell_size;
    for (int axis = 0; axis < D; ++axis) {
      table.limits.min[axis] = static_cast<T>(cells_.min[axis]);
      table.limits.max[axis] = static_cast<T>(cells_.max[axis]);
    }
    table.crowd = crowd;
    table.landmarks = store.is_large() ? set_landmarks(store.sorter()) : nullptr;

    std::uint8_t count = 0;
    for (int level = lattice.top_level(); level >= 0; --level) {
      table.shift = kLevelShift * level;
      table.reach = reach[level];
      lattice.describe(level, store.sorter().starts(), table);
      if (table.slots.size() == 0) continue;
      places_[level] = count;
      tables_[count++] = table;
    }
    return {tables_.data(), count};
  }

  [[nodiscard]] const CellTable<D, T>& at(int level) const { return tables_[places_[level]]; }
  /// Those of level 0 that the tables cover.
  [[nodiscard]] const CellRange& cells() const { return cells_; }
  [[nodiscard]] std::size_t bytes() const { return landmarks_.capacity() * sizeof(Slot); }

 private:
  const Slot* set_landmarks(const KeySorter& sorter) {
    constexpr std::size_t kApart = CellTable<D, T>::kLandmarkCells;
    // Room for as many keys as the sorter has, so that this grows only when that does.
    if (!landmarks_.reserve(sorter.key_capacity() / kApart + 2)) return nullptr;
    for (std::size_t i = 0; i < sorter.key_count() / kApart + 2; ++i) {
      landmarks_[i] = sorter.starts()[std::min(i * kApart, sorter.key_count())];
    }
    return landmarks_.data();
  }

  std::array<CellTable<D, T>, kMaxLevels> tables_{};
  std::array<std::uint8_t, kMaxLevels> places_{};
  CellRange cells_;
  Buffer<Slot> landmarks_;
};

}  // namespace ninecell::detail
