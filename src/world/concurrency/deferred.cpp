#include "ninecell/deferred.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "base/errors.h"
#include "base/stamp.h"
#include "index/index_access.h"

// A commit is one call of `Index::apply`. Records already have the form that it takes, so most
// pass as they are. Only those that share an id, or that set a mask, are merged first.

namespace ninecell {

template <int D, class T>
Deferred<D, T>::Deferred(Allocator* allocator)
    : marks_(allocator),
      net_numbers_(allocator),
      net_changes_(allocator),
      changes_(allocator),
      removed_(allocator),
      next_removed_(allocator) {
  for (Lane<D, T>& lane : lanes_) lane.records_ = decltype(lane.records_)(allocator);
}

template <int D, class T>
Lane<D, T>& Deferred<D, T>::lane(std::size_t number) {
  if (number >= kLanes) Status(Code::kOutOfRange, "a lane's number must be below 256").check();
  return lanes_[number];
}

template <int D, class T>
void Deferred<D, T>::clear() {
  for (Lane<D, T>& lane : lanes_) {
    lane.records_.clear();
    lane.lost_a_record_ = false;
  }
}

template <int D, class T>
Status Deferred<D, T>::commit(Index<D, T>& index, Executor* executor) {
  std::span<const Change<D, T>> changes;
  std::size_t records = 0;
  for (const Lane<D, T>& lane : lanes_) {
    if (lane.lost_a_record_) {
      return {Code::kOutOfMemory, "memory ran out while recording; clear and record again"};
    }
    if (!lane.records_.empty()) changes = lane.records_;
    records += lane.records_.size();
  }

  bool must_merge = false;
  if (!mark(records, must_merge)) return detail::kOutOfMemory;
  if (must_merge || changes.size() < records) {
    if (const Status status = merge(index); !status) return status;
    changes = changes_;
  }
  // To the index, an id that is removed and inserted again is only replaced.
  detail::Journal& journal = detail::IndexAccess::journal(index);
  for (const Id id : next_removed_) {
    if (must_merge && index.contains(id) && !journal.reserve_birth(id)) return detail::kOutOfMemory;
  }
  if (const Status status = index.apply(changes, executor); !status) {
    return status.row() ? status.at_row(last_row_of(changes[*status.row()].item.id)) : status;
  }
  for (const Id id : next_removed_) {
    if (must_merge && index.contains(id)) journal.note_birth(id);
  }
  removed_.swap(next_removed_);
  clear();
  return {};
}

// An id's hash is its low bits. Two ids with one hash are merged for nothing, which costs only
// time. Also lists the removals, which is right unless `merge` follows.
template <int D, class T>
bool Deferred<D, T>::mark(std::size_t records, bool& must_merge) {
  constexpr std::size_t kRecordsPerWord = 4;
  marks_.clear();
  if (!marks_.resize(std::bit_ceil(records / kRecordsPerWord + 1))) return false;
  std::ranges::fill(marks_, Marks{});
  next_removed_.clear();

  Marks* const marks = marks_.data();
  const std::size_t last_word = marks_.size() - 1;
  for (const Lane<D, T>& lane : lanes_) {
    for (const auto& [action, item] : lane.records_) {
      Marks& word = marks[item.id / 64 & last_word];
      const std::uint64_t bit = std::uint64_t{1} << item.id % 64;
      if ((word.seen & bit) != 0 || action == Action::kReplace) [[unlikely]] {
        word.merged |= bit;
        must_merge = true;
      }
      word.seen |= bit;
      if (action == Action::kRemove && !next_removed_.push_back(item.id)) return false;
    }
  }
  return true;
}

// Lists one change for each id, and the ids that are removed.
template <int D, class T>
Status Deferred<D, T>::merge(const Index<D, T>& index) {
  net_numbers_.clear();
  net_changes_.clear();
  changes_.clear();
  const auto is_merged = [marks = marks_.data(), last_word = marks_.size() - 1](Id id) {
    return (marks[id / 64 & last_word].merged >> id % 64 & 1) != 0;
  };
  const auto merged_removals = std::ranges::remove_if(next_removed_, is_merged);
  next_removed_.set_size(next_removed_.size() - merged_removals.size());

  std::size_t row = 0;
  for (const Lane<D, T>& lane : lanes_) {
    if (!changes_.reserve(changes_.size() + lane.records_.size())) return detail::kOutOfMemory;
    Change<D, T>* next = changes_.end();
    for (const Change<D, T>& record : lane.records_) {
      if (!is_merged(record.item.id)) [[likely]] {
        *next++ = record;
      } else if (const Status status = add_to_net_change(record, index); !status) {
        return status.code() == Code::kOutOfMemory ? status : status.at_row(row);
      }
      ++row;
    }
    changes_.set_size(next - changes_.begin());
  }

  for (const NetChange& net : net_changes_) {
    if (!net.existed && !net.exists) continue;
    Action action = net.sets_mask ? Action::kReplace : Action::kMove;
    if (net.existed != net.exists) action = net.exists ? Action::kInsert : Action::kRemove;
    if (!changes_.push_back({action, net.item})) return detail::kOutOfMemory;
    if (net.existed && net.was_removed && !next_removed_.push_back(net.item.id)) {
      return detail::kOutOfMemory;
    }
  }
  return {};
}

template <int D, class T>
Status Deferred<D, T>::add_to_net_change(const Change<D, T>& record, const Index<D, T>& index) {
  const Id id = record.item.id;
  const std::size_t number = net_numbers_.find(id).value_or(net_changes_.size());
  if (number == net_changes_.size()) {
    const std::optional<Item<D, T>> item = index.find(id);
    const NetChange none{item.value_or(record.item), item.has_value(), item.has_value()};
    if (!net_numbers_.add(id).ok() || !net_changes_.push_back(none)) return detail::kOutOfMemory;
  }

  NetChange& net = net_changes_[number];
  const bool inserts = record.action == Action::kInsert;
  if (inserts && net.exists) return detail::kDuplicateId;
  if (!inserts && !net.exists) return net.was_removed ? Status() : detail::kUnknownId;

  if (inserts || record.action == Action::kMove) {
    net.item.box = record.item.box;
    net.item.radius = record.item.radius;
  }
  if (inserts || record.action == Action::kReplace) {
    net.item.mask = record.item.mask;
    net.sets_mask = true;
  }
  net.exists = record.action != Action::kRemove;
  net.was_removed |= !net.exists;
  return {};
}

template <int D, class T>
std::size_t Deferred<D, T>::last_row_of(Id id) const {
  std::size_t row = 0;
  std::size_t last = SIZE_MAX;
  for (const Lane<D, T>& lane : lanes_) {
    for (const Change<D, T>& record : lane.records_) {
      if (record.item.id == id) last = row;
      ++row;
    }
  }
  assert(last != SIZE_MAX && "every change comes from a record");
  return last;
}

NINECELL_STAMP_CLASS(Deferred)

}  // namespace ninecell
