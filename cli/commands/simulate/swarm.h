#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "ninecell/geometry.h"

namespace ninecell::cli {

/// Objects that move about a square world, one for every 100 units of area. Each bounces inside a
/// range of its own, so a scene keeps its character however long it runs.
class Swarm {
 public:
  /// `scene` is "uniform", "clustered" or "hotspot".
  Swarm(const std::string& scene, std::size_t count, std::uint64_t seed);

  void step();

  [[nodiscard]] const std::vector<Point2f>& positions() const { return positions_; }
  [[nodiscard]] float side() const { return side_; }
  /// 10, or in a hot spot the radius that finds about 30 neighbours there.
  [[nodiscard]] float usual_radius() const { return usual_radius_; }

 private:
  struct Motion {
    Point2f velocity;
    Box2f range;
  };

  std::vector<Point2f> positions_;
  std::vector<Motion> motions_;
  float side_;
  float usual_radius_ = 10;
};

}  // namespace ninecell::cli
