#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "ninecell/options.h"
#include "query/partition.h"
#include "query/table_rows.h"

namespace ninecell::detail {

/// A short cut to the nearest few points in a table of cells: it looks in a ball that should hold
/// them, and twice in a larger one. Where that fails, it leaves the query to the structure's own
/// search.
template <int D, class T>
class NearestInTable {
 public:
  /// The table to use, if the structure has one that suits the query.
  static const CellTable<D, T>* table_for(const Partition<D, T>& partition, std::size_t k,
                                          const NearestOptions<D, T>& options) {
    const bool is_plain =
        !options.filter && options.observer == nullptr && options.max_distance >= 0;
    return is_plain && k > 0 && k <= kMaxRanked / 2 ? partition.point_table() : nullptr;
  }

  NearestInTable(const Kernels<D, T>& kernels, const Store<D, T>& store,
                 const CellTable<D, T>& table, std::size_t k, const NearestOptions<D, T>& options)
      : kernels_(kernels),
        store_(store),
        table_(table),
        options_(options),
        k_(k),
        first_ball_(ball_of(cells_holding<D>(k, table.crowd))) {}

  /// Writes the answer to `found`, which has room for `kMaxRanked`, and returns its length. Nothing
  /// if it gives up, as it does on an invalid point.
  template <Pace kPace>
  NINECELL_INLINE std::optional<std::size_t> find(const Point<D, T>& at, Neighbor<T>* found) const {
    if (!contains(store_.extent(), box_at(at))) return std::nullopt;
    TableRows<D, T> rows;
    std::array<Id, kBatchSlots + kMaxLanes> ids;
    std::array<T, kBatchSlots + kMaxLanes> squares;
    Ball ball = first_ball_;
    std::size_t count = 0;
    for (int tries = 1;; ++tries) {
      if (!rows.template find<kPace>({&table_, 1}, store_, inflate(box_at(at), ball.reach)))
        return std::nullopt;
      count = kernels_.measure(store_.columns(), rows.runs(), at, ball.limit, options_.mask,
                               ids.data(), squares.data());
      if (count >= k_ || ball.is_last) [[likely]]
        break;
      if (tries == kTries || rows.slots() == 0) return std::nullopt;
      ball = ball_of(ball.cells * kGrowth);
    }
    if (count > 2 * k_ + 12)
      count = kernels_.narrow(ids.data(), squares.data(), count, k_, ball.limit);
    if (count > kMaxRanked) return std::nullopt;
    if (count > 0) kernels_.rank(ids.data(), squares.data(), count, k_, found);
    return std::min(count, k_);
  }

 private:
  static constexpr int kTries = 3;
  static constexpr float kGrowth = 1.7F;

  struct Ball {
    float cells;  ///< Its radius.
    T reach;
    T limit;
    bool is_last;  ///< It is as large as `max_distance` allows.
  };

  /// A diameter of just under a whole number of cells crosses the same number of rows wherever it
  /// lies, so the processor predicts the loops.
  [[nodiscard]] Ball ball_of(float cells) const {
    if (cells > 0.4F) cells = static_cast<float>(static_cast<int>(2 * cells + 0.7F)) * 0.4995F;
    const T radius = std::min(table_.cell_size * static_cast<T>(cells), options_.max_distance);
    return {cells, reach_of(radius), squared_limit(radius), radius == options_.max_distance};
  }

  const Kernels<D, T>& kernels_;
  const Store<D, T>& store_;
  const CellTable<D, T>& table_;
  const NearestOptions<D, T>& options_;
  std::size_t k_;
  Ball first_ball_;
};

}  // namespace ninecell::detail
