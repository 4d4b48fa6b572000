#include "shapes/wide.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ninecell::test::wide {
namespace {

Vector cross(const Vector& a, const Vector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Vector offset_from(const Solid& solid, Vector point) {
  for (int i = 0; i < 3; ++i) point[i] -= std::clamp(point[i], solid.min[i], solid.max[i]);
  return point;
}

/// The distance to a convex solid is convex along a line, so bisect on the sign of its slope.
Real closest_time(const Vector& from, const Vector& direction, Real max_t, const Solid& solid) {
  Real early = 0;
  Real late = max_t;
  for (int step = 0; step < 72; ++step) {
    const Real t = (early + late) / 2;
    (dot(offset_from(solid, plus(from, t, direction)), direction) < 0 ? early : late) = t;
  }
  return late;
}

/// When a segment enters a box, whose radius is left out.
Real clip(const Vector& from, const Vector& direction, Real max_t, const Solid& box, int dimensions,
          Real slack) {
  Real enter = 0;
  Real exit = max_t;
  for (int i = 0; i < dimensions; ++i) {
    const Real low = box.min[i] - slack - from[i];
    const Real high = box.max[i] + slack - from[i];
    if (direction[i] == 0 && (low > 0 || high < 0)) return kNever;
    if (direction[i] == 0) continue;
    enter = std::max(enter, (direction[i] > 0 ? low : high) / direction[i]);
    exit = std::min(exit, (direction[i] > 0 ? high : low) / direction[i]);
  }
  return enter <= exit ? enter : kNever;
}

/// Whether an edge of `box`, once each corner is put through `place`, meets `other`.
template <class Place>
bool has_edge_in(const Solid& box, const Place& place, const Solid& other) {
  std::array<Vector, 8> corners{};
  for (int bits = 0; bits < 8; ++bits) {
    for (int i = 0; i < 3; ++i) corners[bits][i] = (bits >> i & 1) != 0 ? box.max[i] : box.min[i];
    corners[bits] = place(corners[bits]);
  }
  for (int bits = 0; bits < 8; ++bits) {
    for (int bit = 1; bit < 8; bit *= 2) {
      const Vector edge = plus(corners[bits | bit], -1, corners[bits]);
      if ((bits & bit) == 0 && clip(corners[bits], edge, 1, other, 3, kTiny) <= 1) return true;
    }
  }
  return false;
}

}  // namespace

Vector plus(const Vector& a, Real scale, const Vector& b) {
  return {a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]};
}

Real dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Real norm(const Vector& a) { return std::sqrt(dot(a, a)); }

std::array<Vector, 3> axes_of(const Vector& imaginary, Real real) {
  std::array<Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const Real square = dot(imaginary, imaginary) + real * real;
  for (Vector& axis : axes)
    axis = plus(axis, 2 / square, cross(imaginary, plus(cross(imaginary, axis), real, axis)));
  return axes;
}

Real nearest_distance(const Vector& point, const Solid& item) {
  return norm(offset_from(item, point)) - item.radius;
}

Real farthest_distance(const Vector& point, const Solid& item) {
  Vector offset;
  for (int i = 0; i < 3; ++i) offset[i] = std::max(point[i] - item.min[i], item.max[i] - point[i]);
  return norm(offset) + item.radius;
}

Real segment_distance(const Vector& a, const Vector& b, const Solid& item) {
  const Vector way = plus(b, -1, a);
  const Solid seen = obstacle({a, a}, item);
  return nearest_distance(plus({}, closest_time({}, way, 1, seen), way), seen);
}

