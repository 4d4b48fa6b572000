#include "grid/planner.h"

#include "base/errors.h"
#include "base/stamp.h"
#include "grid/strip.h"

namespace ninecell::detail {
namespace {

constexpr int kBuildsPerEstimate = 16;
constexpr double kRoomyCrowd = 5;

template <int D, class T>
double cells_in(const Box<D, T>& bounds, T cell_size, int row_multiple) {
  double cells = 1;
  for (int axis = 0; axis < D; ++axis) {
    const double along = std::floor(double{bounds.max[axis] - bounds.min[axis]} / cell_size) + 1;
    cells *= axis == 0 ? std::ceil(along / row_multiple) * row_multiple : along;
  }
  return cells;
}

/// Keeps four significant bits, so that the choice does not hang on the last bit of a power.
double round_size(double size) {
  int exponent = 0;
  const double fraction = std::frexp(size, &exponent);
  return std::ldexp(std::round(fraction * 16), exponent - 4);
}

}  // namespace

template <int D, class T>
Planner<D, T>::Planner(const Config<D, T>& config, const CellWish& wish)
    : wish_(wish),
      given_cell_size_(config.cell_size),
      radius_(config.radius),
      fits_bounds_(bounded() && !has_bounds(config)),
      adapts_(fits_bounds_ || !config.cell_size),
      bounds_(config.bounds) {}

template <int D, class T>
Status Planner<D, T>::check(const Config<D, T>& config, const CellWish& wish) {
  if (!config.cell_size ||
      cells_in(config.bounds, *config.cell_size, wish.row_multiple) <= wish.max_cells)
    return {};
  return out_of_range(
      "the bounds and cell size make too many cells (the limit is 2^30 for a grid and 2^24 for a "
      "hybrid); use larger cells or a hash");
}

template <int D, class T>
void Planner<D, T>::refresh_spacing(const Source<D, T>& source) {
  const auto differ = [](auto a, auto b) { return a > b + b / 2 || b > a + a / 2; };
  const Box<D, T>& centers = source.survey.centers;
  if (spacing_age_-- > 0 && !differ(source.size(), planned_items_) &&
      !differ(longest_side(centers), longest_side(surveyed_)) &&
      overlaps(centers, spacing_.heartland)) {
    return;
  }
  spacing_ = estimate_spacing(source.shapes);
  surveyed_ = centers;
  spacing_age_ = kBuildsPerEstimate;
}

template <int D, class T>
T Planner<D, T>::choose_cell_size() const {
  if (given_cell_size_) return *given_cell_size_;
  // The smallest cells pay only where a known radius then sees three full rows. Otherwise a query
  // spends more on finding its rows than on their items.
  const bool sees_three_rows = D == 2 && spacing_.dimension == 2 && radius_ > 0;
  const double for_points = std::max(wish_.crowd, sees_three_rows ? 0 : kRoomyCrowd);
  const double crowd = spacing_.box_side > 0 ? wish_.box_crowd : for_points;
  double size = round_size(std::max<double>(spacing_.cell_for(crowd), spacing_.box_side));
  if (size == 0) size = radius_ > 0 ? radius_ : 1;
  // Cells as wide as the radius make a query three rows high, and twice as wide two. Very full ones
  // are cut finer.
  if (radius_ >= size * 0.7 && radius_ < kMaxCoordinate<T>) {
    size = radius_ / std::min(std::ceil(radius_ / (5 * size)), 64.0);
  } else if (2 * radius_ >= size * 0.7 && radius_ < size) {
    size = 2 * radius_;
  }
  return static_cast<T>(std::clamp<double>(size, 1 / kMaxCoordinate<T>, kMaxCoordinate<T>));
}

/// A table of cells is worth cells up to twice as wide as would otherwise be best.
template <int D, class T>
T Planner<D, T>::widen_for_table(const Source<D, T>& source, T cell_size) const {
  const double affordable = 0.85 * kTableCellsPerItem * static_cast<double>(source.size());
  for (const T scale : {1.0F, 1.25F, 1.5F, 2.0F}) {
    if (cells_in(source.survey.centers, scale * cell_size, kStripCells) <= affordable)
      return scale * cell_size;
  }
  return cell_size;
}

template <int D, class T>
Layout<D, T> Planner<D, T>::fit(const Source<D, T>& source, T cell_size, bool growing) {
  const auto cells = [&] { return cells_in(bounds_, cell_size, wish_.row_multiple); };
  const double least = given_cell_size_ ? wish_.max_cells / 64 : 256;
  double budget =
      std::clamp(wish_.cells_per_item * static_cast<double>(source.size()), least, wish_.max_cells);
  if (!fits_bounds_ && given_cell_size_) budget = kInfinity<double>;

  if (fits_bounds_ && source.size() > 0) {
    bounds_ = source.survey.centers;
    if (cells() > budget && overlaps(bounds_, spacing_.heartland))
      bounds_ = intersection(bounds_, spacing_.heartland);
    if (growing) {
      for (int axis = 0; axis < D; ++axis) {
        const T margin = (bounds_.max[axis] - bounds_.min[axis]) / 4;
        bounds_.min[axis] -= margin;
        bounds_.max[axis] += margin;
      }
    }
  }
  while (cells() > budget) cell_size *= 2;
  if (!fits_bounds_) return Layout<D, T>::covering(bounds_, cell_size);

  // Start on a multiple of the cell size, as the hash does, so that cells stay put as bounds move.
  for (int axis = 0; axis < D; ++axis) {
    const T past = std::fmod(bounds_.min[axis], cell_size);
    bounds_.min[axis] -= past < 0 ? past + cell_size : past;
  }
  return Layout<D, T>::covering(bounds_, cell_size);
}

template <int D, class T>
Layout<D, T> Planner<D, T>::plan(const Source<D, T>& source, bool growing,
                                 const Layout<D, T>& current) {
  edits_ = strays_ = 0;
  if (source.size() == 0 && current.cell_size > 0) return current;
  if (source.size() > 0 && (adapts_ || !bounded())) refresh_spacing(source);
  planned_items_ = source.size();
  T cell_size = choose_cell_size();
  if (wish_.wants_table && source.size() > 0 && !given_cell_size_ && radius_ == 0)
    cell_size = widen_for_table(source, cell_size);
  return bounded() ? fit(source, cell_size, growing)
                   : Layout<D, T>::unbounded(center(spacing_.heartland), cell_size);
}

#define NINECELL_STAMP(D, T) template class Planner<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
