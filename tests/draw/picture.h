#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "ninecell/geometry.h"

namespace ninecell::test {

/// Reads back what an SVG from `draw_svg` shows, in pixels.
struct Picture {
  std::string svg;

  /// The last panel's layer of that name, or nothing. Each is one line.
  [[nodiscard]] std::string layer(const std::string& name) const {
    const std::size_t start = svg.find("<g class=\"" + name + '"', svg.rfind("<svg "));
    return start == std::string::npos ? "" : svg.substr(start, svg.find('\n', start) - start);
  }

  /// Where the layer's first path moves or draws to: its dots, or the corners of a polygon.
  [[nodiscard]] std::vector<Point2d> points(const std::string& name) const {
    const std::string text = layer(name);
    std::vector<Point2d> found;
    for (std::size_t i = text.find(" d=\""); i < text.size() && text[i] != '>'; ++i) {
      if (text[i] != 'M' && text[i] != 'L') continue;
      char* rest = nullptr;
      const double x = std::strtod(&text[i + 1], &rest);
      found.push_back({x, std::strtod(rest, nullptr)});
    }
    return found;
  }

  [[nodiscard]] Sphere2d circle(int skipped = 0) const {
    std::string text = layer("query");
    for (; skipped > 0; --skipped) text.erase(0, text.find('>', text.find("<circle")));
    const auto number = [&](const std::string& name) {
      return std::stod(text.substr(text.find(' ' + name + "=\"") + name.size() + 3));
    };
    return {{number("cx"), number("cy")}, number("r")};
  }
};

inline bool polygon_holds(const std::vector<Point2d>& polygon, Point2d at) {
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point2d a = polygon[i];
    const Point2d b = polygon[(i + 1) % polygon.size()];
    inside ^= (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
  }
  return inside;
}

}  // namespace ninecell::test
