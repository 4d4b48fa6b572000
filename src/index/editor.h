#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "geometry/round.h"
#include "index/journal.h"
#include "ninecell/config.h"
#include "partition/partition.h"
#include "storage/round_items.h"

namespace ninecell::detail {

inline constexpr Status kZeroMask = invalid("an item's mask is 0");
inline constexpr Status kIdTooLarge =
    out_of_range("an id is not below Config::id_limit; raise it, or map sparse keys to dense ids");

/// Refuses arrays of different lengths.
template <int D, class T>
Status check_lengths(const Shapes<D, T>& shapes, const BulkOptions& options) {
  const auto fits = [&](std::size_t length) { return length == 0 || length == shapes.size(); };
  return shapes.max().size() == shapes.size() && fits(shapes.radii().size()) &&
                 fits(options.ids.size()) && fits(options.masks.size())
             ? Status()
             : invalid("the arrays of a bulk update differ in length");
}

/// The id of a row in a bulk update that has passed `check_lengths`.
inline Id id_at(const BulkOptions& options, std::size_t row) {
  return options.ids.empty() ? static_cast<Id>(row) : options.ids[row];
}

/// The change that a row of a bulk `move` stands for.
template <int D, class T>
Change<D, T> move_at(const Shapes<D, T>& to, const BulkOptions& options, std::size_t row) {
  const bool keeps_mask = options.masks.empty();
  return {keeps_mask ? Action::kMove : Action::kReplace,
          {id_at(options, row), to[row], keeps_mask ? 0 : options.masks[row], to.radius(row)}};
}

/// Makes each update whole or not at all. One item or many, it takes the same three steps: check
/// the input, reserve the memory, and place the items. Only the first two can fail, and they change
/// nothing.
template <int D, class T>
class Editor {
 public:
  Editor(Partition<D, T>& partition, const Kernels<D, T>& kernels, const Config<D, T>& config)
      : partition_(partition),
        store_(partition.store()),
        kernels_(kernels),
        observer_(config.observer),
        id_limit_(config.id_limit),
        rounds_(config.allocator),
        journal_(config.allocator),
        marked_(config.allocator),
        masks_(config.allocator),
        hulls_(config.allocator) {}

  Status insert(Id id, const Box<D, T>& box, Mask mask);
  Status move(Id id, const Box<D, T>& to);
  NINECELL_INLINE Status move(Id id, const Point<D, T>& to) {
    return move_within_cell(id, to) ? Status() : move_across_cells(id, to);
  }
  Status set_mask(Id id, Mask mask);
  Status remove(Id id);
  Status update(const Change<D, T>& change);

  Status assign(const Shapes<D, T>& shapes, const BulkOptions& options);
  Status move(const Shapes<D, T>& to, const BulkOptions& options);
  Status apply(std::span<const Change<D, T>> changes, Executor* executor);
  Status reserve(std::size_t count);
  void clear();
  void copy(const Editor& from, Copier& copier);

  [[nodiscard]] const RoundItems<D, T>& rounds() const { return rounds_; }
  [[nodiscard]] Journal& journal() { return journal_; }

  [[nodiscard]] std::size_t bytes() const { return rounds_.bytes() + journal_.bytes(); }
  [[nodiscard]] std::size_t scratch_bytes() const {
    return marked_.capacity() * sizeof(std::uint64_t) + masks_.capacity() * sizeof(Mask) +
           hulls_.capacity() * sizeof(Box<D, T>);
  }

 private:
  /// Whether the item of an entry is known to be in the cell at `at`. Then `at` is valid.
  [[nodiscard]] NINECELL_INLINE bool is_in_cell(const IdEntry* entry, const Point<D, T>& at) const {
    const CellWindow<D, T>& window = partition_.main_window();
    return entry != nullptr && contains(window.interior, at) &&
           entry->cell == window.first_cell + window.key_of(at);
  }

  /// Most moves leave a point in its cell, which is no concern of the structure's.
  NINECELL_INLINE bool move_within_cell(Id id, const Point<D, T>& to) {
    const IdEntry* entry = store_.entry(id);
    if (store_.has_boxes() || !is_in_cell(entry, to)) return false;
    store_.at(entry->slot).set_point(0, to);
    note(id);
    return true;
  }

  /// The same for a box, which must not be inside out. The caller notes the move.
  NINECELL_INLINE bool move_within_cell(Id id, const Box<D, T>& to) {
    const IdEntry* entry = store_.entry(id);
    if (!is_in_cell(entry, center(to)) || !store_.can_hold(entry->slot, to) ||
        !partition_.covers(to)) {
      return false;
    }
    store_.at(entry->slot).set_box(0, to);
    return true;
  }

  NINECELL_INLINE void note(Id id) {
    if (journal_.is_awake()) [[unlikely]]
      journal_.note(id, store_.size());
  }

  Status move_across_cells(Id id, const Point<D, T>& to);

  [[nodiscard]] Mask mask_of(Id id) const {
    return common_mask_ != 0 ? common_mask_ : *store_.at(store_.locate(id).slot).masks();
  }

  Status check(const Change<D, T>& change) const;
  Status check(const Shapes<D, T>& shapes, const BulkOptions& options, Source<D, T>& source);
  Status find_hulls(const Shapes<D, T>& shapes);
  Status survey(const Shapes<D, T>& shapes, Executor* executor, Survey<D, T>& found) const;
  template <class IdAt>
  Status mark(std::size_t count, std::size_t id_end, const IdAt& id_at);
  template <class IdAt>
  void unmark(std::size_t count, const IdAt& id_at);
  template <class IdAt>
  Status check_distinct(std::size_t count, std::size_t id_end, const IdAt& id_at);

  [[nodiscard]] bool reserve_records(const Change<D, T>& change);
  void record(const Change<D, T>& change);

  Status apply(const Change<D, T>& change);
  template <class ChangeAt>
  Status apply_all(std::size_t count, const ChangeAt& change_at, Executor* executor);
  void place(const Change<D, T>& change, Observer<D, T>* observer);
  void maintain(std::size_t updates);

  Status build(const Source<D, T>& source, Executor* executor);
  Status replace_all(const Shapes<D, T>& shapes, const BulkOptions& options,
                     const Source<D, T>& source);
  template <class ChangeAt>
  [[nodiscard]] bool is_cheaper_to_rebuild(std::size_t count, const ChangeAt& change_at) const;
  Status rebuild_with(std::size_t count, Callback<Change<D, T>(std::size_t)> change_at,
                      std::size_t id_end, Executor* executor);

  Partition<D, T>& partition_;
  Store<D, T>& store_;
  const Kernels<D, T>& kernels_;
  Observer<D, T>* observer_;
  Id id_limit_;
  Mask common_mask_ = 0;  // that of every item, if they are known to share one
  RoundItems<D, T> rounds_;
  Journal journal_;
  Buffer<std::uint64_t> marked_;  // a bit for each id, all 0 between calls
  Buffer<Mask> masks_;
  Buffer<Box<D, T>> hulls_;
};

}  // namespace ninecell::detail
