#include "grid/strip_sorter.h"

#include <numeric>
#include <utility>

#include "base/stamp.h"
#include "storage/chunk.h"

namespace ninecell::detail {
namespace {

/// A key must fit 32 bits.
constexpr std::size_t kMaxStrips = (std::size_t{1} << (32 - kStripShift)) - 1;

/// With this many rows for each, strips that may turn out empty cost too little to count them.
constexpr std::size_t kRowsPerStrip = 12;

/// The level of each row of a chunk, and its cell at level 0.
template <int D>
struct ChunkCells {
  using Lanes = std::array<std::int32_t, kChunkRows>;
  std::array<Lanes, D> cells;
  Lanes levels;

  template <bool kBoxes, class T>
  NINECELL_INLINE void find(const Chunk<D, T>& chunk, const Layout<D, T> layout, int top_level) {
    std::array<T, kChunkRows> sides{};
    for (int axis = 0; axis < D; ++axis) {
      for (std::size_t i = 0; i < kChunkRows; ++i) {
        const T min = chunk.min[axis][i];
        cells[axis][i] = layout.cell_along(axis, kBoxes ? midpoint(min, chunk.max[axis][i]) : min);
        if constexpr (kBoxes) sides[i] = std::max(T{sides[i]}, chunk.max[axis][i] - min);
      }
    }
    if constexpr (!kBoxes) return;
    levels.fill(0);
    for (int level = 0; level < top_level; ++level) {
      for (std::size_t i = 0; i < kChunkRows; ++i)
        levels[i] += sides[i] > layout.cell_size_at(level) ? 1 : 0;
    }
  }

  template <bool kBoxes>
  [[nodiscard]] NINECELL_INLINE std::pair<CellAt, int> at(std::size_t i) const {
    const int level = kBoxes ? levels[i] : 0;
    return {at_level(CellAt{cells[0][i], cells[1][i], D == 3 ? cells[D - 1][i] : 0}, level), level};
  }
};

/// Calls `take(row, cell, level)` for each row.
template <bool kBoxes, int D, class T, class Take>
void for_each_cell(const Source<D, T>& source, const Layout<D, T>& layout, Share rows,
                   const Take take) {
  const int top_level = layout.level_for(source.survey.longest_side);
  for_each_chunk<kBoxes>(source.shapes, rows, [&](const Chunk<D, T>& chunk) {
    ChunkCells<D> found;
    found.template find<kBoxes>(chunk, layout, top_level);
    for (std::size_t i = 0; i < chunk.count; ++i) {
      const auto [cell, level] = found.template at<kBoxes>(i);
      take(chunk.first + i, cell, level);
    }
  });
}

template <int D, class T, class Take>
void for_each_cell(const Source<D, T>& source, const Layout<D, T>& layout, Share rows,
                   const Take& take) {
  if (source.survey.has_boxes()) return for_each_cell<true>(source, layout, rows, take);
  for_each_cell<false>(source, layout, rows, take);
}

}  // namespace

template <int D, class T>
bool StripSorter<D, T>::write_keys(const Source<D, T>& source, const Layout<D, T>& layout,
                                   KeySorter& sorter, Executor* executor) {
  const std::size_t last_found = found_.size();
  lattice_ = {};
  found_.clear();

  if (source.size() == 0) return true;

  const CellRange cells = layout.range_of(source.survey.centers);
  const int top_level = layout.level_for(source.survey.longest_side);
  const double affordable =
      kTableCellsPerItem * static_cast<double>(source.size()) / kStripCells + 16;
  if (StripLattice::count_for(cells, top_level) <= std::min<double>(affordable, kMaxStrips)) {
    lattice_ = StripLattice(cells, top_level);
    write_dense_keys(source, layout, sorter.keys(), executor);
  } else {
    const std::size_t expected = std::min(last_found, source.size());
    if (!table_.reserve(expected)) return false;
    table_.reset(expected);
    if (!write_sparse_keys(source, layout, sorter.keys())) return false;
  }
  return sorter.reserve_keys((lattice_.count() + found_.size()) * kStripCells, executor);
}

template <int D, class T>
std::size_t StripSorter<D, T>::most_strips(std::span<const std::uint32_t> keys, std::size_t room) {
  const std::size_t possible = lattice_.count() + found_.size();
  ranks_.clear();
  if (lattice_.count() <= std::max(room, keys.size() / kRowsPerStrip) || !ranks_.resize(possible)) {
    return possible;
  }
  std::fill(ranks_.begin(), ranks_.end(), 0);
  for (const std::uint32_t key : keys) ranks_[key / kStripCells] = 1;
  return std::reduce(ranks_.begin(), ranks_.end());
}

template <int D, class T>
void StripSorter<D, T>::write_dense_keys(const Source<D, T>& source, const Layout<D, T>& layout,
                                         std::uint32_t* keys, Executor* executor) const {
  for_each_share(
      executor, task_count(executor, source.size(), kBuildGrain), source.size(), [&](Share rows) {
        for_each_cell(source, layout, rows,
                      [lattice = lattice_, keys](std::size_t row, const CellAt& cell, int level) {
                        keys[row] = lattice.key(cell, level);
                      });
      });
}

template <int D, class T>
bool StripSorter<D, T>::write_sparse_keys(const Source<D, T>& source, const Layout<D, T>& layout,
                                          std::uint32_t* keys) {
  bool fits = true;
  for_each_cell(source, layout, {0, 0, source.size()},
                [&](std::size_t row, const CellAt& cell, int level) {
                  if (!fits) return;
                  const Home home = Home::at(cell, level);
                  const auto next = static_cast<StripIndex>(found_.size());
                  const StripIndex strip = table_.insert(home.strip, next);
                  keys[row] = strip * kStripCells + home.cell;
                  if (strip == next)
                    fits = next < kMaxStrips && found_.push_back({home.strip, next}) &&
                           table_.make_room(next + 2);
                });
  if (!fits || !ranks_.resize(found_.size())) return false;

  std::sort(found_.begin(), found_.end(),
            [](const Found& a, const Found& b) { return a.key < b.key; });
  for (StripIndex rank = 0; rank < found_.size(); ++rank) ranks_[found_[rank].index] = rank;
  for (std::size_t row = 0; row < source.size(); ++row) {
    keys[row] = ranks_[keys[row] / kStripCells] * kStripCells + keys[row] % kStripCells;
  }
  return true;
}

#define NINECELL_STAMP(D, T) template class StripSorter<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
