#pragma once

#include <cstdint>
#include <span>

#include "ninecell/buffer.h"
#include "ninecell/shapes.h"
#include "ninecell/status.h"

namespace ninecell::bindings {

/// Makes `Polygon`s of the three flat arrays in which other languages pass many.
template <class T>
class FlatPolygons {
 public:
  explicit FlatPolygons(Allocator* allocator) : polygons_(allocator), ends_(allocator) {}

  /// `outline_ends` count vertices and `polygon_ends` count outlines, each from the very first.
  Status read(std::span<const Point<2, T>> vertices, std::span<const std::uint32_t> outline_ends,
              std::span<const std::uint32_t> polygon_ends) {
    constexpr Status kBadEnd{Code::kInvalidArgument, "an end is out of order, or past its array"};
    if (!polygons_.resize(polygon_ends.size()) || !ends_.resize(outline_ends.size())) {
      return {Code::kOutOfMemory, "out of memory"};
    }
    std::uint32_t outline = 0;
    std::uint32_t vertex = 0;
    for (std::size_t row = 0; row < polygon_ends.size(); ++row) {
      const std::uint32_t first_outline = outline;
      const std::uint32_t first_vertex = vertex;
      if (polygon_ends[row] < outline || polygon_ends[row] > outline_ends.size()) {
        return kBadEnd.at_row(row);
      }
      for (; outline < polygon_ends[row]; ++outline) {
        if (outline_ends[outline] < vertex || outline_ends[outline] > vertices.size()) {
          return kBadEnd.at_row(row);
        }
        vertex = outline_ends[outline];
        ends_[outline] = vertex - first_vertex;
      }
      polygons_[row] = {vertices.subspan(first_vertex, vertex - first_vertex),
                        {ends_.data() + first_outline, ends_.data() + outline}};
    }
    return {};
  }

  [[nodiscard]] std::span<const Polygon<T>> polygons() const { return polygons_; }

 private:
  Buffer<Polygon<T>> polygons_;
  Buffer<std::uint32_t> ends_;
};

}  // namespace ninecell::bindings
