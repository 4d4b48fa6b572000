#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "geometry/distance.h"
#include "ninecell/sight.h"

namespace ninecell::detail {

/// What lies inside up to six planes, as seen from one point.
///
/// Its nearest point is the foot of the perpendicular on a face, an edge or a corner. So it tries
/// the foot on each set of up to D planes, and sees if that is inside the rest.
template <int D>
class Polytope {
 public:
  template <class T>
  Polytope(std::span<const Plane<D, T>> planes, const Point<D, T>& seen_from) {
    for (const Plane<D, T>& plane : planes) {
      const int exponent = unit_exponent(plane.normal);
      Plane<D, double>& face = faces_[count_++];
      for (int axis = 0; axis < D; ++axis)
        face.normal[axis] = std::ldexp(double{plane.normal[axis]}, exponent);
      face.offset = dot(face.normal, offset_of<double>(seen_from, {})) +
                    std::ldexp(double{plane.offset}, exponent);
    }
  }

  [[nodiscard]] bool comes_within(double distance) { return descend({}, distance, 0, 0); }

 private:
  /// `foot` is on `depth` planes, all before `first`.
  bool descend(const Point<D, double>& foot, double distance, int depth, std::size_t first) {
    constexpr double kRounding = 64 * std::numeric_limits<double>::epsilon();
    const double square = dot(foot, foot);
    if (!(square <= distance * distance)) return false;
    const auto is_inside = [&, error = kRounding * std::sqrt(square)](const auto& face) {
      return dot(face.normal, foot) + face.offset >= -error;
    };
    if (std::ranges::all_of(std::span(faces_).first(count_), is_inside)) return true;

    for (std::size_t i = first; i < count_ && depth < D; ++i) {
      Point<D, double>& way = ways_[depth] = faces_[i].normal;
      for (const Point<D, double>& taken : std::span(ways_).first(depth))
        way = stepped(way, taken, -dot(way, taken) / dot(taken, taken));
      if (dot(way, way) < kRounding) continue;
      const double step = -(dot(faces_[i].normal, foot) + faces_[i].offset) / dot(way, way);
      if (descend(stepped(foot, way, step), distance, depth + 1, i + 1)) return true;
    }
    return false;
  }

  static Point<D, double> stepped(Point<D, double> from, const Point<D, double>& way, double step) {
    for (int axis = 0; axis < D; ++axis) from[axis] += step * way[axis];
    return from;
  }

  std::array<Plane<D, double>, 6> faces_;
  std::size_t count_ = 0;
  std::array<Point<D, double>, D> ways_;  // to each plane so far, along those before it
};

}  // namespace ninecell::detail
