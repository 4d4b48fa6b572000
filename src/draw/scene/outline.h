#pragma once

#include <optional>
#include <vector>

#include "draw/scene/plane.h"
#include "draw/scene/request.h"

namespace ninecell::draw {

/// A query's shape in the plane. Every number in it is finite.
struct Outline {
  std::optional<Point2d> origin{};               ///< Where the query is asked from.
  std::optional<double> radius{};                ///< Of a circle around the origin.
  double inner_radius = 0;                       ///< Of a hole in that circle.
  std::vector<std::vector<Point2d>> polygons{};  ///< For a ray, one with its two ends.

  [[nodiscard]] Box2d bounds() const;
};

/// An endless shape is cut off well outside `world`. `farthest` is the distance of a nearest
/// query's last answer.
template <int D, class T>
Outline outline_of(const Request<D, T>& query, double farthest, const Box<D, T>& world,
                   const Projection& project);

}  // namespace ninecell::draw
