#pragma once

// Pictures are made in a plane of doubles, whatever the index's dimension and number type.

#include <algorithm>
#include <array>
#include <cmath>

#include "ninecell/draw.h"

namespace ninecell::draw {

/// The box around nothing.
inline constexpr Box2d kNowhere{{kInfinity<double>, kInfinity<double>},
                                {-kInfinity<double>, -kInfinity<double>}};

inline double width_of(const Box2d& box) { return box.max.x - box.min.x; }
inline double height_of(const Box2d& box) { return box.max.y - box.min.y; }
inline double longest_side(const Box2d& box) { return std::max(width_of(box), height_of(box)); }
inline Point2d center_of(const Box2d& box) {
  return {(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
}
inline bool is_empty(const Box2d& box) { return box.min.x > box.max.x || box.min.y > box.max.y; }

inline Box2d enclosing(const Box2d& a, const Box2d& b) {
  if (is_empty(b)) return a;
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}
inline Box2d overlap(const Box2d& a, const Box2d& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}
inline bool meet(const Box2d& a, const Box2d& b) { return !is_empty(overlap(a, b)); }
inline Box2d grown(const Box2d& box, double by) {
  return {{box.min.x - by, box.min.y - by}, {box.max.x + by, box.max.y + by}};
}
inline std::array<double, 4> corners_of(const Box2d& box) {
  return {box.min.x, box.min.y, box.max.x, box.max.y};
}

/// An item or an area in the plane.
struct Mark {
  Box2d box;
  Id id = kNoId;
  bool is_round = false;  ///< It is the circle that fits the box.
};

/// Drops one axis of a 3D space. The others run across and up in the order x, y, z.
class Projection {
 public:
  Projection(int dimensions, Axis along)
      : across_(dimensions == 3 && along == Axis::kX ? 1 : 0),
        up_(dimensions == 3 && along != Axis::kZ ? 2 : 1) {}

  [[nodiscard]] char across_name() const { return "xyz"[across_]; }
  [[nodiscard]] char up_name() const { return "xyz"[up_]; }

  template <int D, class T>
  Point2d operator()(const Point<D, T>& point) const {
    return {point[across_], point[up_]};
  }
  template <int D, class T>
  Box2d operator()(const Box<D, T>& box) const {
    return {(*this)(box.min), (*this)(box.max)};
  }
  template <int D, class T>
  Mark operator()(const Item<D, T>& item) const {
    return {grown((*this)(item.box), item.radius), item.id, item.radius > 0};
  }

 private:
  int across_;
  int up_;
};

}  // namespace ninecell::draw
