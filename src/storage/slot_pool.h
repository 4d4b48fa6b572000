#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/copier.h"
#include "storage/columns.h"

namespace ninecell::detail {

/// Hands out blocks of slots from an arena, as the heap of a copying collector does.
///
///     current arena   | block | block | free block | block |   never used   |
///     old arena       |       | block |            | block |
///
/// A block comes from a list of freed ones of its size, or else from the end. When that runs out,
/// `flip` makes an empty arena the current one. The blocks in the old arena stay valid, and their
/// owners move them over a few at a time. So growing, closing gaps and widening points to boxes
/// are one mechanism, and none stalls an update.
///
/// Every slot that has been handed out, and the `kMaxLanes` after the last, holds finite numbers.
template <int D, class T>
class SlotPool {
 public:
  explicit SlotPool(Allocator* allocator);
  SlotPool(const SlotPool&) = delete;
  SlotPool& operator=(const SlotPool&) = delete;
  ~SlotPool();

  [[nodiscard]] const Arenas<D, T>& arenas() const { return arenas_; }
  [[nodiscard]] Allocator* allocator() const { return memory_[0].allocator(); }
  /// The slots of the current arena that have been handed out at some time.
  [[nodiscard]] Run used() const { return {first_, end_}; }
  [[nodiscard]] std::size_t unused() const { return limit_ - end_; }
  [[nodiscard]] bool is_old(Slot slot) const { return (slot ^ first_) >= kSecondArena; }

  /// Shows columns that it does not own. For a pool that holds nothing, and is only read.
  void borrow(const Arenas<D, T>& arenas) { arenas_ = arenas; }

  /// Gets memory for `arenas` arenas of `slots` each, counting those in use that are so large.
  /// Returns the slots that each has, or 0 if memory ran out.
  [[nodiscard]] std::size_t reserve(int arenas, std::size_t slots, bool boxes);
  /// Makes the system back the reserved memory now, so that no update has to wait for that.
  void touch();

  /// Drops all blocks, and hands out the first `slots` of a reserved arena, unwritten.
  void reset(std::size_t slots, bool boxes);
  /// Makes the current arena the old one. False if no unused one with `slots` is reserved.
  [[nodiscard]] bool flip(std::size_t slots, bool boxes);
  /// Says that the old arena holds no block any more. Its memory is kept if it has `slots`.
  void retire_old_arena(std::size_t slots);

  /// The size of the blocks on the free list that serves `slots`.
  static std::size_t round_up(std::size_t slots);
  /// A freed block of `round_up(slots)` holes. Empty if there is none.
  [[nodiscard]] Run reuse(std::size_t slots);
  /// A block of holes from the end. It starts at `used().end`.
  [[nodiscard]] Run extend(std::size_t slots);
  /// Takes back a block, whose items must have gone.
  void release(Run block);

  /// The copy has arenas of the same sizes, spare ones too, since those decide when it flips.
  void copy(const SlotPool& from, Copier& copier);

  [[nodiscard]] std::size_t bytes() const { return memory_[kCurrent].capacity(); }
  [[nodiscard]] std::size_t spare_bytes() const;

 private:
  // Two arenas may be in use while two larger ones are ready.
  static constexpr std::size_t kCurrent = 0;
  static constexpr std::size_t kOld = 1;
  static constexpr std::size_t kBuffers = 4;
  static constexpr std::size_t kSizeClasses = 128;

  [[nodiscard]] std::size_t first_unused() const { return arenas_.is_split ? kOld + 1 : kOld; }
  [[nodiscard]] std::size_t find_memory(std::size_t first, std::size_t slots, bool boxes) const;
  void open(Slot first, bool boxes);
  void clear(Slot first, std::size_t count);
  void copy_arena(const SlotPool& from, std::size_t buffer, Run used);

  Arenas<D, T> arenas_;
  Slot first_ = 0;
  Slot end_ = 0;
  Slot limit_ = 0;
  Run old_used_{};
  std::array<Buffer<std::byte>, kBuffers> memory_;    // an arena takes its size, not its capacity
  std::array<Buffer<std::byte>, kBuffers> for_copy_;  // between the two passes of a copy
  std::array<Slot, kSizeClasses> free_lists_;         // linked through the first mask of each block
};

}  // namespace ninecell::detail
