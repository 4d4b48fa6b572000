#include "scenes/points.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace ninecell::bench {
namespace {

// In 3D, the density at which a radius of 10 finds as many points as it does in 2D.
constexpr double kDensity2d = 0.01;
constexpr double kDensity3d = 0.00075;

// A blob this wide is six times as dense around its average member as the world is.
constexpr std::size_t kBlobSize = 1000;
template <int D>
constexpr float kBlobDeviation = D == 2 ? 36 : 16.5F;

template <int D>
Points<D> blob_centers(std::size_t n) {
  Random random(0);
  Points<D> centers(std::max<std::size_t>(1, n / kBlobSize));
  for (PointF<D>& center : centers) center = random.point<D>(0, world_side(n, D));
  return centers;
}

template <int D>
std::uint64_t morton_code(const PointF<D>& point, const BoxF<D>& bounds) {
  constexpr int kBits = 16;
  std::uint64_t code = 0;
  for (int axis = 0; axis < D; ++axis) {
    const float side = bounds.max[axis] - bounds.min[axis];
    const float share = side > 0 ? (point[axis] - bounds.min[axis]) / side : 0;
    const auto cell = static_cast<std::uint64_t>(share * ((1 << kBits) - 1));
    for (int bit = 0; bit < kBits; ++bit) code |= (cell >> bit & 1) << (D * bit + axis);
  }
  return code;
}

}  // namespace

std::string scene_name(Spread spread, int dimensions) {
  constexpr std::array kNames = {"uniform", "clustered", "hotspot"};
  return fmt::format("{}-{}d", kNames.at(static_cast<std::size_t>(spread)), dimensions);
}

float world_side(std::size_t n, int dimensions) {
  const double volume = static_cast<double>(n) / (dimensions == 2 ? kDensity2d : kDensity3d);
  return static_cast<float>(std::pow(volume, 1.0 / dimensions));
}

template <int D>
Points<D> draw_places(Spread spread, std::size_t n, std::size_t count, std::uint32_t seed) {
  const float side = world_side(n, D);
  const float hotspot = kHotspotSide * std::floor(0.4F * side / kHotspotSide);
  const Points<D> centers = blob_centers<D>(n);
  Random random(seed);
  Points<D> places(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (spread == Spread::kClustered) {
      places[i] = centers[random.below(centers.size())];
      for (int axis = 0; axis < D; ++axis) places[i][axis] += kBlobDeviation<D> * random.normal();
    } else if (spread == Spread::kHotspot && i % 2 == 0) {
      places[i] = random.point<D>(hotspot, hotspot + kHotspotSide);
    } else {
      places[i] = random.point<D>(0, side);
    }
  }
  return places;
}

template <int D>
float side_holding(const Points<D>& points, std::size_t count) {
  constexpr std::size_t kProbes = 32;
  constexpr std::size_t kStride = 5;  // Odd, since every second point may be in a hotspot.
  Random random(0);
  std::vector<float> sides;
  for (std::size_t probe = 0; probe < kProbes; ++probe) {
    const PointF<D>& center = points[random.below(points.size())];
    std::vector<float> nearest(count / kStride + 1, kInfinity<float>);
    for (std::size_t i = 0; i < points.size(); i += kStride) {
      float gap = 0;
      for (int axis = 0; axis < D; ++axis)
        gap = std::max(gap, std::abs(points[i][axis] - center[axis]));
      if (gap >= nearest.back()) continue;
      nearest.back() = gap;
      std::ranges::sort(nearest);
    }
    sides.push_back(2 * nearest.back());
  }
  std::ranges::sort(sides);
  return sides[kProbes / 3];
}

template <int D>
std::vector<Id> spatial_order(std::span<const PointF<D>> points) {
  const BoxF<D> bounds = bounds_of(points);
  std::vector<std::uint64_t> codes;
  codes.reserve(points.size());
  for (const PointF<D>& point : points) codes.push_back(morton_code(point, bounds));
  std::vector<Id> order(points.size());
  std::iota(order.begin(), order.end(), Id{0});
  std::sort(order.begin(), order.end(), [&](Id a, Id b) { return codes[a] < codes[b]; });
  return order;
}

template Points<2> draw_places(Spread, std::size_t, std::size_t, std::uint32_t);
template Points<3> draw_places(Spread, std::size_t, std::size_t, std::uint32_t);
template float side_holding(const Points<2>&, std::size_t);
template float side_holding(const Points<3>&, std::size_t);
template std::vector<Id> spatial_order(std::span<const PointF<2>>);
template std::vector<Id> spatial_order(std::span<const PointF<3>>);

}  // namespace ninecell::bench
