#include "grid/sample.h"

#include <algorithm>
#include <bit>

#include "base/stamp.h"
#include "grid/plan.h"

namespace ninecell::detail {
namespace {

std::uint64_t scramble(std::uint64_t bits) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  bits *= kGoldenRatio;
  return (bits ^ (bits >> 32)) * kGoldenRatio;
}

}  // namespace

template <int D, class T>
bool Sample<D, T>::reset(std::size_t items) {
  constexpr std::size_t kLeast = 64;
  constexpr std::size_t kMost = 16384;
  items_ = items;
  draws_ = 0;
  const auto enough = static_cast<std::size_t>(3 * std::sqrt(static_cast<double>(items)));
  wanted_ = std::min(items, std::clamp(enough, kLeast, kMost));
  boxes_.clear();
  cells_.clear();
  return boxes_.reserve(wanted_) && cells_.resize(std::bit_ceil(3 * wanted_)) &&
         values_.reserve(wanted_);
}

/// With replacement, so that rows in spatial order meet their neighbours as often as any do.
template <int D, class T>
std::size_t Sample<D, T>::draw(std::uint64_t nth, std::size_t count) const {
  return wanted_ == items_ ? nth % count : (scramble(nth + 1) >> 32) * count >> 32;
}

template <int D, class T>
bool Sample<D, T>::draw_from(const Shapes<D, T>& shapes) {
  if (!reset(shapes.size())) return false;
  boxes_.set_size(wanted_);
  for (Box<D, T>& box : boxes_) box = shapes[next_draw(items_)];
  return true;
}

template <int D, class T>
bool Sample<D, T>::still_shows(const Shapes<D, T>& shapes, T distance) const {
  if (shapes.size() != items_) return false;
  std::size_t strays = 0;
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    const Box<D, T> now = shapes[draw(i, items_)];
    T most = 0;
    for (int axis = 0; axis < D; ++axis) {
      most = std::max(most, std::max(std::abs(now.min[axis] - boxes_[i].min[axis]),
                                     std::abs(now.max[axis] - boxes_[i].max[axis])));
    }
    strays += most > distance ? 1 : 0;
  }
  return 8 * strays <= boxes_.size();
}

template <int D, class T>
NINECELL_INLINE std::uint32_t Sample<D, T>::key_of(const Box<D, T>& box, double cells_per_unit) {
  // Adding this rounds to a whole number. Where that is too large, the bits serve as well.
  constexpr double kRounder = 0x1.8p52;
  std::uint64_t key = 0;
  for (int axis = 0; axis < D; ++axis) {
    const double cell = midpoint(box.min[axis], box.max[axis]) * cells_per_unit + kRounder;
    key = key * 0xC2B2AE3D27D4EB4F + std::bit_cast<std::uint64_t>(cell);
  }
  return static_cast<std::uint32_t>(scramble(key) >> 32);
}

/// Those at the very place of a cube's first item are left out, since no cell size can part them.
template <int D, class T>
auto Sample<D, T>::crowding(double side, double tolerance) -> Crowding {
  const auto sampled = static_cast<double>(boxes_.size());
  const double weight = static_cast<double>(items_) / sampled;
  const auto hot =
      static_cast<std::uint32_t>(std::max(2 * kMostInCell / weight * tolerance, 3 + tolerance));
  const double cells_per_unit = 1 / side;
  std::ranges::fill(cells_, Tally{});
  const std::size_t last = cells_.size() - 1;
  Crowding found;
  std::size_t pairs = 0;
  std::size_t hot_items = 0;
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    const std::uint32_t key = key_of(boxes_[i], cells_per_unit);
    std::size_t place = key & last;
    while (cells_[place].count > 0 && cells_[place].key != key) place = (place + 1) & last;
    Tally& cell = cells_[place];
    if (cell.count == 0) {
      cell = {key, 1, static_cast<std::uint16_t>(i)};
    } else if (boxes_[cell.first] != boxes_[i]) {
      pairs += cell.count < hot ? cell.count : 0;
      if (++cell.count == hot) pairs -= hot * (hot - 1) / 2;
      hot_items += cell.count == hot ? hot : cell.count > hot ? 1 : 0;
      if (cell.count > found.fullest.count) found.fullest = cell;
    }
  }
  found.hot_share = static_cast<double>(hot_items) / sampled;
  found.cellmates = 2 * static_cast<double>(pairs) * weight /
                    std::max(sampled - static_cast<double>(hot_items), 1.0);
  return found;
}

