#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "geometry/checks.h"
#include "ninecell/config.h"
#include "query/partition.h"

namespace ninecell::detail {

inline constexpr Status kZeroMask = invalid("an item's mask is 0");
inline constexpr Status kIdTooLarge =
    out_of_range("an id is not below Config::id_limit; raise it, or map sparse keys to dense ids");
inline constexpr Status kLengthsDiffer = invalid("the arrays of a bulk update differ in length");

/// Checks updates and makes each one whole or not at all.
///
/// Only adding an item to a structure can fail. So a patch first adds each item that changes cell
/// under a temporary id, and erases the old copies once nothing can go wrong any more.
template <int D, class T>
class Editor {
 public:
  Editor(Partition<D, T>& partition, const Config<D, T>& config)
      : partition_(partition),
        store_(partition.store()),
        observer_(config.observer),
        id_limit_(config.id_limit),
        seen_(config.allocator),
        undo_(config.allocator),
        masks_(config.allocator) {}

  Status insert(const Item<D, T>& item);
  Status set_mask(Id id, Mask mask);
  Status remove(Id id);
  Status move(Id id, const Box<D, T>& to);

  Status assign(const Shapes<D, T>& shapes, const BulkOptions& options);
  Status move(const Shapes<D, T>& to, const BulkOptions& options);
  Status apply(std::span<const Change<D, T>> changes, Executor* executor);
  void clear();
  Status reserve(std::size_t count);

  [[nodiscard]] std::size_t scratch_bytes() const {
    return seen_.capacity() * sizeof(std::uint64_t) + undo_.capacity() * sizeof(Undo) +
           masks_.capacity() * sizeof(Mask);
  }

 private:
  using ChangeAt = Callback<Change<D, T>(std::size_t)>;

  /// What the first half of a patch did for one change.
  struct Undo {
    enum class Step : std::uint8_t { kNone, kAdded, kOverwritten } step;
    Box<D, T> old_box;
  };

  Status check_change(const Change<D, T>& change) const;
  Status check_source(const Shapes<D, T>& shapes, const BulkOptions& options, Source<D, T>& source);
  template <class IdAt>
  Status check_distinct(std::size_t count, std::size_t id_end, const IdAt& id_at);

  Status apply_each(std::size_t count, ChangeAt change_at, std::size_t id_end, Executor* executor);
  bool patch(std::size_t count, ChangeAt change_at, std::size_t id_end);
  bool prepare(const Change<D, T>& change, Id temporary, Undo& undo);
  bool rebuild_with(std::size_t count, ChangeAt change_at, Executor* executor);

  Partition<D, T>& partition_;
  Store<D, T>& store_;
  Observer<D, T>* observer_;
  Id id_limit_;
  Buffer<std::uint64_t> seen_;  // a bit for each id, all 0 between calls
  Buffer<Undo> undo_;
  Buffer<Mask> masks_;
};

}  // namespace ninecell::detail
