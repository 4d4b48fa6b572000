#include "storage/store.h"

#include <algorithm>
#include <type_traits>

#include "base/stamp.h"
#include "base/tasks.h"

namespace ninecell::detail {
namespace {

/// How many slots ahead a loop asks for what it will read or write at random.
constexpr std::size_t kAhead = 32;

/// Writes the value of each of `rows` to `column`, which may be the same memory.
void gather(Strided<std::uint32_t> values, std::span<const std::uint32_t> rows,
            std::uint32_t* column) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    NINECELL_PREFETCH(values.address(rows[std::min(i + kAhead, rows.size() - 1)]));
    column[i] = values[rows[i]];
  }
}

}  // namespace

template <int D, class T>
void Store<D, T>::list(Run run, std::uint32_t cell) {
  for (const Id id : ids_of(run)) entries_[id] = {cell, run.begin++};
}

template <int D, class T>
bool Store<D, T>::grow(std::size_t items, bool boxes) {
  const bool widens = boxes && !has_boxes();
  const std::size_t slots = pool_.reserve(2, slots_for(items), widens || has_boxes());
  if (slots == 0) return false;
  reserved_ = std::max(items, (slots - slots_for(0)) / 7 * 4);
  return !widens || flip(true);
}

template <int D, class T>
bool Store<D, T>::prepare(std::size_t count) {
  if (!entries_.reserve(0, count) || !grow(std::max(count, size()), false)) return false;
  pool_.touch();
  if (pool_.used().size() + pool_.unused() < slots_for(reserved_) && flip(has_boxes())) {
    compact(SIZE_MAX);
  }
  return true;
}

template <int D, class T>
bool Store<D, T>::flip(bool boxes) {
  compact(SIZE_MAX);
  next_to_compact_ = 0;
  is_migrating_ = false;
  return pool_.flip(slots_for(std::max(reserved_, size())), boxes);
}

template <int D, class T>
void Store<D, T>::compact(std::size_t slots) {
  const std::size_t blocks = owner_->block_count();
  for (std::size_t done = 0; old_items() > 0; ++next_to_compact_) {
    if (done >= slots) return;
    // Blocks may change their numbers, so one round can miss some.
    if (next_to_compact_ >= blocks) next_to_compact_ = 0;
    const std::size_t before = old_items();
    owner_->compact(next_to_compact_);
    done += 2 + before - old_items();
  }
  pool_.retire_old_arena(slots_for(reserved_));
}

template <int D, class T>
Run Store<D, T>::allocate(std::size_t items, std::size_t moving) {
  const std::size_t slots = pool_.round_up(items + items / 16 + 1);
  if (const Run block = pool_.reuse(slots); block.size() > 0) return block;
  // What is still to be compacted must always fit.
  if (slots + with_slack(old_items()) > pool_.unused() &&
      !(flip(has_boxes()) && slots + with_slack(size() - moving) <= pool_.unused())) {
    return {};
  }
  return pool_.extend(slots);
}

template <int D, class T>
Slot Store<D, T>::extend(Slot end, std::size_t items) {
  const std::size_t slots = std::min(items / 8 + 1, kSlotsPerUpdate);
  const bool fits = end == pool_.used().end && slots + with_slack(old_items()) <= pool_.unused();
  return fits ? pool_.extend(slots).end : end;
}

template <int D, class T>
Run Store<D, T>::dense_slots() {
  if (!arenas().is_split && pool_.used().size() > 4 * size() + 256) flip(has_boxes());
  return arenas().is_split ? Run{} : pool_.used();
}

template <int D, class T>
bool Store<D, T>::reserve(const Source<D, T>& source) {
  if (source.ids.empty() && !entries_.reserve(0, source.size())) return false;
  for (std::size_t row = 0; row < source.ids.size(); ++row) {
    if (!reserve_id(source.ids[row])) return false;
  }
  return source.size() == 0 || pool_.reserve(1, source.size(), source.survey.has_boxes()) > 0;
}

template <int D, class T>
void Store<D, T>::reset(const Source<D, T>& source) {
  const bool boxes = source.survey.has_boxes();
  if (boxes && !has_boxes()) reserved_ = 0;
  pool_.reset(source.size(), boxes);
  sizes_ = {static_cast<std::uint32_t>(source.size()), 0};
  entries_.for_each_span(source.id_end == source.size() ? source.size() : 0, id_end_,
                         [](std::size_t, auto entries) { std::ranges::fill(entries, IdEntry{}); });
  id_end_ = source.id_end;
}

template <int D, class T>
template <class Shape>
void Store<D, T>::sort_into(const Source<D, T>& source, Slot first, std::uint32_t first_cell,
                            Executor* executor) {
  constexpr bool kBoxes = std::is_same_v<Shape, Box<D, T>>;
  const Columns<D, T> columns = at(first);
  const auto load = [shapes = source.shapes](std::size_t row) -> Shape {
    if constexpr (kBoxes) {
      return shapes[row];
    } else {
      return shapes[row].min;
    }
  };
  const auto write = [columns](Slot place, const Shape& shape) {
    if constexpr (kBoxes) {
      columns.set_box(place, shape);
    } else {
      columns.set_point(place, shape);
    }
  };
  const auto list = [first, first_cell, ids = source.ids, this](std::size_t row, std::uint32_t key,
                                                                Slot place) {
    entries_[ids.empty() ? row : ids[row]] = {first_cell + key, first + place};
  };
  if (!sorter_.fits_cache()) {
    // Writing the id table at random would double the time. The masks lend their column.
    sorter_.sort(executor, load, [=](Slot place, const auto& entry, std::size_t turn) {
      columns.ids[place] = entry.row;
      write(place, entry.load);
      columns.masks()[turn] = place;
    });
    return sorter_.undo(executor, columns.masks(), list);
  }
  // One scattered write and one read for each item, rather than a write for each column.
  sorter_.sort(executor, KeySorter::kNoLoad, [=](Slot place, const auto& entry, std::size_t row) {
    columns.ids[place] = entry.row;
    list(row, entry.key, place);
  });
  const Strided<Point<D, T>> corners = source.shapes.min();
  for (Slot place = 0, count = source.size(); place < count; ++place) {
    if (kBoxes && place + kAhead < count)
      NINECELL_PREFETCH(corners.address(columns.ids[place + kAhead]));
    write(place, load(columns.ids[place]));
  }
}

template <int D, class T>
void Store<D, T>::fill(const Source<D, T>& source, Slot first, std::uint32_t first_cell,
                       Executor* executor) {
  const Columns<D, T> columns = at(first);
  if (columns.has_boxes()) {
    sort_into<Box<D, T>>(source, first, first_cell, executor);
  } else {
    sort_into<Point<D, T>>(source, first, first_cell, executor);
  }

  // So far each id is a row.
  const std::size_t tasks = task_count(executor, source.size(), kBuildGrain);
  for_each_share(executor, tasks, source.size(), [&](Share share) {
    const std::span<Id> rows(columns.ids + share.begin, columns.ids + share.end);
    if (source.masks.stride() != 0) {
      gather(source.masks, rows, columns.masks() + share.begin);
    } else if (!rows.empty()) {
      std::fill_n(columns.masks() + share.begin, rows.size(), source.masks[0]);
    }
    if (!source.ids.empty()) gather(source.ids, rows, rows.data());
  });
}

NINECELL_STAMP_CLASS(Store)

}  // namespace ninecell::detail
