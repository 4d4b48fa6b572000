#pragma once

#include <cstddef>
#include <cstdint>

#include "ninecell/tree.h"
#include "query/caster.h"
#include "query/nearest_search.h"
#include "query/run_batch.h"
#include "storage/store.h"

namespace ninecell::detail {

/// A structure: where each item lives, and which runs a query must see. It gets only valid input,
/// and applies no exact test.
template <int D, class T>
class Partition {
 public:
  explicit Partition(Allocator* allocator) : store_(allocator) {}
  Partition(const Partition&) = delete;
  Partition& operator=(const Partition&) = delete;
  virtual ~Partition() = default;

  [[nodiscard]] Store<D, T>& store() { return store_; }
  [[nodiscard]] const Store<D, T>& store() const { return store_; }

  // Updates. `build`, `add` and `relocate` return false if memory ran out, and then have changed no
  // item.

  /// Replaces all items. `growing` says that single updates outgrew the last build.
  [[nodiscard]] bool build(const Source<D, T>& source, bool growing, Executor* executor) {
    if (store_.reserve(source) && arrange(source, growing, executor)) return true;
    store_.thaw();  // the sorter no longer describes the slots
    return false;
  }
  [[nodiscard]] virtual bool add(const Item<D, T>& item) = 0;
  virtual void erase(Slot slot) = 0;
  /// A short cut for the most common move, and the only call that may get invalid input. False if
  /// it did nothing.
  [[nodiscard]] virtual bool nudge(Id /*id*/, const Box<D, T>& /*to*/) { return false; }
  /// Moves an item if that keeps it in its cell; false if not.
  [[nodiscard]] virtual bool overwrite(Slot slot, const Box<D, T>& box) = 0;
  /// Moves an item that `overwrite` would not. It is added under a temporary id before its old copy
  /// is erased, so that a failure changes nothing.
  [[nodiscard]] virtual bool relocate(Id id, const Box<D, T>& to) {
    const auto temporary = static_cast<Id>(store_.id_end());
    const Mask mask = store_.columns().masks[store_.slot_of(id)];
    const bool added = store_.admit_ids(temporary + 1) && add({temporary, to, mask});
    if (added) {
      erase(store_.slot_of(id));
      store_.rename(temporary, id);
    }
    store_.trim_ids(temporary);
    return added;
  }
  virtual void set_mask(Slot slot, Mask mask) { store_.columns().masks[slot] = mask; }
  /// Splits, merges or rebuilds after single updates, none of which changes the cells themselves.
  /// It only affects speed, so it gives up quietly if memory runs out.
  virtual void settle() = 0;
  virtual void set_usual_radius(T /*radius*/) {}

  /// Builds again from the items held.
  [[nodiscard]] bool rebuild(bool growing) {
    Buffer<Item<D, T>>& items = store_.staged();
    items.clear();
    if (!items.resize(store_.size())) return false;
    Item<D, T>* next = items.data();
    for_each_group(0, block_count(), [&](Run run) {
      for (Slot slot = run.begin; slot < run.end; ++slot) *next++ = store_.columns().item(slot);
      return true;
    });
    return build(Source<D, T>::of(items), growing, nullptr);
  }

  // The three traversals.

  /// By region: yields every item that may touch the probe, once.
  virtual void collect(const Probe<D, T>& probe, RunBatch& batch) const = 0;
  /// From near to far, until nothing left can beat the shrinking bound.
  virtual void seek(NearestSearch<D, T>& search) const = 0;
  virtual void cast(Caster<D, T>& caster) const = 0;
  /// By groups: the items of some blocks, as runs of items that lie close together.
  virtual void for_each_group(std::size_t first_block, std::size_t last_block,
                              Visitor<Run> visitor) const = 0;
  [[nodiscard]] virtual std::size_t block_count() const = 0;

  /// For short cuts, if all items are in such tables. Earlier slots come first.
  [[nodiscard]] std::span<const CellTable<D, T>> cell_tables() const {
    return tables_.first(store_.is_sorted() ? tables_.size() : 0);
  }
  /// The one table, if all items are points.
  [[nodiscard]] const CellTable<D, T>* point_table() const {
    return cell_tables().empty() || store_.columns().boxes ? nullptr : tables_.data();
  }

  // Looking inside.

  /// The space of the cells within `rings` of the one at `at`.
  [[nodiscard]] virtual Box<D, T> ring_bounds(const Point<D, T>& at, std::uint32_t rings) const = 0;
  /// Yields the items of those cells. `probe` is for their space.
  virtual void collect_rings(const Point<D, T>& /*at*/, std::uint32_t /*rings*/,
                             const Probe<D, T>& probe, RunBatch& batch) const {
    collect(probe, batch);
  }
  /// The cell or node that would hold `box`.
  [[nodiscard]] virtual Box<D, T> cell_for(const Box<D, T>& box) const = 0;
  virtual void for_each_cell(Visitor<Cell<D, T>> visitor) const = 0;
  /// Sets the structure and cell size, and adds its own bytes.
  virtual void describe(Stats<D, T>& stats) const = 0;
  /// The name of the first invariant of the structure that is broken; null if none is.
  [[nodiscard]] virtual const char* find_fault() const = 0;
  [[nodiscard]] virtual Tree<D, T>* tree() { return nullptr; }

 protected:
  /// Sorts `source` into the store, which has room for it.
  [[nodiscard]] virtual bool arrange(const Source<D, T>& source, bool growing,
                                     Executor* executor) = 0;

  Store<D, T> store_;
  std::span<const CellTable<D, T>> tables_;  ///< As the last `arrange` left them, if it made any.
};

}  // namespace ninecell::detail
