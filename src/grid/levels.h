#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>

#include "base/owned.h"
#include "grid/table_search.h"

namespace ninecell::detail {

/// A table, and the ways through it.
template <int D, class T>
struct Level : Owned {
  explicit Level(Store<D, T>& store) : table(store), search(table) {}

  CellTable<D, T> table;
  TableSearch<D, T> search;
};

/// The tables of one plan: level 0 for points and small boxes, and coarser ones as larger boxes
/// need them. Each has a tag, which is the top bits of its items' `IdEntry::cell`.
template <int D, class T>
class Levels {
 public:
  static constexpr int kTagShift = std::countr_zero(CellTable<D, T>::kMaxKeys);

  [[nodiscard]] const GridPlan<D, T>& plan() const { return plan_; }
  [[nodiscard]] int first_tag() const { return first_tag_; }

  /// Forgets all items, and opens the levels that have windows. False if memory ran out.
  [[nodiscard]] bool reset(const GridPlan<D, T>& plan, int first_tag, Store<D, T>& store) {
    close();
    plan_ = plan;
    first_tag_ = first_tag;
    for (int level = 0; plan.has_cells && level < plan.windowed_levels; ++level) {
      if (open(level, store) == nullptr) return false;
    }
    return true;
  }
  /// Keeps the memory.
  void close() { open_ = 0; }

  /// Null if the level is not open.
  [[nodiscard]] Level<D, T>* operator[](int level) const {
    return (open_ >> level & 1) != 0 ? levels_[level].get() : nullptr;
  }

  /// The table for a box, which it opens if need be. Null if there is none, or no memory for it.
  [[nodiscard]] NINECELL_INLINE CellTable<D, T>* table_for(const Box<D, T>& box,
                                                           Store<D, T>& store) {
    const int level = plan_.level_for(longest_side(box));
    // Cells as wide as these are long would hold crowds of them, which a tree tells apart.
    if (level >= 2 && is_thin(box)) return nullptr;
    if ((open_ >> level & 1) != 0) [[likely]]
      return &levels_[level]->table;
    return plan_.has_cells && level < kMaxLevels ? open(level, store) : nullptr;
  }

  /// Calls `visit(level)` for each that is open.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::uint32_t left = open_; left != 0; left &= left - 1)
      visit(*levels_[std::countr_zero(left)]);
  }

  [[nodiscard]] bool is_all_in_windows() const {
    bool all = true;
    for_each([&](const Level<D, T>& level) { all &= level.table.hashed_strips() == 0; });
    return all;
  }

  /// Gets the memory for a window of so many cells at level 0.
  [[nodiscard]] bool prepare(std::size_t cells, Store<D, T>& store) {
    return create(0, store) && levels_[0]->table.prepare(cells);
  }

  /// Closed levels count too: the memory that they keep decides how they will be laid out.
  void copy(const Levels& from, Store<D, T>& store, Copier& copier) {
    for (int level = 0; level < kMaxLevels; ++level) {
      if (from.levels_[level] == nullptr) {
        if (copier.writes()) levels_[level].reset();
      } else if (copier.require(create(level, store))) {
        levels_[level]->table.copy(from.levels_[level]->table, from[level] != nullptr, copier);
        levels_[level]->search.reset();
      }
    }
    copier.members(*this, from, &Levels::plan_, &Levels::first_tag_, &Levels::open_);
  }

  [[nodiscard]] std::size_t bytes() const {
    std::size_t bytes = 0;
    for (const auto& level : levels_)
      bytes += level == nullptr ? 0 : sizeof(*level) + level->table.bytes();
    return bytes;
  }

 private:
  bool create(int level, Store<D, T>& store) {
    if (levels_[level] == nullptr)
      levels_[level] = make_owned<Level<D, T>>(store.allocator(), store);
    return levels_[level] != nullptr;
  }

  NINECELL_NOINLINE CellTable<D, T>* open(int level, Store<D, T>& store) {
    const auto first_cell = static_cast<std::uint32_t>(first_tag_ + level) << kTagShift;
    if (!create(level, store) || !levels_[level]->table.reset(plan_.at_level(level), first_cell))
      return nullptr;
    levels_[level]->search.reset();
    open_ |= 1U << level;
    return &levels_[level]->table;
  }

  GridPlan<D, T> plan_;
  int first_tag_ = 0;
  std::uint32_t open_ = 0;
  std::array<std::unique_ptr<Level<D, T>>, kMaxLevels> levels_;
};

}  // namespace ninecell::detail
