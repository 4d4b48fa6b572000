#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/errors.h"
#include "base/owned.h"
#include "index/index_access.h"
#include "query/pair_order.h"
#include "query/workspace_state.h"
#include "world/contacts/contact_graph.h"

namespace ninecell::detail {

/// Keeps the pairs in one of two forms. While much moves they are a sorted array, which each update
/// compares with all the pairs in the index. While little does they are a `ContactGraph`.
template <int D, class T>
class ContactState : public Owned {
 public:
  explicit ContactState(Allocator* allocator)
      : pairs_(allocator),
        graph_(allocator),
        events_(allocator),
        next_events_(allocator),
        found_(allocator),
        masks_(allocator),
        scratch_(allocator) {}

  Status update(const Index<D, T>& index, T radius, const MeetingTable& table, Executor* executor) {
    const Journal& journal = IndexAccess::journal(index);
    const std::size_t updates =
        table == last_.table ? journal.count_since(last_.revision) : SIZE_MAX;
    if (updates == 0) {
      events_.clear();
      return {};
    }
    const Newcomers newcomers(journal, last_.births);
    const bool is_calm = updates <= index.size() / kItemsPerCalmUpdate;
    next_events_.clear();
    const Status status = is_calm && last_.has_graph && !graph_.is_outgrown_by(index.size())
                              ? follow_changes(index, updates, newcomers)
                              : compare_all(index, radius, table, newcomers, executor);
    if (!status) {
      last_.revision = 0;  // The graph may be half way there, so the next update must compare all.
      return status;
    }
    // One calm update among busy ones would not repay a graph. Without memory the array serves on.
    if (is_calm && last_.was_calm && !last_.has_graph)
      last_.has_graph = graph_.build(index, pairs_, radius, table);

    std::swap(events_, next_events_);
    last_ = {.table = table,
             .revision = journal.revision(),
             .births = journal.births(),
             .size = last_.size + events_.begins.size() - events_.ends.size(),
             .was_calm = is_calm,
             .has_graph = last_.has_graph};
    return {};
  }

  [[nodiscard]] const ContactEvents& events() const { return events_; }
  [[nodiscard]] std::size_t size() const { return last_.size; }

  void for_each(Visitor<Pair> visitor) const {
    if (last_.has_graph) return graph_.for_each(visitor);
    for (const Pair pair : pairs_) {
      if (!visitor(pair)) return;
    }
  }

  void copy(const ContactState& from, Copier& copier) {
    copier.copy(last_, from.last_);
    copier.members(events_, from.events_, &ContactEvents::ends, &ContactEvents::begins);
    if (from.last_.has_graph) {
      copier.copy(graph_, from.graph_);
    } else {
      copier.copy(pairs_, from.pairs_);
    }
  }

 private:
  /// With more updates than one for so many items, comparing all is the quicker.
  static constexpr std::size_t kItemsPerCalmUpdate = 6;
  /// Finding a pair's two items takes about as long as visiting so many.
  static constexpr std::size_t kItemsPerLookup = 8;

  struct LastUpdate {
    MeetingTable table;
    Revision revision = 0;
    std::uint64_t births = 0;
    std::size_t size = 0;
    bool was_calm = false;
    bool has_graph = false;  ///< Which of `graph_` and `pairs_` holds the pairs.
  };

  Status follow_changes(const Index<D, T>& index, std::size_t updates, const Newcomers& newcomers) {
    if (const Status status = graph_.find_events(index, updates, newcomers, next_events_); !status)
      return status;
    if (!sort_pairs(next_events_.ends, scratch_) || !sort_pairs(next_events_.begins, scratch_)) {
      return kOutOfMemory;
    }
    graph_.play(index, next_events_);
    return {};
  }

  Status compare_all(const Index<D, T>& index, T radius, const MeetingTable& table,
                     const Newcomers& newcomers, Executor* executor) {
    if (const Status status = index.pairs(radius, found_, {.executor = executor}); !status)
      return status;
    Buffer<Pair>& found = ResultAccess::elements(found_);
    if (!keep_meetings(index, table, found) || !sort_pairs(found, scratch_) || !leave_graph() ||
        !compare(pairs_, found, newcomers, next_events_)) {
      return kOutOfMemory;
    }
    pairs_.swap(found);
    return {};
  }

  [[nodiscard]] bool keep_meetings(const Index<D, T>& index, const MeetingTable& table,
                                   Buffer<Pair>& pairs) {
    if (table.all_meet()) return true;
    // Among much scenery, few items are in any pair.
    const bool lists_masks = pairs.size() > index.size() / kItemsPerLookup;
    if (lists_masks && !list_masks(index)) return false;
    const auto mask_of = [&](Id id) {
      return lists_masks ? masks_[id] : index.find(id).value_or(Item<D, T>()).mask;
    };
    const auto passes_by = [&](Pair pair) { return !table.meet(mask_of(pair.a), mask_of(pair.b)); };
    pairs.set_size(pairs.size() - std::ranges::remove_if(pairs, passes_by).size());
    return true;
  }

  [[nodiscard]] bool list_masks(const Index<D, T>& index) {
    bool has_memory = true;
    index.for_each([&](const Item<D, T>& item) {
      has_memory =
          masks_.find(item.id) != nullptr || masks_.reserve(item.id, std::size_t{item.id} + 1);
      if (has_memory) masks_[item.id] = item.mask;
      return has_memory;
    });
    return has_memory;
  }

  [[nodiscard]] bool leave_graph() {
    if (!last_.has_graph) return true;
    pairs_.clear();
    if (!pairs_.reserve(last_.size)) return false;
    graph_.for_each([&](Pair pair) { return pairs_.push_back(pair); });
    last_.has_graph = false;
    return true;
  }

  /// Merges two sorted arrays. It writes each pair and keeps only some, as a branch would often be
  /// guessed wrong.
  [[nodiscard]] static bool compare(std::span<const Pair> before, std::span<const Pair> now,
                                    const Newcomers newcomers, ContactEvents& events) {
    if (!events.ends.reserve(before.size()) || !events.begins.reserve(now.size())) return false;
    const auto key = [](Pair pair) { return std::uint64_t{pair.a} << 32 | pair.b; };
    Pair* ends = events.ends.data();
    Pair* begins = events.begins.data();
    std::size_t i = 0;
    std::size_t j = 0;
    while (i < before.size() && j < now.size()) {
      const std::uint64_t old_key = key(*ends = before[i]);
      const std::uint64_t new_key = key(*begins = now[j]);
      const bool is_renewed = newcomers.has_one_of(now[j]) && old_key == new_key;
      ends += static_cast<int>(old_key < new_key) + static_cast<int>(is_renewed);
      begins += static_cast<int>(new_key < old_key) + static_cast<int>(is_renewed);
      i += old_key <= new_key ? 1 : 0;
      j += new_key <= old_key ? 1 : 0;
    }
    events.ends.set_size(std::ranges::copy(before.subspan(i), ends).out - events.ends.data());
    events.begins.set_size(std::ranges::copy(now.subspan(j), begins).out - events.begins.data());
    return true;
  }

  LastUpdate last_;
  Buffer<Pair> pairs_;
  ContactGraph<D, T> graph_;
  ContactEvents events_;

  // Working memory.
  ContactEvents next_events_;
  Pairs found_;
  PagedArray<Mask> masks_;  // by id
  Buffer<Id> scratch_;
};

}  // namespace ninecell::detail