/// Starts from an even spread, and looks closer for as long as the cubes prove too crowded.
template <int D, class T>
Density Sample<D, T>::density(const Box<D, T>& centers, double tolerance) {
  constexpr int kMostLooks = 10;
  constexpr double kMostlyHot = 0.7;
  const double finest = 1 / double{kMaxCoordinate<T>};
  Density density = even_density(centers, static_cast<double>(items_));
  if (density.spacing < finest) return {0, D};

  double side = density.side_holding(kCellmates);
  Crowding found = crowding(side, tolerance);
  int looks = 1;
  for (; looks < kMostLooks && side > finest; ++looks) {
    if (found.hot_share > kMostlyHot) {  // leap to the scale of the fullest cube's items
      Box<D, T> spot = nowhere<D, T>();
      for (const Box<D, T>& box : boxes_) {
        if (key_of(box, 1 / side) == found.fullest.key) enclose(spot, box_at(center(box)));
      }
      const double items = static_cast<double>(std::uint64_t{found.fullest.count} * items_) /
                           static_cast<double>(boxes_.size());
      side = std::min(side / 2, even_density(spot, items).side_holding(kCellmates));
    } else if (found.cellmates > 2 * kCellmates) {
      side /= Density{1, density.dimension}.side_holding(found.cellmates / kCellmates);
    } else {
      break;
    }
    side = std::max(rounded(side), finest);
    found = crowding(side, tolerance);
  }
  density.hot_share = found.hot_share;
  if (looks == 1) return density;

  // Cubes three times as wide hold 3, 9 or 27 times as many.
  const double cellmates = std::max(found.cellmates, 1.0);
  const Crowding wider = crowding(3 * side, tolerance);
  const double growth = wider.hot_share > found.hot_share + 0.1 ? 27 : wider.cellmates / cellmates;
  density.dimension = std::min(growth < 4.5 ? 1 : growth < 13 ? 2 : 3, density.dimension);
  density.spacing = 1;
  density.spacing = rounded(side / density.side_holding(cellmates));
  return density;
}

template <int D, class T>
template <class Measure>
T Sample<D, T>::quantile(double share, const Measure& measure) {
  constexpr std::size_t kEnough = 512;
  values_.set_size(std::min(boxes_.size(), kEnough));
  std::transform(boxes_.begin(), boxes_.begin() + values_.size(), values_.begin(), measure);
  T* const nth = &values_[std::lround(share * static_cast<double>(values_.size() - 1))];
  std::nth_element(values_.begin(), nth, values_.end());
  return *nth;
}

template <int D, class T>
T Sample<D, T>::box_side(double share) {
  return quantile(share, longest_side<D, T>);
}

template <int D, class T>
Box<D, T> Sample<D, T>::trimmed_bounds() {
  constexpr double kOutlying = 0.04;
  Box<D, T> bounds;
  for (int axis = 0; axis < D; ++axis) {
    const auto along = [axis](const Box<D, T>& box) {
      return midpoint(box.min[axis], box.max[axis]);
    };
    const T low = quantile(kOutlying, along);
    const T high = quantile(1 - kOutlying, along);
    bounds.min[axis] = low - (high - low) / 4;
    bounds.max[axis] = high + (high - low) / 4;
  }
  return bounds;
}

NINECELL_STAMP_CLASS(Sample)

}  // namespace ninecell::detail
