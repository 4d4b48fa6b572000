#include "index/editor.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/stamp.h"

namespace ninecell::detail {
namespace {

/// A caller has just written the box in parts, and one wide load of those would stall.
template <int D, class T>
NINECELL_INLINE Box<D, T> copy_of(const Box<D, T>& box) {
  Box<D, T> copy;
  for (int axis = 0; axis < D; ++axis) {
    copy.min[axis] = box.min[axis];
    copy.max[axis] = box.max[axis];
  }
  return copy;
}

}  // namespace

// Checking.

template <int D, class T>
NINECELL_INLINE Status Editor<D, T>::check(const Change<D, T>& change) const {
  const Item<D, T>& item = change.item;
  if (change.action > Action::kRemove) return invalid("no such action");
  if (store_.contains(item.id) == (change.action == Action::kInsert)) {
    return change.action == Action::kInsert ? kDuplicateId : kUnknownId;
  }
  if (change.action == Action::kRemove) return {};
  if (item.id >= id_limit_) return kIdTooLarge;
  if (change.action != Action::kMove && item.mask == 0) return kZeroMask;
  return check_shape(item);
}

template <int D, class T>
Status Editor<D, T>::check(const Shapes<D, T>& shapes, const BulkOptions& options,
                           Source<D, T>& source) {
  const std::size_t count = shapes.size();
  if (Status status = check_lengths(shapes, options); !status) return status;
  if (count > id_limit_) return kIdTooLarge.at_row(id_limit_);
  source = {shapes, options.ids, options.masks, {}, options.ids.empty() ? count : 0};
  if (options.masks.empty()) source.masks = {&kDefaultMask, count, 0};
  if (!shapes.radii().empty()) {
    if (Status status = find_hulls(shapes); !status) return status;
    source.shapes = hulls_;
  }

  if (Status status = survey(source.shapes, options.executor, source.survey); !status)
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
Status Editor<D, T>::find_hulls(const Shapes<D, T>& shapes) {
  hulls_.clear();
  if (!hulls_.resize(shapes.size())) return kOutOfMemory;
  for (std::size_t row = 0; row < shapes.size(); ++row) {
    const Item<D, T> item{.box = shapes[row], .radius = shapes.radii()[row]};
    if (Status status = check_shape(item); !status) return status.at_row(row);
    hulls_[row] = hull_of(item);
  }
  return {};
}

template <int D, class T>
Status Editor<D, T>::survey(const Shapes<D, T>& shapes, Executor* executor,
                            Survey<D, T>& found) const {
  constexpr std::size_t kMaxParts = 32;
  if (shapes.size() == 0) return {};
  const std::size_t tasks = std::min(task_count(executor, shapes.size(), kBuildGrain), kMaxParts);
  std::array<std::optional<Survey<D, T>>, kMaxParts> parts;
  for_each_share(executor, tasks, shapes.size(), [&](Share rows) {
    Survey<D, T> part;
    if (kernels_.survey(shapes, rows.begin, rows.end, part) && check_box(part.extent)) {
      parts[rows.task] = part;
    }
  });
  for (const auto& part : std::span(parts).first(tasks)) {
    for (std::size_t row = 0; !part; ++row) {
      if (Status status = check_box(shapes[row]); !status) return status.at_row(row);
    }
    found.add(*part);
  }
  return {};
}

/// Marks ids, until one is marked already. `unmark` must follow.
template <int D, class T>
template <class IdAt>
Status Editor<D, T>::mark(std::size_t count, std::size_t id_end, const IdAt& id_at) {
  const std::size_t words = marked_.size();
  if (!marked_.resize(std::max(words, id_end / 64 + 1))) return kOutOfMemory;
  std::fill(marked_.begin() + words, marked_.end(), 0);
  for (std::size_t row = 0; row < count; ++row) {
    const Id id = id_at(row);
    const std::uint64_t bit = std::uint64_t{1} << id % 64;
    if ((marked_[id / 64] & bit) != 0)
      return Status(Code::kDuplicateId, "an id appears twice").at_row(row);
    marked_[id / 64] |= bit;
  }
  return {};
}

template <int D, class T>
template <class IdAt>
void Editor<D, T>::unmark(std::size_t count, const IdAt& id_at) {
  if (count > marked_.size()) return std::ranges::fill(marked_, 0), void();
  for (std::size_t row = 0; row < count; ++row) {
    if (id_at(row) / 64 < marked_.size()) marked_[id_at(row) / 64] = 0;
  }
}

template <int D, class T>
template <class IdAt>
Status Editor<D, T>::check_distinct(std::size_t count, std::size_t id_end, const IdAt& id_at) {
  const Status status = mark(count, id_end, id_at);
  unmark(count, id_at);
  return status;
}

// What is recorded beside the store.

template <int D, class T>
NINECELL_INLINE bool Editor<D, T>::reserve_records(const Change<D, T>& change) {
  const auto& [action, item] = change;
  if (action == Action::kRemove) return true;
  return rounds_.reserve(item) && (action != Action::kInsert ||
                                   (store_.reserve_id(item.id) && journal_.reserve_birth(item.id)));
}

template <int D, class T>
NINECELL_INLINE void Editor<D, T>::record(const Change<D, T>& change) {
  const auto& [action, item] = change;
  rounds_.set(item.id, {item.box.min, action == Action::kRemove ? 0 : item.radius});
  if (action == Action::kInsert) journal_.note_birth(item.id);
  note(item.id);
}

// Placing.

template <int D, class T>
NINECELL_INLINE void Editor<D, T>::place(const Change<D, T>& change, Observer<D, T>* observer) {
  const auto& [action, item] = change;
  record(change);
  if (action == Action::kRemove) return partition_.erase(item.id, observer);
  if (action != Action::kMove) {
    common_mask_ = item.mask == common_mask_ || store_.size() == 0 ? item.mask : 0;
  }
  const Box<D, T> hull = hull_of(item);
  if (action == Action::kInsert) return partition_.insert({item.id, hull, item.mask}, observer);
  if (!store_.has_boxes() || !move_within_cell(item.id, hull))
    partition_.move(item.id, hull, observer);
  if (action == Action::kReplace) partition_.set_mask(item.id, item.mask);
}

template <int D, class T>
NINECELL_INLINE void Editor<D, T>::maintain(std::size_t updates) {
  store_.maintain(updates);
  partition_.maintain(updates);
}

template <int D, class T>
NINECELL_INLINE Status Editor<D, T>::apply(const Change<D, T>& change) {
  if (Status status = check(change); !status) return status;
  const bool adds = change.action == Action::kInsert;
  const bool is_reserved =
      reserve_records(change) && store_.reserve(adds ? 1 : 0, !is_bare_point(change.item));
  if (!is_reserved && change.action != Action::kRemove) return kOutOfMemory;
  place(change, observer_);
  maintain(1);
  return {};
}

template <int D, class T>
Status Editor<D, T>::insert(Id id, const Box<D, T>& box, Mask mask) {
  return apply({Action::kInsert, {id, copy_of(box), mask}});
}

template <int D, class T>
Status Editor<D, T>::move(Id id, const Box<D, T>& to) {
  if (!rounds_.empty() || !overlaps(to, to) || !move_within_cell(id, to))
    return apply({Action::kMove, {id, to}});
  note(id);
  maintain(1);  // boxes may be changing size
  return {};
}

template <int D, class T>
Status Editor<D, T>::move_across_cells(Id id, const Point<D, T>& to) {
  return apply({Action::kMove, {id, box_at(to)}});
}

template <int D, class T>
Status Editor<D, T>::remove(Id id) {
  return apply({Action::kRemove, {id, {}}});
}

template <int D, class T>
Status Editor<D, T>::update(const Change<D, T>& change) {
  return apply(change);
}

template <int D, class T>
Status Editor<D, T>::set_mask(Id id, Mask mask) {
  if (!store_.contains(id)) return kUnknownId;
  if (mask == 0) return kZeroMask;
  if (mask != common_mask_) common_mask_ = 0;
  partition_.set_mask(id, mask);
  note(id);
  return {};
}

template <int D, class T>
template <class ChangeAt>
Status Editor<D, T>::apply_all(std::size_t count, const ChangeAt& change_at, Executor* executor) {
  constexpr std::size_t kAhead = 12;
  constexpr std::size_t kFitsCache = 1 << 15;
  const bool asks_ahead = store_.size() >= kFitsCache;
  const auto entry_ahead = [&](std::size_t row) {
    return store_.entry(change_at(std::min(row, count - 1)).item.id);
  };
  std::size_t added = 0;
  std::size_t id_end = 0;
  bool boxes = false;
  bool ascends = true;
  bool needs_room = false;
  for (std::size_t row = 0; row < count; ++row) {
    if (asks_ahead) NINECELL_PREFETCH(entry_ahead(row + 2 * kAhead));
    const Change<D, T> change = change_at(row);
    if (Status status = check(change); !status) return status.at_row(row);
    if (!reserve_records(change)) return kOutOfMemory;
    added += change.action == Action::kInsert ? 1 : 0;
    needs_room |= change.action != Action::kRemove;
    boxes |= change.action != Action::kRemove && !is_bare_point(change.item);
    ascends &= change.item.id >= id_end;
    id_end = std::max(id_end, std::size_t{change.item.id} + 1);
  }
  const auto id_at = [&](std::size_t row) { return change_at(row).item.id; };
  if (Status status = ascends ? Status() : check_distinct(count, id_end, id_at); !status)
    return status;

  if (is_cheaper_to_rebuild(count, change_at))
    return rebuild_with(count, change_at, id_end, executor);
  if (!store_.reserve(added, boxes) && needs_room) return kOutOfMemory;
  for (std::size_t row = 0; row < count; ++row) {
    if (asks_ahead) {
      NINECELL_PREFETCH(entry_ahead(row + 2 * kAhead));
      const IdEntry* entry = entry_ahead(row + kAhead);
      if (entry->slot != IdEntry::kAbsent) store_.at(entry->slot).prefetch_item();
    }
    const Change<D, T> change = change_at(row);
    if (change.action == Action::kMove && move_within_cell(change.item.id, change.item.box.min))
      continue;
    place(change, nullptr);
    maintain(1);
  }
  maintain(0);
  return {};
}

/// Going by a few of the changes.
template <int D, class T>
template <class ChangeAt>
bool Editor<D, T>::is_cheaper_to_rebuild(std::size_t count, const ChangeAt& change_at) const {
  // In nanoseconds for each item, roughly.
  constexpr std::size_t kStaying = 5;
  constexpr std::size_t kPlacing = 80;
  constexpr std::size_t kRebuilding = 30;
  constexpr std::size_t kStartingBuild = 2000;
  constexpr std::size_t kSamples = 16;
  const std::size_t rebuilding = kRebuilding * store_.size() + kStartingBuild;
  if (kPlacing * count <= rebuilding) return false;
  std::size_t cost = 0;
  for (std::size_t i = 0; i < kSamples; ++i) {
    const auto [action, item] =
        change_at(static_cast<std::size_t>(std::uint64_t{i} * count / kSamples));
    const bool stays =
        action == Action::kMove && is_in_cell(store_.entry(item.id), center(item.box));
    cost += stays ? kStaying : kPlacing + (action == Action::kRemove ? kRebuilding : 0);
  }
  return std::uint64_t{cost} * count / kSamples > rebuilding;
}

template <int D, class T>
Status Editor<D, T>::rebuild_with(std::size_t count, Callback<Change<D, T>(std::size_t)> change_at,
                                  std::size_t id_end, Executor* executor) {
  const auto id_at = [&](std::size_t row) { return change_at(row).item.id; };
  const auto is_unchanged = [&](Id id) {
    return id >= id_end || (marked_[id / 64] >> id % 64 & 1) == 0;
  };
  const bool is_staged = mark(count, id_end, id_at) && partition_.stage(is_unchanged, count);
  unmark(count, id_at);
  if (!is_staged) return kOutOfMemory;
  for (std::size_t row = 0; row < count; ++row) {
    auto [action, item] = change_at(row);
    if (action == Action::kMove) item.mask = mask_of(item.id);
    if (action == Action::kRemove) continue;
    static_cast<void>(store_.staged().push_back({item.id, hull_of(item), item.mask}));  // reserved
  }
  const Status status = build(Source<D, T>::of(store_.staged()), executor);
  for (std::size_t row = 0; status && row < count; ++row) record(change_at(row));
  return status;
}

template <int D, class T>
Status Editor<D, T>::build(const Source<D, T>& source, Executor* executor) {
  if (!store_.reserve(source) || !partition_.build(source, executor)) return kOutOfMemory;
  common_mask_ = source.size() == 0 ? 0 : source.masks[0];
  for (std::size_t row = 1; source.masks.stride() != 0 && common_mask_ != 0 && row < source.size();
       ++row) {
    if (source.masks[row] != common_mask_) common_mask_ = 0;
  }
  return {};
}

template <int D, class T>
Status Editor<D, T>::replace_all(const Shapes<D, T>& shapes, const BulkOptions& options,
                                 const Source<D, T>& source) {
  const Strided<T>& radii = shapes.radii();
  for (std::size_t row = 0; row < radii.size(); ++row) {
    if (!rounds_.reserve({id_at(options, row), {}, 0, radii[row]})) return kOutOfMemory;
  }
  if (Status status = build(source, options.executor); !status) return status;
  rounds_.clear();
  for (std::size_t row = 0; row < radii.size(); ++row)
    rounds_.set(id_at(options, row), {shapes[row].min, radii[row]});
  journal_.note_everything();
  return {};
}

template <int D, class T>
Status Editor<D, T>::assign(const Shapes<D, T>& shapes, const BulkOptions& options) {
  Source<D, T> source;
  if (Status status = check(shapes, options, source); !status) return status;
  return replace_all(shapes, options, source);
}

template <int D, class T>
Status Editor<D, T>::move(const Shapes<D, T>& to, const BulkOptions& options) {
  if (to.size() < store_.size()) {
    if (Status status = check_lengths(to, options); !status) return status;
    if (to.radii().empty() && options.masks.empty()) {
      const auto change_at = [to, options](std::size_t row) {
        return Change<D, T>{Action::kMove, {id_at(options, row), to[row]}};
      };
      return apply_all(to.size(), change_at, options.executor);
    }
    const auto change_at = [to, options](std::size_t row) { return move_at(to, options, row); };
    return apply_all(to.size(), change_at, options.executor);
  }

  // Everything moves, so this is `assign`, but for the masks.
  Source<D, T> source;
  if (Status status = check(to, options, source); !status) return status;
  const bool has_same_ids =
      source.id_end == to.size() && store_.id_end() == to.size() && store_.size() == to.size();
  for (std::size_t row = 0; !has_same_ids && row < to.size(); ++row) {
    if (!store_.contains(id_at(options, row))) return kUnknownId.at_row(row);
  }
  const Mask common_mask = common_mask_;
  if (options.masks.empty() && common_mask != 0) {
    source.masks = {&common_mask, to.size(), 0};
  } else if (options.masks.empty()) {
    // By id first, which is one pass through the items; then by row.
    const std::size_t by_id = options.ids.empty() ? 0 : to.size();
    masks_.clear();
    if (!masks_.resize(by_id + source.id_end)) return kOutOfMemory;
    partition_.contents().for_each_item([&](Slot /*slot*/, const Item<D, T>& item) {
      masks_[by_id + item.id] = item.mask;
      return true;
    });
    for (std::size_t row = 0; row < by_id; ++row) masks_[row] = masks_[by_id + options.ids[row]];
    source.masks = {masks_.data(), to.size()};
  }
  return replace_all(to, options, source);
}

template <int D, class T>
Status Editor<D, T>::apply(std::span<const Change<D, T>> changes, Executor* executor) {
  return apply_all(changes.size(), [changes](std::size_t row) { return changes[row]; }, executor);
}

template <int D, class T>
Status Editor<D, T>::reserve(std::size_t count) {
  if (count > id_limit_) return kIdTooLarge;
  return store_.prepare(count) && partition_.prepare(count) ? Status() : kOutOfMemory;
}

template <int D, class T>
void Editor<D, T>::clear() {
  partition_.clear();
  rounds_.clear();
  journal_.note_everything();
}

template <int D, class T>
void Editor<D, T>::copy(const Editor& from, Copier& copier) {
  partition_.copy(from.partition_, copier);
  copier.members(*this, from, &Editor::common_mask_, &Editor::rounds_, &Editor::journal_);
}

NINECELL_STAMP_CLASS(Editor)

}  // namespace ninecell::detail
