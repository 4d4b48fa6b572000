#pragma once

#include "grid/cell_table.h"
#include "query/traversal.h"

namespace ninecell::detail {

/// The traversals of one level of a grid. Each goes through the cells at the query while those are
/// few or full, and turns to the summary when they are many and empty.
template <int D, class T>
class TableSearch final : public Traversal<D, T> {
 public:
  explicit TableSearch(const CellTable<D, T>& table) : table_(table) { this->has_rows_ = true; }

  /// Must follow each `CellTable::reset`.
  void reset() { this->window_ = table_.plan().has_window() ? &table_.window() : nullptr; }

  [[nodiscard]] Box<D, T> extent() const override { return table_.summary().bounds(kRoot); }
  void collect(const Probe<D, T>& probe, RunBatch& batch) const override;
  /// Yields the items of exactly these cells.
  void collect(const CellRange& range, const Probe<D, T>& probe, RunBatch& batch) const;
  void seek(NearestSearch<D, T>& search) const override;
  void cast(Caster<D, T>& caster) const override;

  [[nodiscard]] std::size_t block_count() const override { return table_.strip_count(); }
  [[nodiscard]] Run block(std::size_t number) const override {
    return table_.strip(static_cast<std::uint32_t>(number)).run();
  }

 private:
  bool seek_in_window(NearestSearch<D, T>& search) const;
  bool march(Caster<D, T>& caster) const;

  const CellTable<D, T>& table_;
};

}  // namespace ninecell::detail
