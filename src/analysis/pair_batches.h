#pragma once

#include <array>
#include <span>

#include "index/sieve.h"
#include "neighbors/pair_sink.h"

namespace ninecell::detail {

/// Hands on the pairs of a search a batch at a time, on the threads that find them.
class PairBatches final : public PairSink {
 public:
  /// Tasks are numbered below `task_count` for any amount of work, and each runs on one thread.
  using Take = Callback<void(std::size_t task, std::span<Pair>)>;

  /// Within `index` or, given `other`, between the two.
  template <int D, class T>
  static Status stream(const Index<D, T>& index, const std::type_identity_t<Index<D, T>>* other,
                       T radius, const PairOptions<D, T>& options, Take take) {
    PairBatches sink(take);
    return find_wanted_pairs(index, other, radius, sink, options);
  }

  bool open(std::size_t /*tasks*/) override { return true; }

  bool take(std::size_t task, const PairBatch& batch) override {
    // Bytes, since an array of `Pair`s would be zeroed for every batch, even for a batch of one.
    alignas(Pair) std::array<std::byte, (PairBatch::kMaxCount + PairBatch::kSpare) * sizeof(Pair)>
        memory;
    auto* const pairs = reinterpret_cast<Pair*>(memory.data());
    batch.write(pairs, false);
    take_(task, {pairs, static_cast<std::size_t>(batch.count)});
    return true;
  }

 private:
  explicit PairBatches(Take take) : take_(take) {}

  Take take_;
};

}  // namespace ninecell::detail
