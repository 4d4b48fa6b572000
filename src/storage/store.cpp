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

/// Writes the value of each of `rows` to `column`, which may be the same memory. The reads are at
/// random, so it asks ahead.
void gather(Strided<std::uint32_t> values, std::span<const std::uint32_t> rows,
            std::uint32_t* column) {
  constexpr std::size_t kAhead = 64;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    NINECELL_PREFETCH(values.address(rows[std::min(i + kAhead, rows.size() - 1)]));
    column[i] = values[rows[i]];
  }
}

void point_table_at(const Id* ids, std::size_t begin, std::size_t end, Slot* table) {
  constexpr std::size_t kAhead = 32;
  for (std::size_t slot = begin; slot < end; ++slot) {
    NINECELL_PREFETCH(table + ids[std::min(slot + kAhead, end - 1)]);
    table[ids[slot]] = static_cast<Slot>(slot);
  }
}

}  // namespace

template <int D, class T>
Box<D, T> Store<D, T>::bounds_of(Run run, Mask& mask) const {
  Box<D, T> bounds = nowhere<D, T>();
  Mask categories = 0;
  for (Slot slot = run.begin; slot < run.end; ++slot) {
    enclose(bounds, columns_.box(slot));
    categories |= columns_.masks[slot];
  }
  mask = categories;
  return bounds;
}

template <int D, class T>
Slot Store<D, T>::search_for(Id id) const {
  const Slot* cell = sorter_.starts() + sorter_.keys()[id];
  // The sort is stable, so the ids in a cell ascend.
  return static_cast<Slot>(std::lower_bound(columns_.ids + cell[0], columns_.ids + cell[1], id) -
                           columns_.ids);
}

template <int D, class T>
void Store<D, T>::write_table() {
  if (state_ == State::kSortedByRow) point_table_at(columns_.ids, 0, size_, slots_.data());
  state_ = State::kEdited;
}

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
  return (fits || reallocate(capacity, wide)) && admit_ids(id_end) && reserve_keys(items, boxes);
}

template <int D, class T>
void Store<D, T>::reset(const Source<D, T>& source) {
  lay_out(source.survey.has_boxes());
  state_ = source.ids.empty() ? State::kSortedByRow : State::kSorted;
  size_ = used_ = source.size();
  extent_ = source.survey.extent;
  slots_.set_size(source.id_end);
  if (source.id_end > source.size()) std::fill(slots_.begin(), slots_.end(), kNoSlot);
}

template <int D, class T>
void Store<D, T>::fill(const Source<D, T>& source, Slot first, Executor* executor) {
  const Columns<D, T> columns = columns_.from(first);
  if (columns.boxes) {
    sorter_.sort(
        columns.ids, executor, [shapes = source.shapes](std::size_t row) { return shapes[row]; },
        [columns](std::size_t slot, const Box<D, T>& box) {
          for (int axis = 0; axis < D; ++axis) {
            columns.min[axis][slot] = box.min[axis];
            columns.max[axis][slot] = box.max[axis];
          }
        });
  } else {
    sorter_.sort(
        columns.ids, executor,
        [points = source.shapes.min()](std::size_t row) { return points[row]; },
        [axes = columns.min](std::size_t slot, const Point<D, T>& point) {
          for (int axis = 0; axis < D; ++axis) axes[axis][slot] = point[axis];
        });
  }

  // So far each id is a row.
  const std::size_t tasks = task_count(executor, source.size(), kBuildGrain);
  for_each_share(executor, tasks, source.size(), [&](Share share) {
    const std::span<Id> rows(columns.ids + share.begin, columns.ids + share.end);
    if (source.masks.stride() != 0) {
      gather(source.masks, rows, columns.masks + share.begin);
    } else if (!rows.empty()) {
      std::fill_n(columns.masks + share.begin, rows.size(), source.masks[0]);
    }
    if (!source.ids.empty()) gather(source.ids, rows, rows.data());
    if (state_ != State::kSortedByRow)
      point_table_at(columns_.ids, first + share.begin, first + share.end, slots_.data());
  });
}

#define NINECELL_STAMP(D, T) template class Store<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
