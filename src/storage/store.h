#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "base/key_sorter.h"
#include "base/paged_array.h"
#include "storage/slot_pool.h"
#include "storage/source.h"

namespace ninecell::detail {

/// Where the item with some id is.
struct IdEntry {
  static constexpr Slot kAbsent = UINT32_MAX;

  std::uint32_t cell = UINT32_MAX;  ///< The structure's own name for the item's cell or node.
  Slot slot = kAbsent;
};

/// What a store needs from the structure that owns its blocks.
class BlockOwner {
 public:
  /// Blocks are numbered. Some numbers may be unused.
  [[nodiscard]] virtual std::size_t block_count() const = 0;
  /// If the block is in the old arena, moves it to slots from `Store::allocate_for_compaction`.
  virtual void compact(std::size_t block) = 0;

 protected:
  ~BlockOwner() = default;
};

/// Holds the items of an index, and the table from id to slot. The structure decides which block an
/// item is in; the store hands out the blocks. A block that holds no item must be released at once.
///
/// An update has two steps. `reserve` may fail, and changes no item. After it, there is room for
/// every block to grow as the reserved items arrive, so placing them cannot fail.
template <int D, class T>
class Store {
 public:
  explicit Store(Allocator* allocator)
      : pool_(allocator), entries_(allocator), staged_(allocator), sorter_(allocator) {}

  /// A view of the items of `other` through other columns, for a search to read. It has no id
  /// table.
  Store(const Store& other, const Arenas<D, T>& arenas) : Store(other.allocator()) {
    pool_.borrow(arenas);
    sizes_ = other.sizes_;
  }
  /// Past the last slot in use, as an offset in the columns of the current arena.
  [[nodiscard]] Slot slot_end() const { return pool_.used().end % kSecondArena; }

  void set_owner(BlockOwner& owner) { owner_ = &owner; }

  [[nodiscard]] const Arenas<D, T>& arenas() const { return pool_.arenas(); }
  [[nodiscard]] NINECELL_INLINE Columns<D, T> at(Slot slot) const { return arenas().at(slot); }
  [[nodiscard]] NINECELL_INLINE Item<D, T> item(Slot slot) const { return at(slot).item(0); }
  [[nodiscard]] std::span<Id> ids_of(Run run) const { return {at(run.begin).ids, run.size()}; }
  [[nodiscard]] NINECELL_INLINE bool is_hole(Slot slot) const { return *at(slot).ids == kHole; }
  [[nodiscard]] bool has_boxes() const { return arenas().has_boxes; }
  [[nodiscard]] std::size_t size() const { return std::size_t{sizes_[0]} + sizes_[1]; }
  [[nodiscard]] Allocator* allocator() const { return pool_.allocator(); }

  // The id table.

  /// Past every id in use.
  [[nodiscard]] std::size_t id_end() const { return id_end_; }
  /// Null or absent if no item has the id.
  [[nodiscard]] NINECELL_INLINE IdEntry* entry(Id id) const { return entries_.find(id); }
  [[nodiscard]] NINECELL_INLINE bool contains(Id id) const {
    return entry(id) != nullptr && entry(id)->slot != IdEntry::kAbsent;
  }
  /// For an id that is in use.
  [[nodiscard]] NINECELL_INLINE IdEntry locate(Id id) const {
    assert(contains(id));
    return entries_[id];
  }
  /// Writes the entries of the items in a run that has no hole.
  void list(Run run, std::uint32_t cell);

  // Reserving.

  [[nodiscard]] bool reserve_id(Id id) {
    return entry(id) != nullptr || entries_.reserve(id, std::size_t{id} + 1);
  }
  /// Makes room for `added` more items, and for boxes among them or among those that move.
  [[nodiscard]] bool reserve(std::size_t added, bool boxes) {
    return (size() + added <= reserved_ && boxes <= has_boxes()) || grow(size() + added, boxes);
  }
  /// Does now, for `count` items with ids below that, all that would slow an update later.
  [[nodiscard]] bool prepare(std::size_t count);

  // Placing.

  /// Fills a hole with an item whose id is not in use.
  NINECELL_INLINE void put(Slot slot, const Item<D, T>& item, std::uint32_t cell) {
    assert(!contains(item.id) && !pool_.is_old(slot) && can_hold(slot, item.box));
    at(slot).set_item(0, item);
    entries_[item.id] = {cell, slot};
    id_end_ = std::max(id_end_, std::size_t{item.id} + 1);
    ++sizes_[slot / kSecondArena];
  }
  /// Ends the use of the id that was in a slot. The structure must fill that or `vacate` it.
  NINECELL_INLINE void forget(Id id, Slot slot) {
    entries_[id] = {};
    --sizes_[slot / kSecondArena];
  }
  NINECELL_INLINE void vacate(Slot slot) { at(slot).make_holes(1); }
  /// Moves an item within its arena. The structure must then fill its old slot or `vacate` it.
  NINECELL_INLINE void shift(Slot from, Slot to) {
    assert(from / kSecondArena == to / kSecondArena);
    const Columns<D, T> source = at(from);
    const auto step = static_cast<std::ptrdiff_t>(std::int64_t{to} - from);
    entries_[*source.ids].slot = to;
    source.for_each_column(source, [step](auto* column, const auto*) { column[step] = *column; });
  }
  /// False for a box and a slot from before the first box.
  [[nodiscard]] NINECELL_INLINE bool can_hold(Slot slot, const Box<D, T>& box) const {
    return at(slot).has_boxes() || is_point(box);
  }

  // Blocks.

