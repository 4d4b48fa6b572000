#include "draw/svg/panel.h"

#include <fmt/format.h>

#include <utility>

#include "draw/svg/density.h"

namespace ninecell::draw {
namespace {

// Past these numbers a layer is shaded by density. A browser draws this many without a pause.
constexpr std::size_t kMostDots = 30000;
constexpr std::size_t kMostRectangles = 8000;
constexpr double kSmallestCellPixels = 4;
// Smaller dots look the same square, and a browser draws them far faster.
constexpr double kSmallestRoundDot = 3;

std::string layer(const char* name, const std::string& content) {
  return content.empty() ? "" : fmt::format("<g class=\"{}\">{}</g>\n", name, content);
}

std::string path(const std::string& style, const std::string& data) {
  return data.empty() ? "" : fmt::format(R"(<path {} d="{}"/>)", style, data);
}

std::string rectangle(const Box2d& pixels) {
  return fmt::format("M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}z", pixels.min.x, pixels.min.y,
                     pixels.max.x, pixels.max.y, pixels.min.x);
}

/// Two arcs. A viewer stretches a radius that is too short for its chord to make a half circle.
std::string circle(Point2d center, double radius) {
  return fmt::format(
      "M{0:.1f} {1:.1f}a{2:.1f} {2:.1f} 0 0 1 {3:.1f} 0a{2:.1f} {2:.1f} 0 0 1 -{3:.1f} 0z",
      center.x - radius, center.y, radius - 0.05, 2 * radius);
}

class Painter {
 public:
  explicit Painter(const Viewport& viewport) : viewport_(viewport) {}

  [[nodiscard]] Marks visible(const Marks& all) const {
    Marks kept;
    for (const Mark& mark : all) {
      if (meet(mark.box, viewport_.view())) kept.push_back(mark);
    }
    return kept;
  }

  [[nodiscard]] bool is_dot(const Box2d& box) const {
    return longest_side(box) * viewport_.scale() < 2;
  }

  [[nodiscard]] bool are_too_many(const Marks& all) const {
    const auto large = [&](const Mark& mark) { return !is_dot(mark.box); };
    return all.size() > kMostDots ||
           static_cast<std::size_t>(std::ranges::count_if(all, large)) > kMostRectangles;
  }

  [[nodiscard]] std::string marks(const Marks& all, const char* color, double dot, double line,
                                  double fill_opacity) const {
    if (are_too_many(all)) return Density(all, viewport_).flat(color);
    std::string dots;
    std::string outlines;
    for (const auto& [box, id, is_round] : all) {
      const double radius = longest_side(box) / 2 * viewport_.scale();
      if (is_dot(box)) {
        const Point2d at = viewport_(center_of(box));
        dots += fmt::format("M{:.1f} {:.1f}h0", at.x, at.y);
      } else if (is_round && radius < Viewport::kFar / 2) {
        outlines += circle(viewport_(center_of(box)), radius);
      } else {
        outlines += rectangle(viewport_(box));
      }
    }
    return path(fmt::format(R"(stroke="{0}" stroke-width="{1:.1f}" fill="{0}" fill-opacity="{2}")",
                            color, line, fill_opacity),
                outlines) +
           path(fmt::format(R"(stroke="{}" stroke-width="{:.1f}" stroke-linecap="{}")", color, dot,
                            dot < kSmallestRoundDot ? "square" : "round"),
                dots);
  }

  /// Noise lies lowest. If `as_squares`, each colour fills the small squares that its items touch.
  [[nodiscard]] std::string clusters(const Scene& scene, bool as_squares, double dot,
                                     double line) const {
    std::array<Marks, 1 + kClusterColors.size()> by_color;
    for (std::size_t i = 0; i < scene.clusters.size(); ++i) {
      if (!meet(scene.items[i].box, viewport_.view())) continue;
      const std::int32_t cluster = scene.clusters[i];
      by_color[cluster < 0 ? 0 : 1 + cluster % kClusterColors.size()].push_back(scene.items[i]);
    }
    std::string svg;
    for (std::size_t i = 0; i < by_color.size(); ++i) {
      if (by_color[i].empty()) continue;
      const char* color = i == 0 ? kNoiseColor : kClusterColors[i - 1];
      svg += as_squares ? Density(by_color[i], viewport_).flat(color)
                        : marks(by_color[i], color, dot, line, 0);
    }
    return svg;
  }

  [[nodiscard]] std::string areas(std::span<const Box2d> all, const char* color,
                                  double fill_opacity) const {
    Marks boxes;
    for (const Box2d& box : all) {
      if (meet(box, viewport_.view())) boxes.push_back({box});
    }
    if (boxes.size() <= kMostRectangles) return marks(boxes, color, 2, 0.8, fill_opacity);
    return fmt::format(R"(<g opacity="{}">{}</g>)", fill_opacity,
                       Density(boxes, viewport_).flat(color));
  }

