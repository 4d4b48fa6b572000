#include "grid/strip_sorter.h"

#include <utility>

#include "base/stamp.h"
#include "base/tasks.h"

namespace ninecell::detail {
namespace {

/// A key must fit 32 bits.
constexpr std::size_t kMaxStrips = (std::size_t{1} << (32 - kStripShift)) - 1;

/// Counting through this many empty cells takes about as long as hashing one row.
constexpr double kCellsPerRow = 8;

/// Calls `take(row, home)` until it returns false. Finding the cells of a few points in a loop
/// of their own lets the compiler use vectors for it.
template <int D, class T, class Take>
bool for_each_home(const Source<D, T>& source, const Layout<D, T>& shared_layout, Share rows,
                   const Take& take) {
  const Layout<D, T> layout = shared_layout;
  const Shapes<D, T> shapes = source.shapes;
  if (source.survey.has_boxes()) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      if (!take(row, Home::of(layout, shapes[row]))) return false;
    }
    return true;
  }
  constexpr std::size_t kChunk = 64;
  std::array<std::array<T, kChunk>, D> coordinates{};
  std::array<std::array<std::int32_t, kChunk>, D> cells;
  for (std::size_t first = rows.begin; first < rows.end; first += kChunk) {
    const std::size_t count = std::min(kChunk, rows.end - first);
    for (std::size_t i = 0; i < count; ++i) {
      const Point<D, T> point = shapes.min()[first + i];
      for (int axis = 0; axis < D; ++axis) coordinates[axis][i] = point[axis];
    }
    for (int axis = 0; axis < D; ++axis) {
      for (std::size_t i = 0; i < kChunk; ++i)
        cells[axis][i] = layout.cell_along(axis, coordinates[axis][i]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (!take(first + i, Home::at({cells[0][i], cells[1][i], D == 3 ? cells[D - 1][i] : 0}, 0)))
        return false;
    }
  }
  return true;
}

}  // namespace

template <int D, class T>
bool StripSorter<D, T>::sort(const Source<D, T>& source, const Layout<D, T>& layout,
                             KeySorter& sorter, Executor* executor) {
  const std::size_t last_found = found_.size();
  lattice_ = {};
  found_.clear();
  if (source.size() == 0) return true;

  const CellRange cells = layout.range_of(source.survey.centers);
  const int top_level = layout.level_for(source.survey.longest_side);
  const double affordable = kCellsPerRow * static_cast<double>(source.size()) / kStripCells + 16;
  if (StripLattice::count_for(cells, top_level) <= std::min<double>(affordable, kMaxStrips)) {
    lattice_ = StripLattice(cells, top_level);
    write_dense_keys(source, layout, sorter.keys(), executor);
  } else {
    const std::size_t expected = std::min(last_found, source.size());
    if (!table_.reserve(expected)) return false;
    table_.reset(expected);
    if (!write_sparse_keys(source, layout, sorter.keys())) return false;
  }
  if (!sorter.reserve_keys((lattice_.count() + found_.size()) * kStripCells, executor))
    return false;
  sorter.sort(executor);
  return true;
}

template <int D, class T>
void StripSorter<D, T>::write_dense_keys(const Source<D, T>& source, const Layout<D, T>& layout,
                                         std::uint32_t* keys, Executor* executor) const {
  for_each_share(executor, task_count(executor, source.size(), kBuildGrain), source.size(),
                 [&](Share rows) {
                   for_each_home(source, layout, rows,
                                 [lattice = lattice_, keys](std::size_t row, const Home& home) {
                                   keys[row] = lattice.number(home.strip) * kStripCells + home.cell;
                                   return true;
                                 });
                 });
}

template <int D, class T>
bool StripSorter<D, T>::write_sparse_keys(const Source<D, T>& source, const Layout<D, T>& layout,
                                          std::uint32_t* keys) {
  const bool fits =
      for_each_home(source, layout, {0, 0, source.size()}, [&](std::size_t row, const Home& home) {
        const auto next = static_cast<StripIndex>(found_.size());
        const StripIndex strip = table_.insert(home.strip, next);
        keys[row] = strip * kStripCells + home.cell;
        return strip != next || (next < kMaxStrips && found_.push_back({home.strip, next}) &&
                                 table_.make_room(next + 2));
      });
  if (!fits || !ranks_.resize(found_.size())) return false;

  const auto row_order = [](const StripKey& key) {
    const auto pair = [](std::int64_t high, std::int64_t low) {
      return high * (std::int64_t{1} << 32) + low;
    };
    return std::pair(pair(key.level(), key.packed[2]), pair(key.packed[1], key.packed[0]));
  };
  std::sort(found_.begin(), found_.end(),
            [&](const Found& a, const Found& b) { return row_order(a.key) < row_order(b.key); });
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