  /// Whether the block at `slot` waits to be compacted. It takes no new item.
  [[nodiscard]] bool is_old(Slot slot) const { return pool_.is_old(slot); }
  /// A block of holes for `items` items and a few more, of which `moving` will come from one block.
  /// It may compact any block first, that one too. Empty only if more than one item is new.
  [[nodiscard]] Run allocate(std::size_t items, std::size_t moving);
  [[nodiscard]] Run allocate_for_compaction(std::size_t items) {
    return pool_.extend(with_slack(items));
  }
  /// Adds holes to the block that ends at `end`, if it is the last. Returns its new end.
  [[nodiscard]] Slot extend(Slot end, std::size_t items);
  /// Copies the items of a run to a new block, each to `offset_of(slot, cell)` there.
  template <class OffsetOf>
  void transfer(Run from, Slot to, const OffsetOf& offset_of);
  void transfer(Run from, Slot to) {
    transfer(from, to, [from](Slot slot, std::uint32_t /*cell*/) { return slot - from.begin; });
  }
  void release(Run block) { pool_.release(block); }
  /// Does a share of the compaction under way, in proportion to some number of updates.
  void maintain(std::size_t updates) {
    if (is_compacting()) compact(updates * kSlotsPerUpdate);
  }
  [[nodiscard]] bool is_compacting() const { return arenas().is_split && !can_wait(0); }
  /// For a structure that is about to move all its items to new blocks. Those come from an empty
  /// arena, and compaction waits until `end_migration`, or until room is short.
  void begin_migration() { is_migrating_ = flip(has_boxes()); }
  void end_migration() { is_migrating_ = false; }
  /// A block of holes for items that are yet to migrate. Empty if that would leave room short.
  [[nodiscard]] Run allocate_ahead(std::size_t items) {
    const std::size_t slots = items + items / 16 + 1;
    return can_wait(slots) ? pool_.extend(slots) : Run{};
  }
  /// All slots that may hold an item, or nothing while they lie in two arenas. It starts a
  /// compaction if they are nearly all holes.
  [[nodiscard]] Run dense_slots();

  // Bulk builds: reserve, then write the sorter's keys, reset and fill.

  [[nodiscard]] bool reserve(const Source<D, T>& source);
  [[nodiscard]] bool reserve_sort(std::size_t key_count, bool boxes, const Executor* executor) {
    return sorter_.reserve_sort(key_count, boxes ? sizeof(Box<D, T>) : sizeof(Point<D, T>),
                                executor);
  }
  void reset(const Source<D, T>& source);
  KeySorter& sorter() { return sorter_; }
  /// Sorts the rows of `source` by their keys into the slots from `first`. The cell of each
  /// is its key plus `first_cell`.
  void fill(const Source<D, T>& source, Slot first, std::uint32_t first_cell, Executor* executor);

  /// Scratch for items on their way to a build.
  Buffer<Item<D, T>>& staged() { return staged_; }

  void copy(const Store& from, Copier& copier) {
    copier.members(*this, from, &Store::pool_, &Store::entries_, &Store::sizes_, &Store::reserved_,
                   &Store::id_end_, &Store::next_to_compact_, &Store::is_migrating_);
  }

  [[nodiscard]] std::size_t bytes() const { return pool_.bytes() + entries_.bytes(); }
  [[nodiscard]] std::size_t scratch_bytes() const {
    return pool_.spare_bytes() + staged_.capacity() * sizeof(Item<D, T>) + sorter_.bytes();
  }

 private:
  /// Some tens of microseconds of compaction.
  static constexpr std::size_t kSlotsPerUpdate = 2048;

  static std::size_t with_slack(std::size_t items) { return items + items / 8; }
  /// An arena in which so many items fit with their slack, and any one block can still grow. Each
  /// time that growing blocks use up the rest, all items are copied.
  static std::size_t slots_for(std::size_t items) { return items + 3 * items / 4 + 64; }

  [[nodiscard]] std::size_t old_items() const { return sizes_[pool_.is_old(0) ? 0 : 1]; }
  /// Whether compaction need not go on, though so many more slots were taken.
  [[nodiscard]] bool can_wait(std::size_t slots) const {
    return is_migrating_ && slots + with_slack(old_items()) + size() / 16 <= pool_.unused();
  }
  bool grow(std::size_t items, bool boxes);
  bool flip(bool boxes);
  void compact(std::size_t slots);
  template <class Shape>
  void sort_into(const Source<D, T>& source, Slot first, std::uint32_t first_cell,
                 Executor* executor);

  SlotPool<D, T> pool_;
  PagedArray<IdEntry> entries_;
  std::array<std::uint32_t, 2> sizes_{};  // the items in each arena
  std::size_t reserved_ = 0;              // two arenas have `slots_for` so many items
  std::size_t id_end_ = 0;
  std::size_t next_to_compact_ = 0;
  bool is_migrating_ = false;
  BlockOwner* owner_ = nullptr;
  Buffer<Item<D, T>> staged_;
  KeySorter sorter_;
};

template <int D, class T>
template <class OffsetOf>
void Store<D, T>::transfer(Run from, Slot to, const OffsetOf& offset_of) {
  const Columns<D, T> source = at(from.begin);
  const Columns<D, T> target = at(to);
  std::uint32_t moved = 0;
  for (std::uint32_t i = 0; i < from.size(); ++i) {
    if (source.ids[i] == kHole) continue;
    IdEntry& entry = entries_[source.ids[i]];
    const std::uint32_t offset = offset_of(from.begin + i, entry.cell);
    target.for_each_column(source, [=](auto* here, const auto* there) { here[offset] = there[i]; });
    entry.slot = to + offset;
    ++moved;
  }
  sizes_[from.begin / kSecondArena] -= moved;
  sizes_[to / kSecondArena] += moved;
}

}  // namespace ninecell::detail
