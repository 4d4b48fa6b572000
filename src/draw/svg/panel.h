#pragma once

#include <cstddef>
#include <string>

#include "draw/svg/markup.h"
#include "draw/svg/scene.h"
#include "draw/svg/viewport.h"

namespace ninecell::draw {

/// One view of a scene, and what its legend must say.
struct Panel {
  std::string svg;
  bool shaded_by_density = false;  ///< If not, cells are shaded by how many items they hold.
  std::size_t darkest = 0;         ///< The count at the top of that scale.
  bool omits_cells = false;
};

/// `frame` is a part of the view to point out, if there is one.
Panel draw_panel(const Scene& scene, const Viewport& viewport, const std::optional<Box2d>& frame);

/// The names that fit without covering each other, those of hits first.
std::string draw_labels(const Scene& scene, const Viewport& viewport);

/// Numbered ticks below and to the left of a panel whose corner is at the origin.
std::string draw_axes(const Scene& scene, const Viewport& viewport);

}  // namespace ninecell::draw
