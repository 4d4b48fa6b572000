#pragma once

#include <cstddef>
#include <cstdint>

#include "base/key_sorter.h"
#include "ninecell/buffer.h"
#include "storage/columns.h"
#include "storage/source.h"

namespace ninecell::detail {

inline constexpr Slot kNoSlot = UINT32_MAX;

/// The slots that one strip of cells or one node owns: its items, then room for more.
struct Block {
  Slot begin = 0;
  Slot end = 0;
  Slot limit = 0;

  [[nodiscard]] Run run() const { return {begin, end}; }
  [[nodiscard]] std::uint32_t size() const { return end - begin; }
  [[nodiscard]] bool full() const { return end == limit; }
};

/// Holds the items of an index, and the table from id to slot. The structure decides which block
/// an item is in; the store hands out the blocks.
///
/// A bulk build packs the blocks with no gaps. A block that fills moves to the free end with room
/// to grow, as a vector would. When the free end runs out, `repack` closes the gaps.
template <int D, class T>
class Store {
 public:
  /// Shows each block to the callback, which may move it.
  using BlockWalk = Callback<void(Callback<void(Block&)>)>;

  explicit Store(Allocator* allocator)
      : memory_(allocator),
        spare_(allocator),
        slots_(allocator),
        staged_(allocator),
        sorter_(allocator) {}

