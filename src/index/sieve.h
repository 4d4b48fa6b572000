#pragma once

// The tests that no kernel makes: `ignore`, `filter`, and the exact tests of round items.

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <span>

#include "index/index_access.h"
#include "neighbors/pair_sink.h"
#include "query/filters.h"
#include "query/workspace_state.h"

namespace ninecell::detail {

/// Moves the values that `keep` admits to the front, and returns how many they are.
template <class Value, class Keep>
NINECELL_INLINE std::size_t sieve(Value* values, std::size_t count, const Keep& keep) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Value value = values[kept] = values[i];
    kept += keep(value) ? 1 : 0;  // no branch, since it would be mispredicted
  }
  return kept;
}

/// Keeps the neighbours for which `keep(subject, neighbor)` is true.
template <class Keep>
void sieve_rows(Rows<Id>& lists, const Keep& keep) {
  for (Row<Id>& row : ResultAccess::elements(lists)) {
    const auto is_kept = [&, subject = row.subject()](Id id) { return keep(subject, id); };
    row = {row.subject(), row.data(), sieve(const_cast<Id*>(row.data()), row.size(), is_kept)};
  }
}

/// Passes on the pairs that `keep` admits.
template <class Keep>
class SievedSink final : public PairSink {
 public:
  SievedSink(PairSink& sink, const Keep& keep) : sink_(sink), keep_(keep) {}

  bool open(std::size_t tasks) override { return sink_.open(tasks); }

  bool take(std::size_t task, const PairBatch& batch) override {
    assert(batch.count <= PairBatch::kMaxCount);
    // Bytes, since an array of `Pair`s would be zeroed for every batch.
    alignas(Pair) std::byte memory[(PairBatch::kMaxCount + PairBatch::kSpare) * sizeof(Pair)];
    auto* const pairs = reinterpret_cast<Pair*>(memory);
    batch.write(pairs, false);
    const std::size_t count = sieve(pairs, batch.count, keep_);
    const auto write = [&](Pair* out, bool ordered) {
      std::transform(pairs, pairs + count, out, [ordered](Pair pair) {
        return ordered ? Pair{std::min(pair.a, pair.b), std::max(pair.a, pair.b)} : pair;
      });
    };
    return count == 0 || sink_.take(task, {count, write});
  }

 private:
  PairSink& sink_;
  const Keep& keep_;
};

/// `Index::find_pairs`, with all the options.
template <int D, class T>
Status find_wanted_pairs(const Index<D, T>& index, const std::type_identity_t<Index<D, T>>* other,
                         T radius, PairSink& sink, const PairOptions<D, T>& options) {
  if (!names_ids(options)) return IndexAccess::find_pairs(index, other, radius, sink, options);
  const auto is_wanted = [&](Pair pair) {
    if (other == nullptr && pair.b < pair.a) std::swap(pair.a, pair.b);
    return (other != nullptr || pair.b != options.ignore) && is_wanted_id(options, pair.a, pair.b);
  };
  SievedSink sieved(sink, is_wanted);
  return IndexAccess::find_pairs(index, other, radius, sieved, options);
}

}  // namespace ninecell::detail
