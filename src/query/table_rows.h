#pragma once

#include <array>
#include <cstddef>

#include "query/run_batch.h"
#include "storage/store.h"

namespace ninecell::detail {

/// Where a query stands among others, which says what it is worth asking the memory for early.
enum class Pace : std::uint8_t {
  kAlone,     ///< At a random place.
  kSweeping,  ///< One of many, in the order of the rows.
  kInGroups,  ///< Close enough to the last one for the processor to see what comes.
};

/// The runs of a small box in some tables of cells. It is a short cut past the structure for the
/// most common queries, and yields what the structure would.
template <int D, class T>
class TableRows {
 public:
  /// False if there is no table, or if the rows or their items are too many for one call to a
  /// kernel.
  template <Pace kPace>
  NINECELL_INLINE bool find(std::span<const CellTable<D, T>> tables, const Store<D, T>& store,
                            const Box<D, T>& bounds) {
    count_ = slots_ = 0;
    for (const CellTable<D, T>& table : tables) {
      if (!add<kPace>(table, store.columns(), inflate(bounds, table.reach))) return false;
    }
    if (tables.empty() || slots_ > kBatchSlots) return false;
    if (kPace == Pace::kAlone) store.prefetch(runs());
    return true;
  }

  void leave_out(Run slots) { count_ = cut_out(slots, runs_.data(), count_); }
  [[nodiscard]] std::size_t slots() const { return slots_; }
  [[nodiscard]] Runs runs() const { return {runs_.data(), count_}; }

 private:
  static constexpr std::size_t kMaxRows = 64;

  template <Pace kPace>
  NINECELL_INLINE bool add(const CellTable<D, T>& table, const Columns<D, T>& columns,
                           const Box<D, T>& centers) {
    std::array<std::int32_t, 3> first{};
    std::array<std::size_t, 3> width{1, 1, 1};
    for (int axis = 0; axis < D; ++axis) {
      first[axis] = table.cell_along(axis, centers.min[axis]);
      width[axis] +=
          static_cast<std::uint32_t>(table.cell_along(axis, centers.max[axis]) - first[axis]);
    }
    if (count_ + width[1] * width[2] > kMaxRows) return false;

    const bool foresees = kPace == Pace::kAlone && table.landmarks != nullptr;
    const Slot* const corner = table.line(first[0], first[1], first[2]);
    const Slot* line = corner;
    Run run{};
    for (std::size_t z = 0; z < width[2]; ++z) {
      for (std::size_t y = 0; y < width[1]; ++y) {
        line = corner + y * table.row + z * table.layer;
        if (foresees) table.foresee(line, columns);
        runs_[count_] = run = {line[0], line[width[0]]};
        slots_ += run.size();
        count_ += D == 2 || run.size() > 0 ? 1 : 0;  // beside a surface, most rows are empty
      }
    }
    if constexpr (kPace == Pace::kSweeping) {  // earlier queries have met all but the last row
      constexpr std::size_t kAhead = 64;
      NINECELL_PREFETCH(line + kAhead);
      columns.prefetch_shapes(run.end + kAhead);
    }
    return true;
  }

  std::array<Run, kMaxRows + 1> runs_;
  std::size_t count_ = 0;
  std::size_t slots_ = 0;
};

}  // namespace ninecell::detail
