#pragma once

#include <algorithm>

#include "index/editor.h"

namespace ninecell::detail {

/// Patching one item costs about as much as rebuilding this many.
inline constexpr std::size_t kPatchCost = 4;

/// False if that is not so, or not quick to tell.
template <int D, class T>
bool share_one_mask(const Store<D, T>& store, Mask& shared) {
  if (!store.is_sorted()) return false;
  Mask in_all = kAllMasks;
  for (const Mask mask : std::span(store.columns().masks, store.size())) {
    in_all &= mask;
    shared |= mask;
  }
  return in_all == shared;
}

template <int D, class T>
template <class IdAt>
Status Editor<D, T>::check_distinct(std::size_t count, std::size_t id_end, const IdAt& id_at) {
  const std::size_t words = seen_.size();
  if (!seen_.resize(std::max(words, id_end / 64 + 1))) return kOutOfMemory;
  std::fill(seen_.begin() + words, seen_.end(), 0);
  std::size_t row = 0;
  for (; row < count; ++row) {
    const Id id = id_at(row);
    const std::uint64_t bit = std::uint64_t{1} << id % 64;
    if ((seen_[id / 64] & bit) != 0) break;
    seen_[id / 64] |= bit;
  }
  if (row > seen_.size()) {
    std::fill(seen_.begin(), seen_.end(), 0);
  } else {
    for (std::size_t marked = 0; marked < row; ++marked) seen_[id_at(marked) / 64] = 0;
  }
  return row == count ? Status() : Status(Code::kDuplicateId, "an id appears twice").at_row(row);
}

template <int D, class T>
Status Editor<D, T>::check_source(const Shapes<D, T>& shapes, const BulkOptions& options,
                                  Source<D, T>& source) {
  const std::size_t count = shapes.size();
  const auto fits = [&](std::size_t length) { return length == 0 || length == count; };
  if (shapes.max().size() != count || !fits(options.ids.size()) || !fits(options.masks.size()))
    return kLengthsDiffer;
  if (count > id_limit_) return kIdTooLarge.at_row(id_limit_);
  source = {shapes, options.ids, options.masks, {}, options.ids.empty() ? count : 0};
  if (options.masks.empty()) source.masks = {&kDefaultMask, count, 0};

  if (Status status = survey_shapes(shapes, options.executor, source.survey); !status)
    return status;
  for (std::size_t row = 0; row < options.masks.size(); ++row) {
    if (options.masks[row] == 0) return kZeroMask.at_row(row);
  }
  for (std::size_t row = 0; row < options.ids.size(); ++row) {
    if (options.ids[row] >= id_limit_) return kIdTooLarge.at_row(row);
    source.id_end = std::max(source.id_end, std::size_t{options.ids[row]} + 1);
  }
  if (options.ids.empty()) return {};
  return check_distinct(count, source.id_end, [&](std::size_t row) { return options.ids[row]; });
}

template <int D, class T>
Status Editor<D, T>::assign(const Shapes<D, T>& shapes, const BulkOptions& options) {
  Source<D, T> source;
  if (Status status = check_source(shapes, options, source); !status) return status;
  return partition_.build(source, false, options.executor) ? Status() : kOutOfMemory;
}

template <int D, class T>
Status Editor<D, T>::move(const Shapes<D, T>& to, const BulkOptions& options) {
  Source<D, T> source;
  if (Status status = check_source(to, options, source); !status) return status;
  Mask mask = 0;
  // The usual tick: ids 0 to n - 1 all move, and their masks need no looking up.
  if (to.size() == store_.size() && source.id_end == to.size() && store_.id_end() == to.size() &&
      (!options.masks.empty() || share_one_mask(store_, mask))) {
    if (options.masks.empty()) source.masks = {&mask, to.size(), 0};
    return partition_.build(source, false, options.executor) ? Status() : kOutOfMemory;
  }

  store_.thaw();
  const auto id_at = [&](std::size_t row) {
    return source.ids.empty() ? static_cast<Id>(row) : source.ids[row];
  };
  for (std::size_t row = 0; row < to.size(); ++row) {
    if (store_.slot_of(id_at(row)) == kNoSlot) return kUnknownId.at_row(row);
  }

  if (to.size() < store_.size()) {
    const Action action = options.masks.empty() ? Action::kMove : Action::kReplace;
    const auto change_at = [&](std::size_t row) {
      return Change<D, T>{action, {id_at(row), to[row], source.masks[row]}};
    };
    return apply_each(to.size(), change_at, store_.id_end(), options.executor);
  }

  // Everything moves, so this is `assign`, but for the masks.
  if (options.masks.empty()) {
    masks_.clear();
    if (!masks_.resize(to.size())) return kOutOfMemory;
    for (std::size_t row = 0; row < to.size(); ++row)
      masks_[row] = store_.columns().masks[store_.slot_of(id_at(row))];
    source.masks = masks_;
  }
  return partition_.build(source, false, options.executor) ? Status() : kOutOfMemory;
}

template <int D, class T>
Status Editor<D, T>::apply(std::span<const Change<D, T>> changes, Executor* executor) {
  if (!changes.empty()) store_.thaw();
  std::size_t id_end = store_.id_end();
  for (std::size_t row = 0; row < changes.size(); ++row) {
    if (Status status = check_change(changes[row]); !status) return status.at_row(row);
    id_end = std::max(id_end, std::size_t{changes[row].item.id} + 1);
  }
  const auto id_at = [&](std::size_t row) { return changes[row].item.id; };
  if (Status status = check_distinct(changes.size(), id_end, id_at); !status) return status;
  return apply_each(
      changes.size(), [&](std::size_t row) { return changes[row]; }, id_end, executor);
}

template <int D, class T>
Status Editor<D, T>::apply_each(std::size_t count, ChangeAt change_at, std::size_t id_end,
                                Executor* executor) {
  if (count == 0) return {};
  const bool few = count * kPatchCost <= store_.size();
  const bool done =
      few ? patch(count, change_at, id_end) : rebuild_with(count, change_at, executor);
  return done ? Status() : kOutOfMemory;
}

template <int D, class T>
bool Editor<D, T>::prepare(const Change<D, T>& change, Id temporary, Undo& undo) {
  undo.step = Undo::Step::kNone;
  if (change.action == Action::kRemove) return true;
  Item<D, T> item = change.item;
  if (!store_.admit(item.box)) return false;
  if (change.action != Action::kInsert) {
    const Slot slot = store_.slot_of(item.id);
    undo.old_box = store_.columns().box(slot);
    if (partition_.overwrite(slot, item.box)) {
      undo.step = Undo::Step::kOverwritten;
      return true;
    }
    if (change.action == Action::kMove) item.mask = store_.columns().masks[slot];
  }
  item.id = temporary;
  undo.step = Undo::Step::kAdded;
  return partition_.add(item);
}

template <int D, class T>
bool Editor<D, T>::patch(std::size_t count, ChangeAt change_at, std::size_t id_end) {
  if (!undo_.resize(count) || !store_.admit_ids(id_end + count)) return false;
  const auto temporary = [&](std::size_t row) { return static_cast<Id>(id_end + row); };
  std::size_t prepared = 0;
  while (prepared < count && prepare(change_at(prepared), temporary(prepared), undo_[prepared]))
    ++prepared;

  for (std::size_t row = 0; row < prepared; ++row) {
    const auto [action, item] = change_at(row);
    const bool added = undo_[row].step == Undo::Step::kAdded;
    const bool overwritten = undo_[row].step == Undo::Step::kOverwritten;
    if (prepared < count) {  // memory ran out: go back
      if (added) partition_.erase(store_.slot_of(temporary(row)));
      if (overwritten) store_.columns().set_box(store_.slot_of(item.id), undo_[row].old_box);
    } else if (overwritten) {
      if (action == Action::kReplace) partition_.set_mask(store_.slot_of(item.id), item.mask);
    } else {
      if (action != Action::kInsert) partition_.erase(store_.slot_of(item.id));
      if (added) store_.rename(temporary(row), item.id);
    }
  }
  store_.trim_ids(id_end);
  if (prepared == count) partition_.settle();
  return prepared == count;
}

template <int D, class T>
bool Editor<D, T>::rebuild_with(std::size_t count, ChangeAt change_at, Executor* executor) {
  // Stage each item at the index of its slot. A mask of 0 marks a gap or a removed item.
  Buffer<Item<D, T>>& items = store_.staged();
  items.clear();
  if (!items.reserve(store_.slot_end() + count)) return false;
  items.set_size(store_.slot_end());
  for (Item<D, T>& item : items) item.mask = 0;
  partition_.for_each_group(0, partition_.block_count(), [&](Run run) {
    for (Slot slot = run.begin; slot < run.end; ++slot) items[slot] = store_.columns().item(slot);
    return true;
  });
  for (std::size_t row = 0; row < count; ++row) {
    auto [action, item] = change_at(row);
    if (action == Action::kInsert) items.set_size(items.size() + 1);
    Item<D, T>& staged =
        items[action == Action::kInsert ? items.size() - 1 : store_.slot_of(item.id)];
    if (action == Action::kMove) item.mask = staged.mask;
    if (action == Action::kRemove) item.mask = 0;
    staged = item;
  }
  const auto* end =
      std::remove_if(items.begin(), items.end(), [](const auto& item) { return item.mask == 0; });
  return partition_.build(Source<D, T>::of({items.data(), end}), false, executor);
}

}  // namespace ninecell::detail
