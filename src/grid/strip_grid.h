#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "grid/planner.h"
#include "grid/strip_sorter.h"
#include "query/partition.h"

namespace ninecell::detail {

/// The uniform grid and the hash grid, which differ only in the `Directory` that finds a strip.
///
/// An item lives in the cell of its centre, at the first level whose cells are as large as it is.
/// Each level knows how far its items reach from their centres, and a query is widened by that.
template <int D, class T, class Directory>
class StripGrid final : public Partition<D, T> {
 public:
  explicit StripGrid(const Config<D, T>& config)
      : Partition<D, T>(config.allocator),
        directory_(config.allocator),
        strips_(config.allocator),
        planner_(config, Directory::kWish),
        sorter_(config.allocator) {}

  static Status check(const Config<D, T>& config) {
    return Planner<D, T>::check(config, Directory::kWish);
  }

  // In strip_grid_updates.h.
  bool arrange(const Source<D, T>& source, bool growing, Executor* executor) override;
  bool add(const Item<D, T>& item) override;
  void erase(Slot slot) override;
  bool overwrite(Slot slot, const Box<D, T>& box) override;
  void settle() override;
  [[nodiscard]] const char* find_fault() const override;

  // In strip_grid_queries.h.
  void collect(const Probe<D, T>& probe, RunBatch& batch) const override;
  void seek(NearestSearch<D, T>& search) const override;
  void cast(Caster<D, T>& caster) const override;
  void for_each_group(std::size_t first_block, std::size_t last_block,
                      Visitor<Run> visitor) const override;
  void collect_rings(const Point<D, T>& at, std::uint32_t rings, Observer<D, T>* observer,
                     RunBatch& batch) const override;
  void for_each_cell(Visitor<Cell<D, T>> visitor) const override;

  void set_usual_radius(T radius) override { planner_.set_radius(radius); }
  [[nodiscard]] std::span<const CellTable<D, T>> cell_tables() const override {
    return {tables_.data(), store_.is_sorted() ? table_count_ : 0};
  }
  [[nodiscard]] std::size_t block_count() const override { return strips_.size(); }

  [[nodiscard]] Box<D, T> cell_for(const Box<D, T>& box) const override {
    const Home home = Home::of(layout_, box);
    return layout_.box_of(home.strip.cells(home.cell, home.cell), home.strip.level());
  }

  void describe(Stats<D, T>& stats) const override {
    stats.structure = Directory::kStructure;
    stats.cell_size = layout_.cell_size;
    stats.bytes += directory_.bytes() + strips_.capacity() * sizeof(Strip);
    stats.scratch_bytes += sorter_.bytes();
  }

 private:
  using Partition<D, T>::store_;

  Strip* find_or_add_strip(const StripKey& key);
  bool make_room(Strip& strip);
  void list_tables(const Box<D, T>& centers);

  [[nodiscard]] CellRange range_at(int level, const Box<D, T>& bounds) const;
  [[nodiscard]] bool may_touch(const Probe<D, T>& probe, const CellRange& range, int level) const;
  bool collect_range(const Probe<D, T>& probe, const CellRange& range, int level,
                     RunBatch& batch) const;
  bool collect_rows(const Probe<D, T>& probe, const CellRange& range, int level,
                    RunBatch& batch) const;
  bool collect_halves(const Probe<D, T>& probe, const CellRange& range, int level,
                      RunBatch& batch) const;
  bool collect_occupied(const Probe<D, T>& probe, const CellRange& range, int level,
                        RunBatch& batch) const;
  [[nodiscard]] std::pair<Run, Run> surroundings(const Point<D, T>& at, int level) const;
  [[nodiscard]] T likely_radius(const Point<D, T>& at, std::size_t k) const;

  Layout<D, T> layout_;
  std::uint32_t levels_ = 0;  // a bit for each level in use
  std::array<Point<D, T>, kMaxLevels> reach_{};
  std::array<CellTable<D, T>, kMaxLevels> tables_{};
  std::size_t table_count_ = 0;
  Directory directory_;
  Buffer<Strip> strips_;
  std::size_t empty_strips_ = 0;
  Planner<D, T> planner_;
  StripSorter<D, T> sorter_;
};

}  // namespace ninecell::detail
