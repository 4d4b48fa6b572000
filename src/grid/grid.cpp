#include "grid/grid.h"

#include <algorithm>

#include "base/stamp.h"
#include "grid/grid_builder.h"
#include "tree/tree_partition.h"

namespace ninecell::detail {
namespace {

// What one update does of each phase of retuning: some tens of microseconds.
constexpr std::size_t kDrawsPerUpdate = 512;
constexpr std::size_t kStripsPerUpdate = 256;
constexpr std::size_t kCountsPerUpdate = 512;
constexpr std::size_t kMigrationsPerUpdate = 64;

template <int D, class T>
SplitRules<D, T> tree_rules(Structure structure, const Config<D, T>& config) {
  SplitRules<D, T> rules;
  if (structure == Structure::kAuto) rules.config = config.tree;
  rules.config.build = TreeBuild::kAdaptive;
  rules.config.max_node_size = kInfinity<T>;
  return rules;
}

}  // namespace

template <int D, class T>
Grid<D, T>::Grid(Structure structure, const Config<D, T>& config, const Kernels<D, T>& kernels)
    : Partition<D, T>(config.allocator),
      structure_(structure),
      kernels_(kernels),
      planner_(structure, config),
      tree_(store_, tree_rules(structure, config)),
      tree_search_(tree_) {}

template <int D, class T>
bool Grid<D, T>::open() {
  if (!tree_.reserve_nodes(1)) return false;
  tree_.reset({});
  rest();
  return levels_.reset(planner_.plan_ahead(0), 0, store_);
}

// Bulk updates.

template <int D, class T>
bool Grid<D, T>::build(const Source<D, T>& source, Executor* executor) {
  if (source.size() == 0) return clear(), true;
  // Until nothing can fail any more, the build must leave alone the levels that hold items.
  Levels<D, T> unused;
  Levels<D, T>& next = has_two_plans() ? unused : previous_;
  if (!has_two_plans()) phase_ = Phase::kIdle;
  const std::optional<GridPlan<D, T>> plan = planner_.plan_for(source, levels_.plan());
  if (!plan || !next.reset(*plan, 0, store_) || !fill(next, source, executor)) {
    planner_.forget();
    return false;
  }
  std::swap(levels_, next);
  review_period_ = SIZE_MAX;
  expected_items_ = 0;
  rest();
  TreeEditor(tree_).pass_thin_boxes(kRoot, 0);
  return true;
}

/// False if memory ran out, and then no item has changed.
template <int D, class T>
bool Grid<D, T>::fill(Levels<D, T>& next, const Source<D, T>& source, Executor* executor) {
  TreeBuilder<D, T> tree_builder(tree_);
  if (next.plan().has_cells) {
    GridBuilder<D, T> builder(kernels_, store_, next, source, executor);
    if (!builder.reserve()) return false;
    tree_builder.adopt(builder.build());
  } else {
    if (!tree_builder.reserve(source, executor)) return false;
    store_.reset(source);
    tree_builder.build(source, tree_.rules().root_cell(source.survey.centers, false), executor);
  }
  return true;
}

/// It keeps the plan, since it will probably be filled alike.
template <int D, class T>
void Grid<D, T>::clear() {
  expected_items_ = std::max(expected_items_, store_.size());
  store_.reset({});
  tree_.reset({});
  // The levels that it opens are open already, so this needs no memory.
  [[maybe_unused]] const bool is_reset = levels_.reset(GridPlan(levels_.plan()), 0, store_);
  assert(is_reset);
  levels_.for_each([](Level<D, T>& level) { level.table.initialize(SIZE_MAX); });
  rest();
}

template <int D, class T>
bool Grid<D, T>::prepare(std::size_t count) {
  const std::size_t cells = 2 * count + 1024;
  if (!levels_.prepare(cells, store_) || !previous_.prepare(cells, store_)) return false;
  expected_items_ = count;
  if (store_.size() > 0 || levels_.plan().has_window()) return true;
  phase_ = Phase::kIdle;
  planner_.forget();
  if (!previous_.reset(planner_.plan_ahead(count), 0, store_)) return false;
  previous_.for_each([](Level<D, T>& level) { level.table.initialize(SIZE_MAX); });
  std::swap(levels_, previous_);
  rest();
  return true;
}

template <int D, class T>
void Grid<D, T>::set_usual_radius(T radius) {
  planner_.set_radius(radius);
  updates_until_review_ = 0;
}

template <int D, class T>
void Grid<D, T>::copy(const Partition<D, T>& from, Copier& copier) {
  const auto& other = static_cast<const Grid&>(from);
  levels_.copy(other.levels_, store_, copier);
  previous_.copy(other.previous_, store_, copier);
  copier.copy(store_, other.store_);  // Clang 16 rejects a pointer to this member
  copier.members(*this, other, &Grid::planner_, &Grid::tree_, &Grid::phase_, &Grid::review_period_,
                 &Grid::updates_until_review_, &Grid::expected_items_, &Grid::cursor_);
  if (copier.writes()) list_parts();
}

// Single updates.

/// Null for the tree.
template <int D, class T>
NINECELL_INLINE CellTable<D, T>* Grid<D, T>::table_of(std::uint32_t cell) const {
  if (cell >= tree_.kFirstCell) return nullptr;
  const int tag = static_cast<int>(cell >> levels_.kTagShift);
  const Levels<D, T>& levels =
      (tag >= kMaxLevels) == (levels_.first_tag() > 0) ? levels_ : previous_;
  return &levels[tag - levels.first_tag()]->table;
}

template <int D, class T>
void Grid<D, T>::insert(const Item<D, T>& item, Observer<D, T>* observer) {
  if (has_two_plans()) [[unlikely]]
    evacuate_cell_of(item.box);
  CellTable<D, T>* table = levels_.table_for(item.box, store_);
  add(table, table == nullptr ? Place{} : table->admit(item.box), item, observer);
}

template <int D, class T>
void Grid<D, T>::move(Id id, const Box<D, T>& to, Observer<D, T>* observer) {
  if (has_two_plans()) [[unlikely]]
    evacuate_cell_of(to);
  relocate<false>(id, to, observer);
}

template <int D, class T>
template <bool kMigrates>
void Grid<D, T>::relocate(Id id, const Box<D, T>& to, Observer<D, T>* observer) {
  const IdEntry entry = store_.locate(id);
  store_.at(entry.slot).prefetch_item();
  CellTable<D, T>* from = table_of(entry.cell);
  CellTable<D, T>* table = levels_.table_for(to, store_);
  const Place place = table == nullptr ? Place{} : table->admit(to, entry.cell);
  if (place && table == from) [[likely]] {
    if (table->move(id, entry, place, to) && observer != nullptr)
      observer->placed(id, table->box_of(place.key()));
  } else if (!place && from == nullptr) {
    TreeEditor(tree_, observer).move(id, to);
  } else {
    const Mask mask = *store_.at(entry.slot).masks();
    take_out(from, id, entry, observer);
    if (kMigrates && place && place.strip.state->with_holes == 0)
      table->make_room_for_expected(place.strip);
    add(table, place, {id, to, mask}, observer);
  }
}

template <int D, class T>
void Grid<D, T>::erase(Id id, Observer<D, T>* observer) {
  const IdEntry entry = store_.locate(id);
  store_.at(entry.slot).prefetch_item();
  take_out(table_of(entry.cell), id, entry, observer);
}

template <int D, class T>
void Grid<D, T>::set_mask(Id id, Mask mask) {
  const IdEntry entry = store_.locate(id);
  if (table_of(entry.cell) == nullptr) return TreeEditor(tree_).set_mask(id, mask);
  *store_.at(entry.slot).masks() = mask;
}

/// With no place, the item goes to the tree.
template <int D, class T>
NINECELL_INLINE void Grid<D, T>::add(CellTable<D, T>* table, const Place& place,
                                     const Item<D, T>& item, Observer<D, T>* observer) {
  if (place) {
    table->add(place, item);
    if (observer != nullptr) observer->placed(item.id, table->box_of(place.key()));
  } else {
    TreeEditor(tree_, observer).insert(item);
  }
  if ((place ? table->size() : tree_.size()) == 1) list_parts();
}

template <int D, class T>
NINECELL_INLINE void Grid<D, T>::take_out(CellTable<D, T>* table, Id id, IdEntry entry,
                                          Observer<D, T>* observer) {
  if (table != nullptr) {
    table->erase(entry);
  } else {
    TreeEditor(tree_, observer).erase(id);
  }
  if ((table != nullptr ? table->size() : tree_.size()) == 0) list_parts();
}

template <int D, class T>
void Grid<D, T>::list_parts() {
  this->part_count_ = 0;
  const auto add_part = [&](const Traversal<D, T>& part, CellTable<D, T>* table) {
    part_tables_[this->part_count_] = table;
    this->parts_[this->part_count_++] = &part;
  };
  const auto add_level = [&](Level<D, T>& level) {
    if (level.table.size() > 0) add_part(level.search, &level.table);
  };
  levels_.for_each(add_level);
  if (has_two_plans()) previous_.for_each(add_level);
  if (tree_.size() > 0) add_part(tree_search_, nullptr);
  this->main_window_ = levels_[0] == nullptr ? &this->kNoWindow : &levels_[0]->table.window();
  this->sole_window_ = this->part_count_ == 1 ? this->parts_[0]->window() : nullptr;
}

template <int D, class T>
void Grid<D, T>::compact(std::size_t block) {
  std::size_t part = 0;
  for (; block >= this->parts_[part]->block_count(); ++part)
    block -= this->parts_[part]->block_count();
  if (CellTable<D, T>* table = part_tables_[part])
    return table->compact(static_cast<std::uint32_t>(block));
  tree_.compact(static_cast<NodeIndex>(block));
}

// Retuning.

/// Ends any retuning. Reviews come less often while they find nothing, down to one for each
/// quarter of the items, which keeps their cost to each update small.
template <int D, class T>
void Grid<D, T>::rest() {
  constexpr std::size_t kLeastPeriod = 16;
  constexpr std::size_t kCheapPeriod = 512;
  const std::size_t quarter = std::max(store_.size() / 4, kLeastPeriod);
  review_period_ =
      std::max(quarter, std::min(2 * std::min(review_period_, quarter * 16), kCheapPeriod));
  updates_until_review_ = review_period_;
  phase_ = Phase::kIdle;
  previous_.close();
  store_.end_migration();
  list_parts();
}

template <int D, class T>
void Grid<D, T>::maintain(std::size_t updates) {
  if (updates_until_review_ > updates) {
    updates_until_review_ -= updates;
  } else {
    updates_until_review_ = 0;
    retune(std::max<std::size_t>(updates, 1));
  }
}

template <int D, class T>
void Grid<D, T>::retune(std::size_t updates) {
  if (!store_.reserve(0, false)) return;
  if (phase_ == Phase::kIdle) {
    // A plan made for more items than have come yet is not stale, so long as it serves those.
    if (store_.size() >= expected_items_) expected_items_ = 0;
    if (expected_items_ > 0 && tree_.size() == 0 && levels_.is_all_in_windows()) return rest();
    planner_.forget();
    if (!planner_.sample().reset(store_.size())) return rest();
    phase_ = Phase::kSampling;
  }
  if (phase_ == Phase::kSampling) take_sample(updates * kDrawsPerUpdate);
  if (phase_ == Phase::kInitializing) {
    bool is_ready = true;
    previous_.for_each([&](Level<D, T>& level) {
      is_ready &= level.table.initialize(updates * kStripsPerUpdate);
    });
    if (!is_ready || store_.is_compacting()) return;
    std::swap(levels_, previous_);
    store_.begin_migration();
    phase_ = Phase::kCounting;
    cursor_ = review_period_ = 0;
    list_parts();
  }
  if (phase_ == Phase::kCounting) count_expected(updates * kCountsPerUpdate);
  if (phase_ == Phase::kMigrating) migrate(updates * kMigrationsPerUpdate);
}

template <int D, class T>
void Grid<D, T>::take_sample(std::size_t draws) {
  Sample<D, T>& sample = planner_.sample();
  if (store_.size() == 0) return rest();
  const Run slots = store_.dense_slots();
  for (; slots.size() > 0 && draws > 0 && sample.missing() > 0; --draws) {
    const Item<D, T> item =
        store_.item(static_cast<Slot>(slots.begin + sample.next_draw(slots.size())));
    if (item.id != kHole) sample.add(item.box);
  }
  if (sample.missing() > 0) return;
  const std::optional<GridPlan<D, T>> plan = planner_.review(levels_.plan());
  if (!plan || !previous_.reset(*plan, kMaxLevels - levels_.first_tag(), store_)) return rest();
  if (previous_[0] != nullptr && !previous_[0]->table.reserve_expected()) return rest();
  expected_items_ = 0;
  phase_ = Phase::kInitializing;
}

/// Tells the new window what will come. Updates go on meanwhile, so the counts are only hints.
template <int D, class T>
void Grid<D, T>::count_expected(std::size_t ids) {
  const GridPlan<D, T>& plan = levels_.plan();
  for (; plan.has_cells && plan.has_window() && cursor_ < store_.id_end(); ++cursor_) {
    if (ids-- == 0) return;
    const auto id = static_cast<Id>(cursor_);
    if (!store_.contains(id)) continue;
    const Box<D, T> box = store_.at(store_.locate(id).slot).box(0);
    if (longest_side(box) <= plan.longest_box()) levels_[0]->table.expect(center(box));
  }
  phase_ = Phase::kMigrating;
  cursor_ = 0;
}

/// Empties the previous levels strip by strip, and then offers a cell to each item in the tree.
template <int D, class T>
void Grid<D, T>::migrate(std::size_t items) {
  // Moving an item takes about as long as looking at so many ids, or as opening so many slots.
  constexpr std::size_t kStepsPerMove = 32;
  const Slot slots_before = store_.slot_end();
  std::size_t steps = 0;
  const auto has_time = [&] {
    return steps + store_.slot_end() < items * kStepsPerMove + slots_before &&
           !store_.is_compacting();
  };
  previous_.for_each([&](const Level<D, T>& level) {
    while (level.table.size() > 0 && has_time()) {
      const Strip<D, T> strip = level.table.first_strip();
      for (Place place{strip, strip.state->first_used}; strip.state->items > 0 && has_time();
           ++place.x)
        steps += kStepsPerMove * evacuate(place);
    }
  });
  for (; has_time(); ++cursor_, ++steps) {
    if (cursor_ >= store_.id_end() || tree_.size() == 0 || !levels_.plan().has_cells) {
      rest();
      return store_.maintain(1);
    }
    const auto id = static_cast<Id>(cursor_);
    if (!store_.contains(id) || table_of(store_.locate(id).cell) != nullptr) continue;
    relocate<true>(id, store_.item(store_.locate(id).slot).box, nullptr);
    steps += kStepsPerMove;
  }
}

/// Moves all the items of a cell of the previous levels, and returns how many there were.
template <int D, class T>
std::size_t Grid<D, T>::evacuate(const Place& place) {
  const std::size_t count = place.strip.items_in(place.x, store_).size();
  for (std::size_t left = count; left > 0; --left) {
    const Item<D, T> item = store_.item(static_cast<Slot>(place.strip.edges[place.x] + left - 1));
    relocate<true>(item.id, item.box, nullptr);
  }
  return count;
}

/// Cells of a given size are the same in every plan, and none may be in two tables at once.
template <int D, class T>
void Grid<D, T>::evacuate_cell_of(const Box<D, T>& box) {
  Level<D, T>* level = previous_[previous_.plan().level_for(longest_side(box))];
  if (!planner_.has_fixed_cells() || level == nullptr) return;
  if (const auto place = level->table.place_of(level->table.plan().lattice.cell_of(center(box)))) {
    evacuate(*place);
  }
}

// Looking inside.

template <int D, class T>
Box<D, T> Grid<D, T>::ring_bounds(const Point<D, T>& at, std::uint32_t rings) const {
  const GridPlan<D, T>& plan = levels_.plan();
  if (!plan.has_cells) return rings_in_tree(tree_, at, rings);
  return plan.lattice.hull_of(plan.cubes_around(at, rings));
}

template <int D, class T>
void Grid<D, T>::collect_rings(const Point<D, T>& at, std::uint32_t rings, const Probe<D, T>& probe,
                               RunBatch& batch) const {
  for (std::size_t part = 0; part < this->part_count_; ++part) {
    const CellTable<D, T>* table = part_tables_[part];
    const bool has_those_cells = table != nullptr && levels_.plan().has_cells &&
                                 !store_.has_boxes() &&
                                 table->plan().cell_size() == levels_.plan().cell_size();
    if (has_those_cells) {
      static_cast<const TableSearch<D, T>*>(this->parts_[part])
          ->collect(table->plan().cubes_around(at, rings), probe, batch);
    } else {
      this->parts_[part]->collect(probe, batch);
    }
  }
}

template <int D, class T>
void Grid<D, T>::for_each_cell(Visitor<Cell<D, T>> visitor) const {
  for (const CellTable<D, T>* table : std::span(part_tables_).first(this->part_count_)) {
    const bool going = table != nullptr
                           ? table->for_each_cell(visitor)
                           : tree_.for_each_cell(kRoot, levels_.plan().has_cells ? 1 : 0, visitor);
    if (!going) return;
  }
}

template <int D, class T>
void Grid<D, T>::describe(Stats<D, T>& stats) const {
  const GridPlan<D, T>& plan = levels_.plan();
  const bool is_hashed = !plan.has_window() && (store_.size() > 0 || planner_.has_fixed_cells());
  stats.structure = structure_ != Structure::kAuto ? structure_
                    : !plan.has_cells              ? Structure::kTree
                    : is_hashed                    ? Structure::kHash
                                                   : Structure::kGrid;
  stats.cell_size = plan.has_cells ? plan.cell_size() : 0;
  stats.bytes += sizeof(*this) + levels_.bytes() + tree_.bytes();
  (has_two_plans() ? stats.bytes : stats.scratch_bytes) += previous_.bytes();
  stats.scratch_bytes += planner_.bytes();
}

template <int D, class T>
const char* Grid<D, T>::find_fault() const {
  const char* fault = tree_.find_fault();
  for (const CellTable<D, T>* table : std::span(part_tables_).first(this->part_count_)) {
    if (fault == nullptr && table != nullptr) fault = table->find_fault();
  }
  return fault;
}

NINECELL_STAMP_CLASS(Grid)

}  // namespace ninecell::detail
