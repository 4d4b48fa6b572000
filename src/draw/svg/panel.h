#pragma once

#include <cstddef>
#include <cstdint>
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

/// With two panels, the overview shows crowding and the close-up shows the shape and the names.
enum class Role : std::uint8_t { kOnly, kOverview, kCloseUp };

Panel draw_panel(const Scene& scene, const Viewport& viewport, Role role);

/// The names that fit without covering a hit or each other, those of hits first.
std::string draw_labels(const Scene& scene, const Viewport& viewport);

/// Numbered ticks below and to the left of a panel whose corner is at the origin.
std::string draw_axes(const Scene& scene, const Viewport& viewport);

}  // namespace ninecell::draw
