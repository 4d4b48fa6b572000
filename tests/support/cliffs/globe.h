#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>

#include "support/cliffs/scene.h"

namespace ninecell::cliffs {

/// The same places on a sphere, where a great-circle radius is a chord.
inline Scene<3, double> on_globe(const Scene<2, double>& map) {
  const auto lift = [](const Point2d& place) {
    const double longitude = place.x * std::numbers::pi / 180;
    const double latitude = place.y * std::numbers::pi / 180;
    const Point3d at{std::cos(latitude) * std::cos(longitude),
                     std::cos(latitude) * std::sin(longitude), std::sin(latitude)};
    return Box3d(at, at);
  };
  const auto chord = [](double metres) { return 2 * std::sin(metres / kEarthRadius / 2); };
  Scene<3, double> globe;
  globe.radius = chord(map.radius);
  globe.wide_radius = chord(map.wide_radius);
  for (const Box2d& item : map.start) globe.start.push_back(lift(item.min));
  for (const auto& [action, item] : map.updates)
    globe.updates.push_back({action, {item.id, lift(item.box.min)}});
  for (const Box2d& item : map.items) globe.items.push_back(lift(item.min));
  for (std::size_t origin = 0; origin < map.probes.size(); ++origin) {
    for (const auto& probe : map.probes[origin])
      globe.add_probe(static_cast<Origin>(origin), lift(probe.at).min, {});
  }
  return globe;
}

}  // namespace ninecell::cliffs
