#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>

#include "analysis/scratch.h"
#include "geometry/box_math.h"
#include "geometry/orientation.h"
#include "ninecell/shapes.h"

namespace ninecell::detail {

/// Calls `visit(a, b)` for each edge of a valid polygon.
template <class T, class Visit>
void for_each_edge_of(const Polygon<T>& polygon, const Visit& visit) {
  std::size_t begin = 0;
  for (std::size_t outline = 0; begin < polygon.vertices.size(); ++outline) {
    const std::size_t end = polygon.ends.empty() ? polygon.vertices.size() : polygon.ends[outline];
    for (std::size_t from = end - 1; begin < end; from = begin++) {
      visit(polygon.vertices[from], polygon.vertices[begin]);
    }
  }
}

/// A polygon that is ready for many points. A ray from a point meets only the edges of its
/// horizontal *band*. Most points need no ray: a grid marks the cells near an edge, and any stretch
/// of other cells is all inside or all outside, as the first point to fall there shows.
template <class T>
class PreparedPolygon {
 public:
  /// Spends in proportion to the edges and the `points` to come. False if memory ran out.
  [[nodiscard]] bool prepare(const Polygon<T>& polygon, const Box<2, T>& bounds, std::size_t points,
                             Pages& pages) {
    bounds_ = bounds;
    return sort_into_bands(polygon, points, pages) && mark_cells(polygon, points, pages);
  }

  [[nodiscard]] bool holds(const Point<2, T>& point) {
    if (!contains(bounds_, point)) return false;
    Side* const row = cells_ + rows_.part_of(point.y) * columns_.count;
    Side* const cell = row + columns_.part_of(point.x);
    if (*cell == Side::kInside || *cell == Side::kOutside) return *cell == Side::kInside;
    const bool is_inside = cast_ray(point);
    if (*cell == Side::kUnknown) {
      Side* first = cell;
      while (first != row && first[-1] == Side::kUnknown) --first;
      std::fill(first, std::find(cell, row + columns_.count, Side::kNearEdge),
                is_inside ? Side::kInside : Side::kOutside);
    }
    return is_inside;
  }

 private:
  enum class Side : std::uint8_t { kUnknown, kNearEdge, kInside, kOutside };

  struct Edge {
    Point<2, T> low;
    Point<2, T> high;  // by y
  };

  /// Equal parts of an interval. Rounding may move their borders, but never changes their order.
  struct Division {
    Division() = default;
    Division(T from, T to, std::size_t parts)
        : start(from), scale(parts / std::max(double{to} - from, 1e-280)), count(parts) {}

    [[nodiscard]] std::size_t part_of(T value) const {
      const auto part = static_cast<std::int64_t>((value - start) * scale);
      return std::min(static_cast<std::size_t>(part), count - 1);
    }

    double start = 0;
    double scale = 0;
    std::size_t count = 1;
  };

  bool sort_into_bands(const Polygon<T>& polygon, std::size_t points, Pages& pages) {
    // A tall edge is in many bands. There are so few that the mean edge is in about three.
    const Division whole(bounds_.min.y, bounds_.max.y, 1);
    double heights = 0;
    for_each_edge_of(polygon,
                     [&](auto a, auto b) { heights += std::abs(a.y - b.y) * whole.scale; });
    const auto wanted =
        static_cast<std::size_t>(2 * polygon.vertices.size() / std::max(heights, 2.0));
    bands_ = {bounds_.min.y, bounds_.max.y, std::clamp<std::size_t>(wanted, 1, points)};

    const auto for_each_entry = [&](const auto& visit) {
      for_each_edge_of(polygon, [&](auto a, auto b) {
        const Edge edge = a.y <= b.y ? Edge{a, b} : Edge{b, a};
        const std::size_t last = bands_.part_of(edge.high.y);
        for (std::size_t band = bands_.part_of(edge.low.y); band <= last; ++band) visit(band, edge);
      });
    };
    band_starts_ = take<std::size_t>(pages, bands_.count + 1);
    if (band_starts_ == nullptr) return false;
    std::fill_n(band_starts_, bands_.count + 1, 0);
    for_each_entry([&](std::size_t band, const Edge& /*edge*/) { ++band_starts_[band]; });
    std::partial_sum(band_starts_, band_starts_ + bands_.count + 1, band_starts_);
    edges_ = take<Edge>(pages, band_starts_[bands_.count]);
    if (edges_ == nullptr) return false;
    for_each_entry(
        [&](std::size_t band, const Edge& edge) { edges_[--band_starts_[band]] = edge; });
    return true;
  }

  /// Notes the corners of the box around each edge. Running sums along both axes then fill it in.
  bool mark_cells(const Polygon<T>& polygon, std::size_t points, Pages& pages) {
    constexpr std::size_t kLongestSide = 512;
    const std::size_t side = std::min(static_cast<std::size_t>(std::sqrt(points)), kLongestSide);
    columns_ = {bounds_.min.x, bounds_.max.x, side};
    rows_ = {bounds_.min.y, bounds_.max.y, side};
    const std::size_t width = side + 1;
    auto* const boxes = take<std::uint32_t>(pages, width * width);
    cells_ = take<Side>(pages, side * side);
    if (boxes == nullptr || cells_ == nullptr) return false;
    std::fill_n(boxes, width * width, 0);
    for_each_edge_of(polygon, [&](auto a, auto b) {
      const std::size_t left = columns_.part_of(std::min(a.x, b.x));
      const std::size_t right = columns_.part_of(std::max(a.x, b.x)) + 1;
      std::uint32_t* const low = boxes + rows_.part_of(std::min(a.y, b.y)) * width;
      std::uint32_t* const high = boxes + (rows_.part_of(std::max(a.y, b.y)) + 1) * width;
      ++low[left];
      --low[right];
      --high[left];
      ++high[right];
    });
    for (std::size_t row = 0; row < side; ++row) {
      std::uint32_t over = 0;
      for (std::size_t column = 0; column < side; ++column) {
        over += boxes[row * width + column];
        boxes[(row + 1) * width + column] += boxes[row * width + column];
        cells_[row * side + column] = over == 0 ? Side::kUnknown : Side::kNearEdge;
      }
    }
    return true;
  }

  /// To the right. An edge counts from its low end up to but excluding its high end.
  [[nodiscard]] bool cast_ray(const Point<2, T>& point) const {
    const std::size_t band = bands_.part_of(point.y);
    bool is_inside = false;
    for (const auto& [low, high] :
         std::span(edges_ + band_starts_[band], edges_ + band_starts_[band + 1])) {
      const bool is_level = (low.y <= point.y) & (point.y <= high.y);
      bool is_before = point.x < std::min(low.x, high.x);
      if (is_level & !is_before & (point.x <= std::max(low.x, high.x))) {
        const int side = orientation(low, high, point);
        if (side == 0) return true;
        is_before = side > 0;
      }
      is_inside ^= is_level & is_before & (point.y < high.y);
    }
    return is_inside;
  }

  Box<2, T> bounds_;
  Division bands_;
  std::size_t* band_starts_ = nullptr;
  Edge* edges_ = nullptr;
  Division columns_;
  Division rows_;
  Side* cells_ = nullptr;
};

}  // namespace ninecell::detail
