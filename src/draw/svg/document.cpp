#include <fmt/format.h>

#include "draw/scene/words.h"
#include "draw/svg/panel.h"

namespace ninecell::draw {
namespace {

constexpr double kLeftMargin = 28;
constexpr double kRightMargin = 16;
constexpr double kLineHeight = 20;

/// Sets things down one after another, left to right and top to bottom.
class Sheet {
 public:
  explicit Sheet(int width) : width_(width) {}

  [[nodiscard]] double inner_width() const { return width_ - kLeftMargin - kRightMargin; }

  void heading(std::string_view words) {
    const Text text(words, static_cast<std::size_t>(inner_width() / 9));
    body_ +=
        fmt::format(R"(<text x="{}" y="{}" fill="{}" font-size="15" font-weight="600">{}</text>)",
                    x_, y_ + 14, kInk, text.xml);
    y_ += kLineHeight;
  }

  /// Words after a symbol, which is drawn from the origin and is `symbol_width` wide.
  void entry(const std::string& words, const std::string& symbol = "", double symbol_width = 0) {
    const Text text(words);
    const double indent = symbol.empty() ? 0 : symbol_width + 5;
    if (x_ + indent + text.width(11) > width_ - kRightMargin) end_line();
    body_ += fmt::format(R"svg(<g transform="translate({:.0f} {})">{})svg"
                         R"(<text x="{}" y="10" fill="{}">{}</text></g>)",
                         x_, y_ + 3, symbol, indent, kFaintInk, text.xml);
    x_ += indent + text.width(11) + 18;
  }

  /// Wraps at semicolons, if it must.
  void sentence(const std::string& words) {
    const std::size_t last = words.rfind("; ");
    if (Text(words).width(11) > inner_width() && last != std::string::npos) {
      sentence(words.substr(0, last + 1));
      entry(words.substr(last + 2));
    } else {
      entry(words);
    }
    end_line();
  }

  void end_line() {
    if (x_ > kLeftMargin) y_ += kLineHeight;
    x_ = kLeftMargin;
  }

  void figure(const std::string& content, const std::string& axes, const Viewport& viewport) {
    body_ += fmt::format(
        "\n<g transform=\"translate({} {})\"><svg width=\"{}\" height=\"{}\">\n{}</svg>{}</g>\n",
        kLeftMargin, y_ + 4, viewport.width(), viewport.height(), content, axes);
    y_ += viewport.height() + 28;
  }

  [[nodiscard]] std::string finish(const std::string& title) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(fill="none" font-family="system-ui,sans-serif" font-size="12" xml:space="preserve">)"
        "\n<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{3}\n</svg>\n",
        width_, y_ + 8, Text(title).xml, body_);
  }

 private:
  std::string body_;
  double width_;
  double x_ = kLeftMargin;
  double y_ = 10;
};

void add_scale(Sheet& sheet, const Panel& panel) {
  constexpr double kSwatch = 8;
  if (panel.darkest > 0) {
    const Ramp& ramp = panel.shaded_by_density ? kDensityRamp : kCrowdingRamp;
    const std::size_t shades =
        (panel.shaded_by_density ? density_shade : crowding_shade)(panel.darkest, panel.darkest) +
        1;
    std::string swatches;
    for (std::size_t shade = 0; shade < shades; ++shade) {
      swatches += fmt::format(R"(<rect x="{}" width="{}" height="12" fill="{}"/>)", kSwatch * shade,
                              kSwatch, ramp[shade]);
    }
    sheet.entry(fmt::format("up to {} in a {}", counted(panel.darkest, "item"),
                            panel.shaded_by_density ? "square" : "cell"),
                swatches, kSwatch * shades);
  }
  if (panel.omits_cells) sheet.entry("the smallest cells are not drawn");
  sheet.end_line();
}

void add_cluster_legend(Sheet& sheet, std::vector<std::int32_t> clusters) {
  const std::size_t noise = std::erase_if(clusters, [](std::int32_t label) { return label < 0; });
  std::ranges::sort(clusters);
  const std::size_t count = clusters.size() - std::ranges::unique(clusters).size();
  const auto dot = [](std::size_t place, const char* color) {
    return fmt::format(R"(<circle cx="{}" cy="6" r="4" fill="{}"/>)", 4 + 9 * place, color);
  };
  const std::size_t shown = std::min(count, kClusterColors.size());
  std::string dots;
  for (std::size_t place = 0; place < shown; ++place) {
    dots += dot(place, kClusterColors[clusters[place] % kClusterColors.size()]);
  }
  sheet.entry(counted(count, "cluster"), dots, 9.0 * shown);
  if (noise > 0) sheet.entry(counted(noise, "item") + " of noise", dot(0, kNoiseColor), 8);
  sheet.end_line();
}

void add_query_legend(Sheet& sheet, const Scene& scene) {
  const auto area = [&](const char* color, double opacity, const char* words) {
    sheet.entry(
        words,
        fmt::format(R"(<rect width="12" height="12" stroke="{0}" fill="{0}" fill-opacity="{1}"/>)",
                    color, opacity),
        12);
  };
  const auto dots = [&](const char* color, const std::string& words) {
    sheet.entry(words, fmt::format(R"(<circle cx="4" cy="6" r="4" fill="{}"/>)", color), 8);
  };
  area(kShapeColor, 0.04, "query");
  area(kVisitedColor, 0.18, "visited");
  if (!scene.pruned.empty()) area(kPrunedColor, 0.14, "pruned");
  dots(kCandidateColor, counted(scene.candidates.size(), "candidate"));
  dots(kHitColor, counted(scene.hits.size(), "hit"));
  sheet.end_line();
}

void add_panel(Sheet& sheet, const Scene& scene, const Box2d& view, Role role) {
  const Viewport viewport(view, sheet.inner_width());
  const Panel panel = draw_panel(scene, viewport, role);
  sheet.figure(panel.svg, draw_axes(scene, viewport), viewport);
  add_scale(sheet, panel);
}

}  // namespace

std::string write_document(const Scene& scene, int width) {
  Sheet sheet(width);
  if (!scene.title.empty()) sheet.heading(scene.title);
  sheet.sentence(scene.summary);
  if (!scene.clusters.empty()) add_cluster_legend(sheet, scene.clusters);
  if (scene.has_query) add_query_legend(sheet, scene);

  add_panel(sheet, scene, with_aspect(scene.view, 0.3, 1.1),
            scene.close_up ? Role::kOverview : Role::kOnly);
  if (scene.close_up) {
    sheet.heading("Around the query");
    add_panel(sheet, scene, *scene.close_up, Role::kCloseUp);
  }
  return sheet.finish(scene.title.empty() ? scene.summary : scene.title);
}

}  // namespace ninecell::draw
