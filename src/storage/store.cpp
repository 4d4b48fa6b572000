#include "storage/store.h"

#include <algorithm>

#include "base/hints.h"
#include "base/stamp.h"
#include "base/tasks.h"

namespace ninecell::detail {
namespace {

constexpr std::size_t kMaxSlots = kNoSlot - 4 * kMaxLanes;

template <int D, class T>
bool reserve_columns(Buffer<std::byte>& memory, std::size_t slots, bool boxes) {
  if (slots > kMaxSlots) return false;
  const std::size_t bytes = Columns<D, T>::bytes_for(slots, boxes);
  if (bytes <= memory.capacity()) return true;
  Buffer<std::byte> larger(memory.allocator());  // a fresh buffer, which does not round up by half
  if (!larger.reserve(bytes + bytes / 128)) return false;
  memory.swap(larger);
  return true;
}

template <bool kBoxes, int D, class T>
void gather(Source<D, T> source, const std::uint32_t* order, Share share, Slot first,
            Columns<D, T> columns, Slot* slots) {
  constexpr std::size_t kAhead = 24;
  columns.boxes = kBoxes;
  for (std::size_t i = share.begin; i < share.end; ++i) {
    const std::uint32_t ahead = order[std::min(i + kAhead, share.end - 1)];
    NINECELL_PREFETCH(source.shapes.min().address(ahead));
    if (source.ids.empty()) NINECELL_PREFETCH(slots + ahead);

    const std::uint32_t row = order[i];
    const Id id = source.ids.empty() ? row : source.ids[row];
    const auto slot = static_cast<Slot>(first + i);
    columns.set_item(slot, {id, source.shapes[row], source.masks[row]});
    slots[id] = slot;
  }
}

}  // namespace

template <int D, class T>
bool Store<D, T>::add_ids(std::size_t id_end) {
  const std::size_t old_end = slots_.size();
  // A little extra for the temporary ids of a patch, which would otherwise grow a tight table by
  // half.
  if (id_end > slots_.capacity() && !slots_.reserve(id_end + 64)) return false;
  slots_.set_size(id_end);
  std::fill(slots_.data() + old_end, slots_.end(), kNoSlot);
  return true;
}

template <int D, class T>
void Store<D, T>::lay_out(bool boxes) {
  const std::size_t vectors = memory_.capacity() / Columns<D, T>::slot_bytes(boxes) / kMaxLanes;
  const std::size_t length = vectors < 3 ? 0 : ((vectors - 1) | 1) * kMaxLanes;
  columns_ = Columns<D, T>::over(memory_.data(), length, boxes);
  capacity_ = length == 0 ? 0 : std::min(length - kMaxLanes, kMaxSlots);
}

template <int D, class T>
bool Store<D, T>::reallocate(std::size_t capacity, bool boxes) {
  Buffer<std::byte> larger(allocator());
  if (!reserve_columns<D, T>(larger, capacity, boxes)) return false;
  const Columns<D, T> old = columns_;
  memory_.swap(larger);
  lay_out(boxes);
  columns_.copy_from(old, {0, static_cast<Slot>(used_)}, 0);
  return true;
}

template <int D, class T>
void Store<D, T>::relocate(const Columns<D, T>& from, Block& block, std::size_t capacity) {
  const auto begin = static_cast<Slot>(used_);
  columns_.copy_from(from, block.run(), begin);
  used_ += capacity;
  block = {begin, begin + block.size(), static_cast<Slot>(used_)};
  for (Slot slot = block.begin; slot < block.end; ++slot) slots_[columns_.ids[slot]] = slot;
}

template <int D, class T>
bool Store<D, T>::repack(std::size_t free_slots, BlockWalk walk) {
  // A quarter to spare in each block, and a free end in proportion to the cost of repacking, keep
  // the amortised cost of an update constant.
  const auto roomy = [](const Block& block) { return block.size() + (block.size() + 1) / 4; };
  std::size_t capacity = 0;
  std::size_t blocks = 0;
  walk([&](Block& block) {
    capacity += roomy(block);
    ++blocks;
  });
  capacity += free_slots + std::max(size_ / 8, blocks / 2) + 64;
  if (!reserve_columns<D, T>(spare_, capacity, columns_.boxes)) return false;

  const Columns<D, T> old = columns_;
  memory_.swap(spare_);
  lay_out(old.boxes);
  used_ = 0;
  walk([&](Block& block) { relocate(old, block, roomy(block)); });
  return true;
}

template <int D, class T>
bool Store<D, T>::make_room(Block& block, std::size_t extra, BlockWalk walk) {
  const std::size_t wanted = block.size() + extra;
  const std::size_t capacity = wanted + wanted / 2 + 1;
  if (used_ + capacity > capacity_ && !repack(capacity, walk)) return false;
  if (block.limit - block.end < extra) relocate(columns_, block, capacity);
  return true;
}

template <int D, class T>
bool Store<D, T>::reserve(std::size_t items, std::size_t id_end, bool boxes) {
  const bool wide = boxes || columns_.boxes;
  const bool fits = Columns<D, T>::bytes_for(items, boxes) <= memory_.capacity();
  // Once it has been too small, it is likely to be again.
  const std::size_t capacity = std::max(used_, size_ == 0 ? items : items + items / 8);
  return (fits || reallocate(capacity, wide)) && admit_ids(id_end) && sorter_.reserve_rows(items);
}

template <int D, class T>
void Store<D, T>::reset(const Source<D, T>& source) {
  lay_out(source.survey.has_boxes());
  size_ = used_ = source.size();
  extent_ = source.survey.extent;
  slots_.set_size(source.id_end);
  if (source.id_end > source.size()) std::fill(slots_.begin(), slots_.end(), kNoSlot);
}

template <int D, class T>
void Store<D, T>::fill(const Source<D, T>& source, Slot first, Executor* executor) {
  const std::size_t tasks = task_count(executor, source.size(), kBuildGrain);
  for_each_share(executor, tasks, source.size(), [&](Share share) {
    (columns_.boxes ? gather<true, D, T> : gather<false, D, T>)(source, sorter_.order(), share,
                                                                first, columns_, slots_.data());
  });
}

#define NINECELL_STAMP(D, T) template class Store<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
