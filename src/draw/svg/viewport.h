#pragma once

#include "draw/scene/plane.h"

namespace ninecell::draw {

/// Maps part of the plane to pixels, with y turned to point down.
class Viewport {
 public:
  Viewport(const Box2d& view, double width) : view_(view), scale_(width / width_of(view)) {}

  [[nodiscard]] const Box2d& view() const { return view_; }
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] double width() const { return std::round(width_of(view_) * scale_); }
  [[nodiscard]] double height() const { return std::round(height_of(view_) * scale_); }

  /// What is far outside is brought nearer, since viewers draw vast numbers badly.
  Point2d operator()(Point2d at) const {
    const Point2d from_corner{at.x - view_.min.x, view_.max.y - at.y};
    const double farthest = std::max(std::abs(from_corner.x), std::abs(from_corner.y));
    const double scale = farthest * scale_ > kFar ? kFar / farthest : scale_;
    return {from_corner.x * scale, from_corner.y * scale};
  }

  /// Cut off just outside the view.
  Box2d operator()(const Box2d& box) const {
    const Box2d cut = overlap(box, grown(view_, 4 / scale_));
    return {(*this)(Point2d{cut.min.x, cut.max.y}), (*this)(Point2d{cut.max.x, cut.min.y})};
  }

  static constexpr double kFar = 1e7;

 private:
  Box2d view_;
  double scale_;
};

}  // namespace ninecell::draw
