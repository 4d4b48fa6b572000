#include "grid/planner.h"

#include <algorithm>

#include "base/errors.h"
#include "base/stamp.h"

namespace ninecell::detail {
namespace {

// What a window may cost, in cells for each item. Within the first a 2D float point takes 32 bytes.
// At the second, counting through the cells takes about as long as hashing the items.
constexpr double kThriftyCells = 1.25;
constexpr double kMostCells = 8;
constexpr double kFreeCells = 512;
/// A float tells no more cells apart along one axis.
constexpr double kMostCellsAcross = 1 << 24;
constexpr double kMostCellsInAll = 1 << 27;

/// Hashed strips and their summary cost more than a window's, so their cells are fuller.
constexpr double kHashedCrowd = 6;

bool differ(double a, double b, double ratio) { return a > b * ratio || b > a * ratio; }

}  // namespace

template <int D, class T>
Planner<D, T>::Planner(Structure structure, const Config<D, T>& config)
    : may_choose_tree_(structure == Structure::kAuto),
      cell_size_(config.cell_size),
      radius_(config.radius),
      sample_(config.allocator) {
  if (structure != Structure::kHash && config.bounds != Box<D, T>()) bounds_ = config.bounds;
}

template <int D, class T>
Status Planner<D, T>::check(const Config<D, T>& config) {
  if (!config.cell_size || count_cells(config.bounds, *config.cell_size, 16) <= kMaxGridCells)
    return {};
  return out_of_range(
      "the bounds and cell size make too many cells (the limit is 2^30 for a grid); use larger "
      "cells or a hash");
}

/// A box far larger than most has many cells to look through, so cells grow towards the large boxes
/// for as long as that does not crowd them.
template <int D, class T>
T Planner<D, T>::side_for_large_boxes(const Density& density) {
  constexpr double kMostCrowd = 32;
  return static_cast<T>(
      std::min<double>(sample_.box_side(0.98) / 2, density.side_holding(kMostCrowd)));
}

/// A query pays for each row that it reads, and for each vector of items. So rows are two radii
/// high while that leaves a run about a vector long, and one radius beyond. Slicing cells along x
/// costs no rows, and trims the ends of each run. Boxes add their `overhang` to the radius.
template <int D, class T>
auto Planner<D, T>::best_cell(const Density& density, T box_side, T overhang) const -> CellShape {
  constexpr double kLeastCrowd = 3;
  constexpr double kCrowdInTwoRows = D == 2 ? 8 : 12;
  constexpr double kMostCrowd = 64;
  constexpr double kCrowdInSlice = D == 2 ? 4.75 : 2.5;
  if (cell_size_) return {*cell_size_, 1};
  const double radius = radius_ > 0 && radius_ < kMaxCoordinate<T> ? radius_ + overhang : 0;
  if (density.spacing == 0) return {std::max<double>(radius > 0 ? 2 * radius : 1, box_side), 1};

  double side = density.side_holding(radius > 0 ? kLeastCrowd : 4.5);
  if (density.crowd_in(2 * radius) > kCrowdInTwoRows) {
    side = radius / std::ceil(radius / density.side_holding(kMostCrowd));
  } else if (2 * radius >= 0.7 * side) {
    side = 2 * radius;
  }
  side = std::max<double>(side, box_side);
  int slices = 1;
  while (slices < 8 && density.crowd_in(side) > kCrowdInSlice * slices) slices *= 2;
  return {side, slices};
}

/// A window has a border of one cell, so that queries from among the items stay inside it.
template <int D, class T>
double Planner<D, T>::window_cells(CellShape cell, const Box<D, T>& space) {
  double cells = 1;
  for (int axis = 0; axis < D; ++axis) {
    const double across = (double{space.max[axis]} - space.min[axis]) / cell.side;
    const double count = across == 0 ? 1 : (across + 2.5) * (axis == 0 ? cell.slices : 1);
    cells *= count < kMostCellsAcross ? count + (axis == 0 ? 1 : 0) : kInfinity<double>;
  }
  return cells;
}

/// Makes cells coarser until a window over `space` is cheap enough, if they stay of use.
template <int D, class T>
auto Planner<D, T>::affordable_cell(CellShape cell, const Density& density, const Box<D, T>& space,
                                    double items) const -> std::optional<CellShape> {
  const auto coarsen = [&](double cells_per_item, double most_crowd) {
    while (window_cells(cell, space) >
           std::min(cells_per_item * items + kFreeCells, kMostCellsInAll)) {
      const CellShape next = cell.slices > 1
                                 ? CellShape{cell.side, cell.slices / 2}
                                 : CellShape{cell.side * (cell.side == radius_ ? 2 : 1.25), 1};
      if (cell_size_ || density.spacing == 0 ||
          density.crowd_in(next.side) / next.slices > most_crowd)
        return false;
      cell = next;
    }
    return true;
  };
  // In a window that is mostly empty, only radius queries are faster than in a tree.
  const bool is_choosy = may_choose_tree_ && radius_ == 0;
  const bool fits =
      coarsen(kThriftyCells, 10) || (is_choosy ? coarsen(3, 16) : coarsen(kMostCells, 32));
  return fits ? std::optional(cell) : std::nullopt;
}

template <int D, class T>
GridPlan<D, T> Planner<D, T>::lay_out(CellShape cell, const Density& density,
                                      const Box<D, T>& space, bool has_window) const {
  if (!has_window && !cell_size_ && density.spacing > 0) {
    cell = {cell.side * std::ceil(density.side_holding(kHashedCrowd) / cell.side), 1};
  }
  const T side = cell_size_.value_or(
      static_cast<T>(std::clamp<double>(cell.side, 1 / kMaxCoordinate<T>, kMaxCoordinate<T>)));
  GridPlan<D, T> plan;
  plan.lattice.cell_size = splat<D>(side);
  plan.lattice.cell_size.x /= static_cast<T>(cell.slices);
  if (cell_size_) plan.box_share = 1;
  if (cell_size_ && !may_choose_tree_) plan.most_in_cell = UINT32_MAX;
  plan.expected = space;
  plan.spacing = density.spacing > 0 ? density.spacing : side;
  plan.dimension = density.dimension;
  plan.crowd = density.spacing > 0
                   ? static_cast<float>(std::min(density.crowd_in(side) / cell.slices, 1e6))
                   : 1;

  // Cells start at multiples of their size, so that they stay put as the window moves.
  const Point<D, T> base = bounds_ ? bounds_->min : Point<D, T>{};
  for (int axis = 0; axis < D; ++axis) {
    const double from = has_window ? space.min[axis] : midpoint(space.min[axis], space.max[axis]);
    const double border = space.min[axis] < space.max[axis] ? 1 : 0;
    const double cells = std::floor((from - base[axis]) / side) - border;
    const bool is_near = !has_window && std::abs(cells) < plan.lattice.kLastCell / 1024.0;
    const auto origin =
        static_cast<T>(std::clamp<double>(base[axis] + cells * side, -2 * kMaxCoordinate<T>, from));
    plan.lattice.origin[axis] = is_near ? base[axis] : origin;
  }
  if (!has_window) return plan;

  plan.window = plan.lattice.cell_of(space.max);
  for (int axis = 0; axis < 3; ++axis) {
    const bool has_border = axis < D && space.min[axis] < space.max[axis];
    plan.window[axis] += 1 + (!has_border ? 0 : axis == 0 ? cell.slices : 1);
  }
  // Far from zero, rounding can put the origin many cells off.
  if (plan.window_cells() > 4 * window_cells(cell, space) + kFreeCells ||
      std::ranges::max(plan.window) > kMostCellsAcross) {
    return lay_out(cell, density, space, false);
  }
  plan.windowed_levels = 1;
  return plan;
}

template <int D, class T>
GridPlan<D, T> Planner<D, T>::plan(const Survey<D, T>& survey, const GridPlan<D, T>& current) {
  const auto items = static_cast<double>(sample_.items());
  // A tree gives way to cells only where they are clearly right, so that the choice does not flap.
  const double tolerance = current.has_cells ? 1 : 0.3;
  const Density density = sample_.density(survey.centers, tolerance);
  const T box_side = survey.has_boxes() ? sample_.box_side(0.8) : 0;
  const T large_side = survey.has_boxes() ? side_for_large_boxes(density) : 0;
  const T overhang = std::min(survey.longest_side, 2 * box_side) / 2;
  const CellShape best = best_cell(density, std::max(box_side, large_side), overhang);

  // The declared bounds if they cost little, or else the data's, without outliers if those cost
  // much.
  const double thrifty = kThriftyCells * items + kFreeCells;
  Box<D, T> space = survey.centers;
  if (bounds_ && contains(*bounds_, space) && window_cells(best, *bounds_) <= thrifty)
    space = *bounds_;
  const bool is_even = density.spacing == even_density(survey.centers, items).spacing;
  if (!is_even && window_cells(best, space) > thrifty) {
    const Box<D, T> trimmed = intersection(sample_.trimmed_bounds(), space);
    if (2 * window_cells(best, trimmed) < window_cells(best, space)) space = trimmed;
  }

  const std::optional<CellShape> cell = affordable_cell(best, density, space, tolerance * items);
  GridPlan<D, T> plan = lay_out(cell.value_or(best), density, space, cell.has_value());
  if (box_side > plan.longest_box() || large_side >= plan.cell_size()) plan.box_share = 1;
  if (plan.has_window())
    plan.windowed_levels = std::min(plan.level_for(survey.longest_side) + 1, kMaxLevels);

  constexpr double kFewItems = 64;
  constexpr double kHotShareForTree = 0.25;
  if (may_choose_tree_ && items >= kFewItems) {
    plan.has_cells = (plan.has_window() || cell_size_) &&
                     density.hot_share < tolerance * kHotShareForTree &&
                     2 * plan.crowd < kMostInCell;
  }
  return plan;
}

/// From one tick to the next, few items move further than the next item.
template <int D, class T>
std::optional<GridPlan<D, T>> Planner<D, T>::plan_for(const Source<D, T>& source,
                                                      const GridPlan<D, T>& current) {
  const Survey<D, T>& survey = source.survey;
  if (planned_ && survey.has_boxes() == planned_->has_boxes() &&
      current.level_for(survey.longest_side) == current.level_for(planned_->longest_side) &&
      contains(inflate(planned_->centers, current.cell_size() / 2), survey.centers) &&
      sample_.still_shows(source.shapes, static_cast<T>(2 * current.spacing))) {
    return current;
  }
  planned_.reset();
  if (!sample_.draw_from(source.shapes)) return std::nullopt;
  planned_ = survey;
  return plan(survey, current);
}

template <int D, class T>
GridPlan<D, T> Planner<D, T>::plan_ahead(std::size_t items) const {
  const Box<D, T> space = bounds_.value_or(Box<D, T>());
  const Density density =
      bounds_ && items > 0 ? even_density(space, static_cast<double>(items)) : Density{0, D};
  const CellShape best = best_cell(density, 0, 0);
  const std::optional<CellShape> cell =
      bounds_ && items > 0 ? affordable_cell(best, density, space, static_cast<double>(items))
                           : std::nullopt;
  return lay_out(cell.value_or(best), density, space, cell.has_value());
}

template <int D, class T>
std::optional<GridPlan<D, T>> Planner<D, T>::review(const GridPlan<D, T>& current) {
  const std::span<const Box<D, T>> boxes = sample_.boxes();
  if (boxes.empty()) return std::nullopt;
  const auto share_outside = [&](const GridPlan<D, T>& plan) {
    const auto inside = std::ranges::count_if(
        boxes, [&](const Box<D, T>& box) { return plan.has_window_for(box); });
    return 1 - static_cast<double>(inside) / static_cast<double>(boxes.size());
  };
  constexpr double kTooManyOutside = 0.03;
  const double outside = share_outside(current);

  Survey<D, T> survey;
  for (const Box<D, T>& box : boxes) survey.add(box);
  GridPlan<D, T> next = plan(survey, current);
  const bool is_better =
      next.has_cells != current.has_cells ||
      (next.has_cells && (differ(next.cell_size(), current.cell_size(), 1.6) ||
                          differ(next.lattice.cell_size.x, current.lattice.cell_size.x, 3) ||
                          outside > share_outside(next) + kTooManyOutside ||
                          current.window_cells() >
                              8 * next.window_cells() +
                                  kMostCells * static_cast<double>(sample_.items()) + kFreeCells));
  if (!is_better) return std::nullopt;

  // The sample misses the outermost items, and those that have left one window will leave the next.
  if (!next.has_window() || (bounds_ && next.expected == *bounds_)) return next;
  Box<D, T> space = next.expected;
  for (int axis = 0; axis < D; ++axis) {
    const T width = space.max[axis] - space.min[axis];
    const bool flees = outside > kTooManyOutside;
    const bool flees_down = flees && space.min[axis] < current.expected.min[axis];
    const bool flees_up = flees && space.max[axis] > current.expected.max[axis];
    const T margin = flees_down && flees_up ? width / 8 : width / 2;
    space.min[axis] -= flees_down ? margin : width / 32;
    space.max[axis] += flees_up ? margin : width / 32;
  }
  const int slices = static_cast<int>(std::lround(next.cell_size() / next.lattice.cell_size.x));
  GridPlan<D, T> wider =
      lay_out({next.cell_size(), slices}, {next.spacing, next.dimension}, space, true);
  wider.windowed_levels *= next.windowed_levels;
  wider.has_cells = next.has_cells;
  wider.box_share = next.box_share;
  return wider;
}

NINECELL_STAMP_CLASS(Planner)

}  // namespace ninecell::detail
