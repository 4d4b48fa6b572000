#include <fmt/format.h>

#include <set>
#include <utility>

#include "draw/svg/panel.h"

namespace ninecell::draw {
namespace {

constexpr double kFontSize = 12;
constexpr std::size_t kMostLabels = 80;
constexpr std::size_t kLongestLabel = 60;

/// The first of the four corners around `at` where a label is in the picture and covers no other.
std::optional<Box2d> find_room(Point2d at, double width, const Viewport& viewport,
                               std::span<const Box2d> taken) {
  constexpr double kGap = 4;
  const Box2d picture({}, {viewport.width(), viewport.height()});
  for (const double left : {at.x + kGap, at.x - kGap - width, (picture.max.x - width) / 2}) {
    if (left > at.x + kGap || left < at.x - kGap - width) continue;
    for (const double top : {at.y - kGap - kFontSize, at.y + kGap}) {
      const Box2d room({left, top}, {left + width, top + kFontSize});
      const auto covers = [&](const Box2d& other) { return meet(room, other); };
      if (overlap(room, picture) == room && std::ranges::none_of(taken, covers)) return room;
    }
  }
  return std::nullopt;
}

struct Tick {
  double value = 0;
  std::string text;
};

/// Multiples of 1, 2 or 5 times a power of ten, at least `spacing` apart.
std::vector<Tick> ticks_between(double low, double high, double spacing) {
  const double exponent = std::floor(std::log10(spacing));
  const double power = std::pow(10, exponent);
  const double ratio = spacing / power;
  const double step = power * (ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
  const double magnitude = std::floor(std::log10(std::max({std::abs(low), std::abs(high), step})));
  const int digits = std::clamp(static_cast<int>(magnitude - exponent) + 1, 7, 16);
  const double first = std::ceil(low / step);
  std::vector<Tick> ticks;
  for (int i = 0; i < 200 && (first + i) * step <= high; ++i) {
    const double value = (first + i) * step;
    ticks.push_back({value, fmt::format("{:.{}g}", value, digits)});
  }
  return ticks;
}

}  // namespace

std::string draw_labels(const Scene& scene, const Viewport& viewport) {
  if (!scene.label) return "";
  std::string svg;
  std::set<Id> named;
  std::vector<Box2d> taken;
  const auto in_view = [&](const Mark& mark) { return meet(mark.box, viewport.view()); };
  for (const Mark& hit : scene.hits) {
    if (hit.box.min == hit.box.max && in_view(hit)) taken.push_back(grown(viewport(hit.box), 3));
  }
  for (const Marks* marks : {&scene.hits, &scene.candidates, &scene.items}) {
    if (std::cmp_greater(std::ranges::count_if(*marks, in_view), kMostLabels)) break;
    for (const Mark& mark : *marks) {
      if (!in_view(mark) || !named.insert(mark.id).second) continue;
      const Text text(scene.label(mark.id), kLongestLabel);
      const Point2d at = viewport(mark.box).min;
      const std::optional<Box2d> room = find_room(at, text.width(kFontSize), viewport, taken);
      if (!room) continue;
      taken.push_back(*room);
      const bool on_left = room->max.x < at.x;
      svg += fmt::format(R"(<text x="{:.1f}" y="{:.1f}"{}>{}</text>)",
                         on_left ? room->max.x : room->min.x, room->max.y - 2,
                         on_left ? R"( text-anchor="end")" : "", text.xml);
    }
  }
  if (svg.empty()) return svg;
  return fmt::format(R"(<g fill="{}" stroke="#fff" stroke-width="3" stroke-opacity=".8" )"
                     R"(stroke-linejoin="round" paint-order="stroke">{}</g>)",
                     kInk, svg);
}

std::string draw_axes(const Scene& scene, const Viewport& viewport) {
  constexpr double kNameRoom = 40;
  const Box2d& view = viewport.view();
  const double spacing = 70 / viewport.scale();
  const double bottom = viewport.height();
  std::string lines = fmt::format("M0 0H{}V{}H0z", viewport.width(), bottom);
  std::string numbers;
  for (const Tick& tick : ticks_between(view.min.x, view.max.x, spacing)) {
    const double x = viewport(Point2d{tick.value, view.min.y}).x;
    if (x < kNameRoom / 2 || x > viewport.width() - kNameRoom) continue;
    lines += fmt::format("M{:.1f} {}v4", x, bottom);
    numbers += fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", x, bottom + 15, tick.text);
  }
  for (const Tick& tick : ticks_between(view.min.y, view.max.y, spacing)) {
    const double y = viewport(Point2d{view.min.x, tick.value}).y;
    if (y < kNameRoom) continue;
    lines += fmt::format("M0 {:.1f}h-4", y);
    numbers += fmt::format(R"svg(<text transform="translate(-7 {:.1f}) rotate(-90)">{}</text>)svg",
                           y, tick.text);
  }
  numbers +=
      fmt::format(R"(<g font-style="italic" font-size="12"><text x="{}" y="{}">{}</text>)"
                  R"(<text x="-10" y="10">{}</text></g>)",
                  viewport.width() - 5, bottom + 15, scene.axis_names[0], scene.axis_names[1]);
  return fmt::format(R"(<path stroke="{0}" stroke-width=".8" d="{1}"/>)"
                     R"(<g fill="{0}" font-size="10" text-anchor="middle">{2}</g>)",
                     kFaintInk, lines, numbers);
}

}  // namespace ninecell::draw
