#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "base/copier.h"
#include "ninecell/item.h"

namespace ninecell::detail {

/// Names one state of an index's items. An exact copy shares it, and no other index ever does. No
/// state is 0.
using Revision = std::uint64_t;

/// Tells trackers such as `Contacts` which ids have changed since they last looked.
///
///     log     a ring of the ids that were updated, with room for about half as many as there are
///     marks   where in the log each of the last few revisions that were asked for ended
///
/// It sleeps until it is asked for a revision, and again once the log has outrun all marks. So an
/// index that nobody tracks pays one test for each update, and a tracker needs no tie to its index.
class Journal {
 public:
  explicit Journal(Allocator* allocator) : log_(allocator), births_(allocator) {}

  // For trackers. Like any const call, these may run on several threads.

  /// The present revision. Changes after it will be noted.
  [[nodiscard]] Revision revision() const;
  /// How many updates came after a revision; `SIZE_MAX` if that is not known.
  [[nodiscard]] std::size_t count_since(Revision revision) const;
  /// The id of one of those updates, counting back from the latest. Ids may repeat.
  [[nodiscard]] Id changed(std::size_t age) const {
    return log_[(end_ - 1 - age) & (log_.size() - 1)];
  }

  /// The number of insertions so far. From the first call on, they are noted for good.
  [[nodiscard]] std::uint64_t births() const;
  /// Whether an id was inserted after there had been so many. `assign` inserts nothing.
  [[nodiscard]] bool is_born_after(Id id, std::uint64_t births) const {
    const std::uint64_t* birth = births_.find(id);
    return birth != nullptr && *birth > births;
  }

  // For the index.

  [[nodiscard]] NINECELL_INLINE bool is_awake() const {
    return state_.load(std::memory_order_relaxed) != kAsleep;
  }
  /// For an awake journal of an index with so many items. Without memory, it falls asleep.
  NINECELL_INLINE void note(Id id, std::size_t items) {
    if (state_.load(std::memory_order_relaxed) != kUnnamed && !mark_revision(items)) return;
    if (end_ - marks_[0].end == log_.size()) return note_everything();
    log_[end_++ & (log_.size() - 1)] = id;
  }
  void note_everything();
  [[nodiscard]] NINECELL_INLINE bool reserve_birth(Id id) {
    return !counts_births_.load(std::memory_order_relaxed) ||
           births_.reserve(id, std::size_t{id} + 1);
  }
  NINECELL_INLINE void note_birth(Id id) {
    if (std::uint64_t* birth = births_.find(id)) *birth = ++birth_count_;
  }

  void copy(const Journal& from, Copier& copier);
  [[nodiscard]] std::size_t bytes() const { return log_.capacity() * sizeof(Id) + births_.bytes(); }

 private:
  // Any other state is the present revision.
  static constexpr Revision kAsleep = 0;
  static constexpr Revision kUnnamed = 1;

  struct Mark {
    Revision revision = 0;
    std::uint64_t end = 0;
  };

  /// Notes where the present revision ends. False if memory ran out.
  bool mark_revision(std::size_t items);

  mutable std::atomic<Revision> state_ = kAsleep;
  Buffer<Id> log_;
  std::uint64_t end_ = 0;
  std::array<Mark, 16> marks_{};  // the newest first

  mutable std::atomic<bool> counts_births_ = false;
  PagedArray<std::uint64_t> births_;  // by id
  std::uint64_t birth_count_ = 0;
};

}  // namespace ninecell::detail
