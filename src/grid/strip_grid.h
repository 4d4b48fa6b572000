#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "grid/cell_tags.h"
#include "grid/level_tables.h"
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
        level_tables_(config.allocator),
        directory_(config.allocator),
        strips_(config.allocator),
        tags_(config.allocator),
        planner_(config, Directory::kWish),
        sorter_(config.allocator) {}

  static Status check(const Config<D, T>& config) {
    return Planner<D, T>::check(config, Directory::kWish);
  }

  // In strip_grid_build.h.
  bool arrange(const Source<D, T>& source, bool growing, Executor* executor) override;

  // In strip_grid_updates.h.
  bool add(const Item<D, T>& item) override;
  void erase(Slot slot) override;
  bool nudge(Id id, const Box<D, T>& to) override;
  bool overwrite(Slot slot, const Box<D, T>& box) override;
  bool relocate(Id id, const Box<D, T>& to) override;
  void settle() override;

  // In strip_grid_regions.h.
  void collect(const Probe<D, T>& probe, RunBatch& batch) const override;
  void collect_rings(const Point<D, T>& at, std::uint32_t rings, const Probe<D, T>& probe,
                     RunBatch& batch) const override;

  // In strip_grid_outward.h.
  void seek(NearestSearch<D, T>& search) const override;
  void cast(Caster<D, T>& caster) const override;

  // In strip_grid_walks.h.
  void for_each_group(std::size_t first_block, std::size_t last_block,
                      Visitor<Run> visitor) const override;
  void for_each_cell(Visitor<Cell<D, T>> visitor) const override;
  [[nodiscard]] const char* find_fault() const override;

  void set_usual_radius(T radius) override { planner_.set_radius(radius); }
  [[nodiscard]] std::size_t block_count() const override { return strips_.size(); }

  [[nodiscard]] Box<D, T> ring_bounds(const Point<D, T>& at, std::uint32_t rings) const override {
    return layout_.hull_of(layout_.rings_around(at, rings), 0);
  }

  [[nodiscard]] Box<D, T> cell_for(const Box<D, T>& box) const override {
    const Home home = Home::of(layout_, box);
    return layout_.box_of(home.strip.cells(home.cell, home.cell), home.strip.level());
  }

  void describe(Stats<D, T>& stats) const override {
    stats.structure = Directory::kStructure;
    stats.cell_size = layout_.cell_size;
    stats.bytes += directory_.bytes() + strips_.capacity() * sizeof(Strip) + tags_.bytes() +
                   level_tables_.bytes();
    stats.scratch_bytes += sorter_.bytes();
  }

 private:
  using Partition<D, T>::cell_tables;
  using Partition<D, T>::store_;

  [[nodiscard]] NINECELL_INLINE Home home_of(const Box<D, T>& box) const {
    return store_.columns().boxes ? Home::of(layout_, box) : Home::at(layout_.cell_of(box.min), 0);
  }

  void list_strips();
  void tag_points();
  Strip* add_strip(const StripKey& key);
  bool make_room(Strip& strip);
  Strip* open_strip(const StripKey& key);
  void add_to(Strip& strip, int cell, const Item<D, T>& item);
  void erase_from(const Home& home, Slot slot);

  /// An empty cell counts as one, for the time it takes to look at.
  [[nodiscard]] double likely_items(const CellRange& range) const {
    return range.count() * std::clamp(crowd_, 1.0F, 16.0F);
  }
  [[nodiscard]] CellRange range_at(int level, const Box<D, T>& centers) const;
  [[nodiscard]] bool may_touch(const Probe<D, T>& probe, const CellRange& range, int level) const;
  bool collect_range(const Probe<D, T>& probe, const CellRange& range, int level,
                     RunBatch& batch) const;
  bool collect_rows(const Probe<D, T>& probe, const CellRange& range, int level,
                    RunBatch& batch) const;
  bool collect_halves(const Probe<D, T>& probe, const CellRange& range, int level,
                      RunBatch& batch) const;
  bool collect_occupied(const Probe<D, T>& probe, const CellRange& range, int level,
                        RunBatch& batch) const;
  bool collect_strip(const Probe<D, T>& probe, const CellRange& range, const Strip& strip,
                     RunBatch& batch) const;
  [[nodiscard]] T likely_radius(const Point<D, T>& at, std::size_t k) const;

  Layout<D, T> layout_;
  std::uint32_t levels_ = 0;  // a bit for each level in use
  std::array<Point<D, T>, kMaxLevels> reach_{};
  float crowd_ = 1;  // items in a cell, around a typical item of the last bulk build

  LevelTables<D, T> level_tables_;
  Directory directory_;
  Buffer<Strip> strips_;
  std::size_t ordered_strips_ = 0;  // those that single updates added come after them
  std::size_t empty_strips_ = 0;
  CellTags<D, T> tags_;  // from the first single move
  Planner<D, T> planner_;
  StripSorter<D, T> sorter_;
};

}  // namespace ninecell::detail
