#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ninecell/index.h"
#include "ninecell/key_map.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

template <int D, class T>
class Deferred;

/// A list of updates for a `Deferred` to commit. One thread at a time may use it. Nothing is
/// checked here: every fault, even a lack of memory, fails the commit.
template <int D, class T>
class alignas(64) Lane {  // A cache line each, so that threads do not contend.
 public:
  void insert(Id id, const Box<D, T>& box, Mask mask = kDefaultMask) {
    record(Action::kInsert, {id, box, mask});
  }
  void insert(Id id, const Point<D, T>& at, Mask mask = kDefaultMask) {
    insert(id, Box<D, T>(at, at), mask);
  }
  template <std::same_as<Sphere<D, T>> Round>
  void insert(Id id, const Round& sphere, Mask mask = kDefaultMask) {
    record(Action::kInsert, Item<D, T>::round(id, sphere, mask));
  }
  void move(Id id, const Box<D, T>& to) { record(Action::kMove, {id, to}); }
  void move(Id id, const Point<D, T>& to) { move(id, Box<D, T>(to, to)); }
  template <std::same_as<Sphere<D, T>> Round>
  void move(Id id, const Round& to) {
    record(Action::kMove, Item<D, T>::round(id, to));
  }
  void set_mask(Id id, Mask mask) { record(Action::kReplace, {id, {}, mask}); }
  void remove(Id id) { record(Action::kRemove, {id, {}}); }

 private:
  friend class Deferred<D, T>;

  void record(Action action, const Item<D, T>& item) {
    if (!records_.push_back({action, item})) lost_a_record_ = true;
  }

  Buffer<Change<D, T>> records_;  // Here `kReplace` sets the mask alone.
  bool lost_a_record_ = false;
};

/// Updates recorded during a frame, on several threads or inside a visitor, and made all at once.
///
/// A commit acts as if lane 0 were played, then lane 1, and so on. So give a lane to each share of
/// the work rather than to each thread, and timing cannot change the result. Once an item is
/// removed, further moves, masks and removals for it are dropped until its id is inserted again.
template <int D, class T>
class NINECELL_API Deferred {
 public:
  static constexpr std::size_t kLanes = 256;

  /// The allocator must be thread-safe if several threads record.
  explicit Deferred(Allocator* allocator = nullptr);

  /// Aborts unless `number < kLanes`.
  [[nodiscard]] Lane<D, T>& lane(std::size_t number = 0);

  /// Makes all the updates and empties the lanes. The index patches itself if few items change, and
  /// rebuilds if many do. A failure changes neither the index nor the lanes, and its row counts the
  /// records in the order they are played.
  Status commit(Index<D, T>& index, Executor* executor = nullptr);
  /// Empties the lanes and keeps the memory.
  void clear();

  /// The items that the last successful commit removed, even if it then used their ids again.
  [[nodiscard]] std::span<const Id> removed() const { return removed_; }

 private:
  // The sum of the records for one id.
  struct NetChange {
    Item<D, T> item;
    bool existed;
    bool exists;
    bool was_removed = false;
    bool sets_mask = false;
  };

  // For 64 hashes of ids: which have a record, and which have records that must be merged.
  struct Marks {
    std::uint64_t seen;
    std::uint64_t merged;
  };

  [[nodiscard]] bool mark(std::size_t records, bool& must_merge);
  Status merge(const Index<D, T>& index);
  Status add_to_net_change(const Change<D, T>& record, const Index<D, T>& index);
  [[nodiscard]] std::size_t last_row_of(Id id) const;

  std::array<Lane<D, T>, kLanes> lanes_;
  Buffer<Marks> marks_;
  KeyMap net_numbers_;
  Buffer<NetChange> net_changes_;
  Buffer<Change<D, T>> changes_;
  Buffer<Id> removed_;
  Buffer<Id> next_removed_;
};

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
