#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/dataset.h"
#include "ninecell/shapes.h"

namespace ninecell::cli {

/// The outlines of one feature.
struct Outlines {
  std::vector<Point2d> vertices;
  std::vector<std::uint32_t> ends;
};

/// The polygons of a GeoJSON file.
struct PolygonFile {
  io::Dataset features;
  std::vector<Outlines> outlines;
  std::vector<std::size_t> items;  ///< Which of the features each polygon is.

  [[nodiscard]] io::Label label(std::size_t polygon) const {
    return features.label(items[polygon]);
  }
  [[nodiscard]] std::vector<Polygon2d> polygons() const;
};

/// `id` is the property that names a feature. One that is not a valid Polygon or MultiPolygon is a
/// `DataError`, or with `skip_invalid` is left out.
PolygonFile read_polygons(const std::string& path, const std::optional<std::string>& id,
                          bool skip_invalid);

}  // namespace ninecell::cli