// Two convex solids meet if and only if an edge of one meets the other.
bool touches(const TurnedBox& box, const Solid& item, Real slack) {
  const auto to_own = [&](const Vector& point) {
    return Vector{dot(point, box.axes[0]), dot(point, box.axes[1]), dot(point, box.axes[2])};
  };
  const auto to_world = [&](const Vector& point) {
    return plus(plus(plus({}, point[0], box.axes[0]), point[1], box.axes[1]), point[2],
                box.axes[2]);
  };
  const Solid seen = obstacle({box.center, box.center}, item);
  const Vector half = plus(box.half_extents, item.radius > 0 ? 0 : slack, {1, 1, 1});
  const Solid own{plus({}, -1, half), half};
  if (item.radius > 0) return nearest_distance(to_own(seen.min), own) <= item.radius + slack;
  if (std::ranges::min(half) < 0) return false;
  return has_edge_in(seen, to_own, own) || has_edge_in(own, to_world, seen);
}

// Counts turns about a corner of the item, and not crossings.
Real polygon_distance(const Outlines& outlines, const Solid& item) {
  Real nearest = kNever;
  Real angle = 0;
  for (const std::vector<Vector>& outline : outlines) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vector& next = outline[(i + 1) % outline.size()];
      nearest = std::min(nearest, segment_distance(outline[i], next, item));
      const Vector a = plus(outline[i], -1, item.min);
      const Vector b = plus(next, -1, item.min);
      angle += std::atan2(cross(a, b)[2], dot(a, b));
    }
  }
  return std::lround(angle / (2 * std::numbers::pi_v<Real>)) % 2 != 0 ? -item.radius : nearest;
}

Real cone_distance(const Vector& direction, Real degrees, Real range, const Vector& point) {
  const Real outside = std::atan2(norm(cross(direction, point)), dot(direction, point)) -
                       degrees * std::numbers::pi_v<Real> / 180;
  const Real length = norm(point);
  if (outside < 0) return std::max(length - range, length * std::max<Real>(outside / 2, -1));
  const Vector seen{length * std::cos(outside), length * std::sin(outside), 0};
  return nearest_distance(seen, {{}, {range, 0, 0}});
}

Solid obstacle(const Solid& mover, const Solid& item) {
  return {plus(item.min, -1, mover.max), plus(item.max, -1, mover.min), item.radius + mover.radius};
}

Real signed_distance(const Vector& point, const Solid& solid, int dimensions) {
  Real height = -kNever;
  for (int i = 0; i < dimensions; ++i)
    height = std::max({height, solid.min[i] - point[i], point[i] - solid.max[i]});
  return height > 0 ? nearest_distance(point, solid) : height - solid.radius;
}

Real entry_time(const Vector& direction, Real max_t, const Solid& solid, int dimensions,
                Real slack) {
  const Real to_hull = clip({}, direction, max_t, solid, dimensions, solid.radius + slack);
  if (solid.radius == 0 || to_hull == kNever) return to_hull;
  const auto is_in = [&](Real t) {
    return nearest_distance(plus({}, t, direction), solid) <= slack;
  };
  if (is_in(0)) return 0;
  if (direction == Vector{}) return kNever;
  Real early = 0;
  Real late = std::min(max_t, farthest_distance({}, solid) / norm(direction));
  late = closest_time({}, direction, late, solid);
  if (!is_in(late)) return kNever;
  for (int step = 0; step < 72; ++step) {
    const Real t = (early + late) / 2;
    (is_in(t) ? late : early) = t;
  }
  return late;
}

std::vector<Solid> images(const Solid& item, const Vector& period, const Vector& center,
                          Real reach) {
  std::vector<Solid> found{item};
  for (int i = 0; i < 3; ++i) {
    if (period[i] == 0) continue;
    const Real margin = reach + item.radius + 1;
    std::vector<Solid> moved;
    for (auto turns = std::lround(std::ceil((center[i] - margin - item.max[i]) / period[i]));
         item.min[i] + turns * period[i] <= center[i] + margin; ++turns) {
      for (Solid image : found) {
        image.min[i] += turns * period[i];
        image.max[i] += turns * period[i];
        moved.push_back(image);
      }
    }
    found = moved;
  }
  std::erase_if(found, [&](const Solid& one) { return nearest_distance(center, one) > reach + 1; });
  return found;
}

}  // namespace ninecell::test::wide
