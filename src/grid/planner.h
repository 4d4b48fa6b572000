#pragma once

#include <cstddef>
#include <optional>

#include "grid/layout.h"
#include "grid/spacing.h"
#include "ninecell/config.h"
#include "storage/source.h"

namespace ninecell::detail {

/// What a kind of grid wants from its cells.
struct CellWish {
  double crowd;      ///< Items in a typical item's cell.
  double box_crowd;  ///< The same among boxes, where wider cells keep more of them on one level.
  double cells_per_item;  ///< How many cells it will pay for unasked. Infinite if only occupied
                          ///< ones cost.
  double max_cells;
  int row_multiple;  ///< Rows are rounded up to this many cells.
  bool wants_table = false;
};

/// Fills in the cell size and bounds that the caller left open, and says when single updates have
/// made the choice stale. It goes by counts, so the same history gives the same choices.
template <int D, class T>
class Planner {
 public:
  Planner(const Config<D, T>& config, const CellWish& wish);

  /// Refuses bounds and a cell size that together make too many cells.
  static Status check(const Config<D, T>& config, const CellWish& wish);

  /// `growing` leaves a margin around the data for what comes next. An emptied index keeps its
  /// `current` layout, since it will probably be filled alike.
  Layout<D, T> plan(const Source<D, T>& source, bool growing, const Layout<D, T>& current);

  void set_radius(T radius) { radius_ = radius; }
  void note_added(const Point<D, T>& at) {
    ++edits_;
    if (fits_bounds_ && !contains(bounds_, box_at(at))) ++strays_;
  }
  void note_erased() { ++edits_; }

  /// Each condition takes a number of updates in proportion to the cost of a rebuild.
  [[nodiscard]] bool stale(std::size_t items) const {
    const std::size_t scale = std::max(items, planned_items_);
    return 8 * strays_ > scale ||
           (adapts_ && (items > 2 * planned_items_ + 16 || edits_ > 16 * scale + 64));
  }

 private:
  [[nodiscard]] bool bounded() const { return wish_.cells_per_item < kInfinity<double>; }
  void refresh_spacing(const Source<D, T>& source);
  [[nodiscard]] T choose_cell_size() const;
  [[nodiscard]] T widen_for_table(const Source<D, T>& source, T cell_size) const;
  Layout<D, T> fit(const Source<D, T>& source, T cell_size, bool growing);

  CellWish wish_;
  std::optional<T> given_cell_size_;
  T radius_;
  bool fits_bounds_;
  bool adapts_;
  Box<D, T> bounds_;

  // The estimate is kept for a few builds, unless the data looks different.
  Spacing<D, T> spacing_;
  Box<D, T> surveyed_;
  int spacing_age_ = 0;

  std::size_t planned_items_ = 0;
  std::size_t edits_ = 0;
  std::size_t strays_ = 0;
};

/// The default, all zero, leaves the bounds to the data.
template <int D, class T>
bool has_bounds(const Config<D, T>& config) {
  return config.bounds != Box<D, T>();
}

}  // namespace ninecell::detail
