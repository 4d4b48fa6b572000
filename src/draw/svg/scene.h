#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "draw/scene/framing.h"

namespace ninecell::draw {

using Marks = std::vector<Mark>;

/// All that a picture shows, in the plane.
struct Scene {
  std::string title;
  std::string summary;
  std::string axis_names;  ///< Across, then up.
  std::function<std::string(Id)> label;

  Box2d view;
  std::optional<Box2d> close_up;
  std::vector<FlatCell> cells;
  Marks items;
  std::vector<std::int32_t> clusters;  ///< One for each item, or none.

  bool has_query = false;
  Outline shape;
  std::vector<Box2d> opened;
  std::vector<Box2d> searched;
  std::vector<Box2d> pruned;
  Marks candidates;
  Marks hits;
};

std::string write_document(const Scene& scene, int width);

}  // namespace ninecell::draw
