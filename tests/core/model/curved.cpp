#include "core/model/curved.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace ninecell::test {
namespace {

constexpr Wide kRoundings = 16;

Wide norm(const WidePoint& v) { return std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]); }

Wide angle_between(const WidePoint& a, const WidePoint& b) {
  const WidePoint cross = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                           a[0] * b[1] - a[1] * b[0]};
  return std::atan2(norm(cross), a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
}

Wide distance_at(Wide t, const WideBox& box, const WidePoint& direction) {
  WidePoint gap;
  for (int axis = 0; axis < 3; ++axis) {
    const Wide at = t * direction[axis];
    gap[axis] = at - std::clamp(at, box.min[axis], box.max[axis]);
  }
  return norm(gap);
}

/// How near a point that leaves the origin comes to `box` by time `until`. Between the times at
/// which it crosses the planes of the faces, the squared distance is one parabola.
Wide closest_approach(const WideBox& box, const WidePoint& direction, Wide until) {
  std::vector<Wide> times = {0, until};
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0) continue;
    times.push_back(std::clamp<Wide>(box.min[axis] / direction[axis], 0, until));
    times.push_back(std::clamp<Wide>(box.max[axis] / direction[axis], 0, until));
  }
  std::sort(times.begin(), times.end());

  Wide closest = distance_at(0, box, direction);
  for (std::size_t i = 1; i < times.size(); ++i) {
    Wide along = 0;
    Wide speed_squared = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const Wide at = (times[i - 1] + times[i]) / 2 * direction[axis];
      const Wide face = std::clamp(at, box.min[axis], box.max[axis]);
      if (face == at) continue;
      along += face * direction[axis];
      speed_squared += direction[axis] * direction[axis];
    }
    const Wide t =
        std::clamp(speed_squared > 0 ? along / speed_squared : 0, times[i - 1], times[i]);
    closest = std::min(closest, distance_at(t, box, direction));
  }
  return closest;
}

}  // namespace

bool fits_cone(bool reported, const WideBox& box, const WidePoint& apex, const WidePoint& direction,
               Wide half_angle_degrees, const Precision& precision) {
  constexpr Wide kRightAngle = std::numbers::pi_v<Wide> / 2;
  WidePoint to_center;
  WidePoint half_sides;
  for (int axis = 0; axis < 3; ++axis) {
    to_center[axis] = ((box.min[axis] - apex[axis]) + (box.max[axis] - apex[axis])) / 2;
    half_sides[axis] = (box.max[axis] - box.min[axis]) / 2;
  }
  const Wide angle = angle_between(to_center, direction);
  const Wide beyond = std::max(angle - half_angle_degrees / 90 * kRightAngle, -kRightAngle);
  const Wide outside_sides = norm(to_center) * std::sin(beyond);
  const Wide behind_apex =
      half_angle_degrees < 90 ? -norm(to_center) * std::cos(angle) : outside_sides;
  const Wide clearance = std::max(outside_sides, behind_apex) - norm(half_sides);
  const Wide center_rounding = box.min == box.max ? 0 : norm(box.min) + norm(box.max);
  const Wide doubt =
      precision.epsilon * (kRoundings * (norm(to_center) + norm(half_sides)) + center_rounding) +
      precision.underflow;
  return reported ? clearance <= doubt : clearance >= -doubt;
}

bool fits_sweep(Wide t, const WideBox& box, const WideSweep& sweep, const Precision& precision) {
  WideBox grown;
  for (int axis = 0; axis < 3; ++axis) {
    grown.min[axis] = box.min[axis] - sweep.start.max[axis];
    grown.max[axis] = box.max[axis] - sweep.start.min[axis];
  }
  const WidePoint& direction = sweep.direction;
  const Wide doubt =
      kRoundings * precision.epsilon * (distance_at(0, grown, direction) + sweep.radius) +
      precision.underflow + precision.least * norm(direction);
  const Wide until = t < 0 ? std::min(sweep.max_t, precision.greatest) : t;
  const bool touched_sooner =
      t != 0 && closest_approach(grown, direction, until) < sweep.radius - doubt;
  if (touched_sooner) return false;
  // A graze can be over in less than one rounding of t.
  const Wide overshoot = 2 * precision.epsilon * t * norm(direction);
  const bool touches = distance_at(t, grown, direction) <= sweep.radius + doubt + overshoot;
  return t < 0 || (t <= sweep.max_t && touches);
}

}  // namespace ninecell::test