  [[nodiscard]] const Columns<D, T>& columns() const { return columns_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Whether the items are unlikely to be in the cache.
  [[nodiscard]] bool is_large() const { return size_ > 1 << 17; }
  /// Asks for all of some runs at once. A kernel would wait for one after the other.
  NINECELL_INLINE void prefetch(std::span<const Run> runs) const {
    constexpr Slot kPerLine = 64 / sizeof(T);
    if (!is_large()) return;
    for (const Run run : runs) {
      columns_.prefetch_shapes(run.begin);
      for (Slot slot = run.begin + kPerLine; slot < run.end; slot += kPerLine)
        columns_.prefetch_shapes(slot);
      columns_.prefetch_shapes(run.end);
    }
  }
  /// Holds every item. It only grows between bulk builds.
  [[nodiscard]] const Box<D, T>& extent() const { return extent_; }
  [[nodiscard]] Allocator* allocator() const { return memory_.allocator(); }

  /// The box around some items. Sets `mask` to all their categories.
  [[nodiscard]] Box<D, T> bounds_of(Run run, Mask& mask) const;

  // The id table.

  [[nodiscard]] Slot slot_of(Id id) const {
    if (id >= slots_.size()) return kNoSlot;
    return state_ == State::kSortedByRow ? search_for(id) : slots_[id];
  }
  /// For an id that is present, after `thaw`.
  [[nodiscard]] Slot listed_slot(Id id) const { return slots_[id]; }
  [[nodiscard]] std::size_t id_end() const { return slots_.size(); }
  /// Makes the ids below `id_end` usable.
  [[nodiscard]] bool admit_ids(std::size_t id_end) {
    return id_end <= slots_.size() || add_ids(id_end);
  }
  /// Drops the ids from `id_end`, none of which is in use.
  void trim_ids(std::size_t id_end) { slots_.set_size(id_end); }
  void rename(Id from, Id to) {
    slots_[to] = std::exchange(slots_[from], kNoSlot);
    columns_.ids[slots_[to]] = to;
  }

  // Single items. Call `thaw` before any of these.

  void thaw() {
    if (state_ != State::kEdited) [[unlikely]]
      write_table();
  }
  /// Makes sure that the columns and the extent can hold `box`.
  [[nodiscard]] bool admit(const Box<D, T>& box) {
    enclose(extent_, box);
    return columns_.boxes || is_point(box) || reallocate(capacity_, true);
  }
  void add(Slot slot, const Item<D, T>& item) {
    put(slot, item);
    ++size_;
  }
  /// The structure must then fill the slot or give it up.
  void forget(Slot slot) {
    slots_[columns_.ids[slot]] = kNoSlot;
    --size_;
  }
  void put(Slot slot, const Item<D, T>& item) {
    columns_.set_item(slot, item);
    slots_[item.id] = slot;
  }
  /// Moves the item in each slot of `chain` to the slot before it there.
  void shift(std::span<const Slot> chain) {
    const Columns<D, T> columns = columns_;
    Slot* slots = slots_.data();
    for (std::size_t i = 1; i < chain.size(); ++i) {
      columns.copy_slot(chain[i], chain[i - 1]);
      slots[columns.ids[chain[i - 1]]] = chain[i - 1];
    }
  }
  void transfer(Slot from, Slot to) { shift(std::array{to, from}); }

  // Blocks.

  /// Past the last slot handed out.
  [[nodiscard]] std::size_t slot_end() const { return used_; }
  /// Gives `block` room for `extra` more items. That may move it, or every block of `walk`.
  [[nodiscard]] bool make_room(Block& block, std::size_t extra, BlockWalk walk);

  // Bulk builds: reserve, which may fail and changes no item, then write the sorter's keys, reset
  // and fill.

  [[nodiscard]] bool reserve(std::size_t items, std::size_t id_end, bool boxes);
  [[nodiscard]] bool reserve(const Source<D, T>& source) {
    return reserve(source.size(), source.id_end, source.survey.has_boxes());
  }
  [[nodiscard]] bool reserve_keys(std::size_t items, bool boxes) {
    return sorter_.reserve_rows(items, boxes ? sizeof(Box<D, T>) : sizeof(Point<D, T>));
  }
  void reset(const Source<D, T>& source);
  KeySorter& sorter() { return sorter_; }
  [[nodiscard]] const KeySorter& sorter() const { return sorter_; }
  /// Whether the slots are still exactly as the sorter's `starts` describe them.
  [[nodiscard]] bool is_sorted() const { return state_ != State::kEdited; }
  /// Sorts the rows of `source` by their keys, into the slots from `first`.
  void fill(const Source<D, T>& source, Slot first, Executor* executor);

  /// Scratch for items on their way to a build.
  Buffer<Item<D, T>>& staged() { return staged_; }

  [[nodiscard]] std::size_t bytes() const {
    return memory_.capacity() + slots_.capacity() * sizeof(Slot) + starts_bytes();
  }
  [[nodiscard]] std::size_t scratch_bytes() const {
    return spare_.capacity() + staged_.capacity() * sizeof(Item<D, T>) + sorter_.bytes() -
           starts_bytes();
  }
  /// Whether `block` lies within the slots handed out.
  [[nodiscard]] bool owns(const Block& block) const {
    return block.begin <= block.end && block.end <= block.limit && block.limit <= used_;
  }

 private:
  /// Writing the id table is a fifth of a bulk build, and a tick never reads it. So when ids are
  /// rows, it waits for the first single update, and until then the sorter's keys stand in for it.
  enum class State : std::uint8_t { kEdited, kSorted, kSortedByRow };

  [[nodiscard]] Slot search_for(Id id) const;
  [[nodiscard]] std::size_t starts_bytes() const {
    return is_sorted() ? sorter_.key_count() * sizeof(Slot) : 0;
  }
  void write_table();
  bool add_ids(std::size_t id_end);
  bool reallocate(std::size_t capacity, bool boxes);
  bool repack(std::size_t free_slots, BlockWalk walk);
  void lay_out(bool boxes);
  void relocate(const Columns<D, T>& from, Block& block, std::size_t capacity);

  Columns<D, T> columns_;
  Box<D, T> extent_ = nowhere<D, T>();
  State state_ = State::kEdited;
  std::size_t size_ = 0;
  std::size_t used_ = 0;
  std::size_t capacity_ = 0;
  Buffer<std::byte> memory_;
  Buffer<std::byte> spare_;  // what `repack` writes into
  Buffer<Slot> slots_;
  Buffer<Item<D, T>> staged_;
  KeySorter sorter_;
};

}  // namespace ninecell::detail