  [[nodiscard]] std::string crowding(std::span<const FlatCell> cells, std::size_t most) const {
    std::array<std::string, Ramp().size()> shades;
    for (const FlatCell& cell : cells) {
      if (cell.items > 0)
        shades[crowding_shade(cell.items, most)] += rectangle(viewport_(cell.bounds));
    }
    std::string svg;
    for (std::size_t shade = 0; shade < shades.size(); ++shade) {
      svg += path(fmt::format(R"(fill="{}")", kCrowdingRamp[shade]), shades[shade]);
    }
    return svg;
  }

  [[nodiscard]] std::string cell_lines(std::span<const FlatCell> cells) const {
    std::string lines;
    for (const FlatCell& cell : cells) lines += rectangle(viewport_(cell.bounds));
    return path(fmt::format(R"(stroke="{}" stroke-width=".6" opacity=".3")", kInk), lines);
  }

  [[nodiscard]] std::string shape(const Outline& outline) const {
    const std::string style = fmt::format(
        R"(stroke="{0}" stroke-width="2" stroke-linejoin="round" fill="{0}" fill-opacity=".04")",
        kShapeColor);
    std::string polygons;
    for (const std::vector<Point2d>& polygon : outline.polygons) {
      for (const Point2d& corner : polygon) {
        const Point2d at = viewport_(corner);
        polygons +=
            fmt::format("{}{:.1f} {:.1f}", &corner == polygon.data() ? 'M' : 'L', at.x, at.y);
      }
      if (!polygon.empty()) polygons += 'z';
    }
    std::string svg = path(style + R"( fill-rule="evenodd")", polygons);
    if (!outline.origin) return svg;
    const Point2d at = viewport_(*outline.origin);
    for (const double length : {outline.radius.value_or(0), outline.inner_radius}) {
      const double radius = length * viewport_.scale();
      if (radius <= 0 || radius >= Viewport::kFar) continue;
      svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" {}/>)", at.x, at.y, radius,
                         style);
    }
    return svg + path(style, fmt::format("M{:.1f} {:.1f}m-5 0h10m-5-5v10", at.x, at.y));
  }

 private:
  const Viewport& viewport_;
};

/// Smaller as the picture fills.
double dot_size(std::size_t items, const Viewport& viewport) {
  const double room = viewport.width() * viewport.height() / static_cast<double>(items + 1);
  return std::clamp(std::sqrt(room) / 4.5, 1.3, 7.0);
}

}  // namespace

Panel draw_panel(const Scene& scene, const Viewport& viewport, Role role) {
  const Painter paint(viewport);
  const Marks items = paint.visible(scene.items);
  const std::vector<FlatCell> cells = largest_cells(
      scene.cells, viewport.view(), kSmallestCellPixels / viewport.scale(), kMostRectangles);
  const double dot = dot_size(items.size(), viewport);
  const double line = std::max(dot / 6, 0.4);

  Panel panel;
  const auto in_view = [&](const FlatCell& cell) { return meet(cell.bounds, viewport.view()); };
  panel.omits_cells = std::cmp_less(cells.size(), std::ranges::count_if(scene.cells, in_view));
  panel.shaded_by_density = paint.are_too_many(items);
  if (!scene.clusters.empty()) {
    if (panel.shaded_by_density) panel.svg = layer("items", paint.clusters(scene, true, dot, line));
  } else if (panel.shaded_by_density) {
    const Density density(items, viewport);
    panel.darkest = density.most();
    panel.svg = layer("items", density.shaded(kDensityRamp));
  } else if (role != Role::kCloseUp) {
    for (const FlatCell& cell : cells) panel.darkest = std::max(panel.darkest, cell.items);
    panel.svg = layer("crowding", paint.crowding(cells, panel.darkest));
  }

  panel.svg += layer("cells", paint.cell_lines(cells));
  panel.svg += layer("pruned", paint.areas(scene.pruned, kPrunedColor, 0.14));
  panel.svg += layer("visited", paint.areas(scene.opened, kVisitedColor, 0) +
                                    paint.areas(scene.searched, kVisitedColor, 0.18));
  if (!panel.shaded_by_density) {
    panel.svg +=
        layer("items", scene.clusters.empty() ? paint.marks(items, kItemColor, dot, line, 0)
                                              : paint.clusters(scene, false, dot, line));
  }
  panel.svg += layer("candidates", paint.marks(paint.visible(scene.candidates), kCandidateColor,
                                               dot + 1, line + 0.5, 0));
  panel.svg +=
      layer("hits", paint.marks(paint.visible(scene.hits), kHitColor, dot + 2, line + 0.8, 0.06));
  if (role == Role::kOverview) {
    const Box2d around = grown(viewport(*scene.close_up), 3);
    panel.svg += layer("frame", path(fmt::format(R"(stroke="{}" stroke-width="2")", kShapeColor),
                                     rectangle(around)));
  } else {
    panel.svg += layer("query", paint.shape(scene.shape));
    panel.svg += layer("labels", draw_labels(scene, viewport));
  }
  return panel;
}

}  // namespace ninecell::draw
