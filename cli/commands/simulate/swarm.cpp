#include "cli/commands/simulate/swarm.h"

#include <cmath>
#include <numbers>
#include <random>

namespace ninecell::cli {
namespace {

constexpr float kAreaPerObject = 100;
constexpr std::size_t kClusterSize = 1000;
/// With 1000 to a cluster, this gives about seven times the neighbours of an even scatter.
constexpr float kClusterSpread = 36;
constexpr float kRoamingRange = 10;
constexpr float kHotSpotSide = 10;
constexpr float kHotSpotNeighbors = 30;

Box2f square_around(const Point2f& center, float half_side) {
  return {{center.x - half_side, center.y - half_side},
          {center.x + half_side, center.y + half_side}};
}

}  // namespace

Swarm::Swarm(const std::string& scene, std::size_t count, std::uint64_t seed)
    : side_(std::sqrt(static_cast<float>(count) * kAreaPerObject)) {
  std::mt19937_64 random(seed);
  std::uniform_real_distribution<float> unit;
  std::normal_distribution<float> spread(0, kClusterSpread);
  const auto anywhere_in = [&](const Box2f& box) {
    return Point2f{std::lerp(box.min.x, box.max.x, unit(random)),
                   std::lerp(box.min.y, box.max.y, unit(random))};
  };

  const Box2f world({0, 0}, {side_, side_});
  const bool clustered = scene == "clustered";
  const bool hot = scene == "hotspot";
  if (hot) {
    const float density = static_cast<float>(count) / 2 / (kHotSpotSide * kHotSpotSide);
    usual_radius_ = std::sqrt(kHotSpotNeighbors / (std::numbers::pi_v<float> * density));
  }

  Point2f cluster;
  for (std::size_t i = 0; i < count; ++i) {
    Box2f range = world;
    if (clustered) {
      if (i % kClusterSize == 0) cluster = anywhere_in(world);
      range =
          square_around({cluster.x + spread(random), cluster.y + spread(random)}, kRoamingRange);
    } else if (hot && i % 2 == 0) {
      range = square_around({side_ / 2, side_ / 2}, kHotSpotSide / 2);
    }
    positions_.push_back(anywhere_in(range));
    motions_.push_back({anywhere_in(square_around({}, usual_radius_ / 10)), range});
  }
}

void Swarm::step() {
  for (std::size_t i = 0; i < positions_.size(); ++i) {
    auto& [velocity, range] = motions_[i];
    for (int axis = 0; axis < 2; ++axis) {
      const float next = positions_[i][axis] + velocity[axis];
      if (next < range.min[axis] || next > range.max[axis]) {
        velocity[axis] = -velocity[axis];
      } else {
        positions_[i][axis] = next;
      }
    }
  }
}

}  // namespace ninecell::cli
