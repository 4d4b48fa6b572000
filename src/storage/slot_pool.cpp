#include "storage/slot_pool.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "base/poison.h"
#include "base/stamp.h"

namespace ninecell::detail {
namespace {

constexpr Slot kEndOfList = UINT32_MAX;
/// After each column: room for a vector to be read, then a gap that must not be.
constexpr std::size_t kPadding = 2 * kMaxLanes;
constexpr std::size_t kMaxSlots = kSecondArena - 4 * kPadding;

// Column lengths are odd multiples of a vector, so that columns fall in different cache sets.

template <int D, class T>
std::size_t bytes_for(std::size_t slots, bool boxes) {
  const std::size_t vectors = (slots + kPadding + kMaxLanes - 1) / kMaxLanes | 1;
  return vectors * kMaxLanes * Columns<D, T>::slot_bytes(boxes);
}

template <int D, class T>
std::size_t slots_in(const Buffer<std::byte>& memory, bool boxes) {
  const std::size_t vectors = memory.size() / Columns<D, T>::slot_bytes(boxes) / kMaxLanes;
  return vectors < 3 ? 0 : std::min(((vectors - 1) | 1) * kMaxLanes - kPadding, kMaxSlots);
}

// Block sizes have four significant bits, so each is at most an eighth more than the last.

int dropped_bits(std::size_t slots) {
  return std::max(static_cast<int>(std::bit_width(slots)) - 4, 0);
}

/// Rounds down.
std::size_t size_class(std::size_t slots) {
  return 8 * dropped_bits(slots) + (slots >> dropped_bits(slots));
}

}  // namespace

template <int D, class T>
SlotPool<D, T>::SlotPool(Allocator* allocator) {
  for (Buffer<std::byte>& memory : memory_) memory = Buffer<std::byte>(allocator);
  for (Buffer<std::byte>& memory : for_copy_) memory = Buffer<std::byte>(allocator);
  free_lists_.fill(kEndOfList);
}

template <int D, class T>
SlotPool<D, T>::~SlotPool() {
  for (Buffer<std::byte>& memory : memory_) unpoison(memory.data(), memory.capacity());
}

template <int D, class T>
std::size_t SlotPool<D, T>::reserve(int arenas, std::size_t slots, bool boxes) {
  if (slots > kMaxSlots) return 0;
  std::size_t least = kMaxSlots;
  const auto count_in = [&](const Buffer<std::byte>& memory) {
    const std::size_t held = slots_in<D, T>(memory, boxes);
    if (held < slots || arenas == 0) return;
    least = std::min(least, held);
    --arenas;
  };
  std::ranges::for_each(memory_, count_in);
  for (Buffer<std::byte>& memory : std::span(memory_).subspan(first_unused())) {
    if (arenas == 0 || slots_in<D, T>(memory, boxes) >= slots) continue;
    // What was too small once is likely to be again.
    const std::size_t spare = end_ == first_ ? slots / 128 : slots / 16;
    Buffer<std::byte> larger(allocator());
    if (!larger.resize(bytes_for<D, T>(slots + spare, boxes))) return 0;
    memory.swap(larger);
    count_in(memory);
  }
  assert(arenas == 0);
  return least;
}

template <int D, class T>
void SlotPool<D, T>::touch() {
  constexpr std::size_t kPage = 4096;
  for (Buffer<std::byte>& memory : std::span(memory_).subspan(first_unused())) {
    for (std::size_t i = 0; i < memory.size(); i += kPage) memory[i] = {};
  }
}

/// The smallest buffer from `first` that holds `slots`; `kBuffers` if none does.
template <int D, class T>
std::size_t SlotPool<D, T>::find_memory(std::size_t first, std::size_t slots, bool boxes) const {
  std::size_t best = kBuffers;
  for (std::size_t i = first; i < kBuffers; ++i) {
    if (slots_in<D, T>(memory_[i], boxes) < slots) continue;
    if (best == kBuffers || memory_[i].size() < memory_[best].size()) best = i;
  }
  return best;
}

template <int D, class T>
void SlotPool<D, T>::reset(std::size_t slots, bool boxes) {
  const bool fits = slots_in<D, T>(memory_[kCurrent], boxes) >= slots;
  const std::size_t chosen = fits ? kCurrent : find_memory(kCurrent, slots, boxes);
  assert(chosen < kBuffers && "reserve comes first");
  unpoison(memory_[kCurrent].data(), memory_[kCurrent].capacity());
  memory_[kCurrent].swap(memory_[chosen]);
  open(0, boxes);
  retire_old_arena(0);
  end_ = static_cast<Slot>(slots);
  if (limit_ == 0) return;
  const Columns<D, T> columns = arenas_.at(0);
  columns.for_each_column(columns, [&](auto* column, auto*) { unpoison(column, slots); });
  clear(end_, kMaxLanes);
}

template <int D, class T>
bool SlotPool<D, T>::flip(std::size_t slots, bool boxes) {
  assert(!arenas_.is_split);
  const std::size_t chosen = find_memory(kOld, slots, boxes);
  if (chosen == kBuffers) return false;
  memory_[kOld].swap(memory_[chosen]);
  memory_[kOld].swap(memory_[kCurrent]);
  old_used_ = used();
  open(first_ ^ kSecondArena, boxes);
  arenas_.is_split = true;
  clear(end_, kMaxLanes);
  return true;
}

template <int D, class T>
void SlotPool<D, T>::retire_old_arena(std::size_t slots) {
  arenas_.columns.fill(arenas_.at(first_));
  arenas_.is_split = false;
  Buffer<std::byte>& memory = memory_[kOld];
  unpoison(memory.data(), memory.capacity());
  if (slots_in<D, T>(memory, arenas_.has_boxes) < slots) memory = Buffer<std::byte>(allocator());
}

template <int D, class T>
void SlotPool<D, T>::open(Slot first, bool boxes) {
  Buffer<std::byte>& memory = memory_[kCurrent];
  const std::size_t slots = slots_in<D, T>(memory, boxes);
  first_ = end_ = first;
  limit_ = static_cast<Slot>(first + slots);
  arenas_.columns[first / kSecondArena] =
      Columns<D, T>::over(memory.data(), slots == 0 ? 0 : slots + kPadding, boxes);
  arenas_.has_boxes = boxes;
  arenas_.is_large = slots > 1 << 17;
  free_lists_.fill(kEndOfList);
  poison(memory.data(), memory.capacity());
}

template <int D, class T>
void SlotPool<D, T>::clear(Slot first, std::size_t count) {
  const Columns<D, T> columns = arenas_.at(first);
  columns.for_each_column(columns, [&](auto* column, auto*) {
    unpoison(column, count);
    std::fill_n(column, count, 0);
  });
  columns.make_holes(count);
}

template <int D, class T>
std::size_t SlotPool<D, T>::round_up(std::size_t slots) {
  const std::size_t step = std::size_t{1} << dropped_bits(slots);
  return (slots + step - 1) & ~(step - 1);
}

template <int D, class T>
Run SlotPool<D, T>::reuse(std::size_t slots) {
  slots = round_up(slots);
  if (size_class(slots) >= kSizeClasses) return {};
  Slot& head = free_lists_[size_class(slots)];
  if (head == kEndOfList) return {};
  const Slot first = std::exchange(head, *arenas_.at(head).masks());
  return {first, static_cast<Slot>(first + slots)};
}

template <int D, class T>
Run SlotPool<D, T>::extend(std::size_t slots) {
  assert(slots <= unused());
  clear(end_ + kMaxLanes, slots);
  const Slot first = std::exchange(end_, end_ + slots);
  return {first, end_};
}

template <int D, class T>
void SlotPool<D, T>::release(Run block) {
  if (block.size() == 0 || is_old(block.begin)) return;
  const Columns<D, T> columns = arenas_.at(block.begin);
  columns.make_holes(block.size());
  if (size_class(block.size()) < kSizeClasses) {
    *columns.masks() = std::exchange(free_lists_[size_class(block.size())], block.begin);
  }
}

template <int D, class T>
void SlotPool<D, T>::copy(const SlotPool& from, Copier& copier) {
  for (std::size_t i = 0; i < kBuffers; ++i) {
    const std::size_t bytes = from.memory_[i].size();
    const bool fits = memory_[i].capacity() >= bytes;
    if (!copier.require(fits || for_copy_[i].reserve(bytes)) || !copier.writes()) continue;
    unpoison(memory_[i].data(), memory_[i].capacity());
    if (!fits) memory_[i].swap(for_copy_[i]);
    for_copy_[i] = Buffer<std::byte>(allocator());
    memory_[i].set_size(bytes);
  }
  copier.members(*this, from, &SlotPool::arenas_, &SlotPool::first_, &SlotPool::end_,
                 &SlotPool::limit_, &SlotPool::old_used_, &SlotPool::free_lists_);
  if (!copier.writes()) return;
  copy_arena(from, kCurrent, used());
  if (arenas_.is_split) return copy_arena(from, kOld, old_used_);
  arenas_.columns.fill(arenas_.at(first_));
}

template <int D, class T>
void SlotPool<D, T>::copy_arena(const SlotPool& from, std::size_t buffer, Run used) {
  const Columns<D, T> source = from.arenas_.at(used.begin);
  Columns<D, T>& target = arenas_.columns[used.begin / kSecondArena];
  target = Columns<D, T>::over(memory_[buffer].data(), source.length, source.has_boxes());
  if (source.length == 0) return;
  poison(memory_[buffer].data(), memory_[buffer].capacity());
  target.for_each_column(source, [count = used.size() + kMaxLanes](auto* here, const auto* there) {
    unpoison(here, count);
    std::copy_n(there, count, here);
  });
}

template <int D, class T>
std::size_t SlotPool<D, T>::spare_bytes() const {
  std::size_t bytes = 0;
  for (const Buffer<std::byte>& memory : std::span(memory_).subspan(kOld)) {
    bytes += memory.capacity();
  }
  return bytes;
}

NINECELL_STAMP_CLASS(SlotPool)

}  // namespace ninecell::detail
