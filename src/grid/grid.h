#pragma once

#include <cstddef>
#include <cstdint>

#include "grid/levels.h"
#include "grid/planner.h"
#include "partition/partition.h"
#include "tree/tree_search.h"

namespace ninecell::detail {

/// The uniform grid, the spatial hash and the automatic index, which differ only in their
/// `Planner`.
///
///     levels     tables of cells (`CellTable`): one for points, and coarser ones for large boxes
///     tree       what cells serve badly: a crowded cell's excess; the vast, thin or far away
///     previous   the levels of the last plan, while their items move over
///
/// Every item is in exactly one of these, and a query looks in all that hold anything. So the plan
/// affects only speed, and no scene is much slower than it would be in a tree.
///
/// A bulk build makes a new plan, unless little has changed. Single updates review it from time to
/// time. If it has gone stale they count what each new cell will hold, and then move the items
/// over, a few with each update.
template <int D, class T>
class Grid final : public Partition<D, T> {
 public:
  Grid(Structure structure, const Config<D, T>& config, const Kernels<D, T>& kernels);

  /// Must succeed before anything else is called.
  [[nodiscard]] bool open();

  bool build(const Source<D, T>& source, Executor* executor) override;
  void clear() override;
  bool prepare(std::size_t count) override;
  void set_usual_radius(T radius) override;

  void insert(const Item<D, T>& item, Observer<D, T>* observer) override;
  void move(Id id, const Box<D, T>& to, Observer<D, T>* observer) override;
  [[nodiscard]] bool covers(const Box<D, T>& box) const override {
    return levels_[0]->table.covers(box);
  }
  void erase(Id id, Observer<D, T>* observer) override;
  void set_mask(Id id, Mask mask) override;
  void maintain(std::size_t updates) override;
  void copy(const Partition<D, T>& from, Copier& copier) override;

  [[nodiscard]] std::size_t block_count() const override { return this->contents().block_count(); }
  void compact(std::size_t block) override;

  [[nodiscard]] Box<D, T> ring_bounds(const Point<D, T>& at, std::uint32_t rings) const override;
  void collect_rings(const Point<D, T>& at, std::uint32_t rings, const Probe<D, T>& probe,
                     RunBatch& batch) const override;
  void for_each_cell(Visitor<Cell<D, T>> visitor) const override;
  void describe(Stats<D, T>& stats) const override;
  [[nodiscard]] const char* find_fault() const override;

 private:
  using Place = typename CellTable<D, T>::Place;
  using Partition<D, T>::store_;

  /// The steps of retuning, each of which may take many updates.
  enum class Phase : std::uint8_t { kIdle, kSampling, kInitializing, kCounting, kMigrating };

  /// Whether `previous_` is in use too.
  [[nodiscard]] bool has_two_plans() const { return phase_ >= Phase::kCounting; }

  bool fill(Levels<D, T>& next, const Source<D, T>& source, Executor* executor);

  [[nodiscard]] CellTable<D, T>* table_of(std::uint32_t cell) const;
  template <bool kMigrates>
  void relocate(Id id, const Box<D, T>& to, Observer<D, T>* observer);
  void add(CellTable<D, T>* table, const Place& place, const Item<D, T>& item,
           Observer<D, T>* observer);
  void take_out(CellTable<D, T>* table, Id id, IdEntry entry, Observer<D, T>* observer);
  void list_parts();

  void rest();
  void retune(std::size_t updates);
  void take_sample(std::size_t draws);
  void count_expected(std::size_t ids);
  void migrate(std::size_t items);
  std::size_t evacuate(const Place& place);
  void evacuate_cell_of(const Box<D, T>& box);

  Structure structure_;
  const Kernels<D, T>& kernels_;
  Planner<D, T> planner_;
  Levels<D, T> levels_;
  Levels<D, T> previous_;  // or the next, or only memory for the next
  Orthtree<D, T> tree_;
  TreeSearch<D, T> tree_search_;
  std::array<CellTable<D, T>*, Partition<D, T>::kMaxParts> part_tables_{};  // null for the tree

  Phase phase_ = Phase::kIdle;
  std::size_t review_period_ = 0;
  std::size_t updates_until_review_ = 0;
  std::size_t expected_items_ = 0;  // after `prepare` or `clear`, until they have come
  std::size_t cursor_ = 0;          // the next id to count, or to offer a cell
};

}  // namespace ninecell::detail
