#include "draw/svg/density.h"

#include <fmt/format.h>

namespace ninecell::draw {
namespace {

constexpr double kSquares = 60000;

}  // namespace

Density::Density(std::span<const Mark> marks, const Viewport& viewport)
    : side_(std::ceil(std::sqrt(viewport.width() * viewport.height() / kSquares))),
      columns_(static_cast<std::size_t>(std::ceil(viewport.width() / side_))),
      rows_(static_cast<std::size_t>(std::ceil(viewport.height() / side_))),
      counts_((columns_ + 1) * (rows_ + 1)) {
  const auto square = [&](double pixel, std::size_t squares) {
    return std::min(static_cast<std::size_t>(std::max(pixel / side_, 0.0)), squares - 1);
  };
  // Mark the corners of each box; running sums along both axes then fill it in.
  for (const Mark& mark : marks) {
    const Box2d pixels = viewport(mark.box);
    const std::size_t left = square(pixels.min.x, columns_);
    const std::size_t right = square(pixels.max.x, columns_) + 1;
    const std::size_t top = square(pixels.min.y, rows_);
    const std::size_t bottom = square(pixels.max.y, rows_) + 1;
    ++counts_[at(left, top)];
    --counts_[at(right, top)];
    --counts_[at(left, bottom)];
    ++counts_[at(right, bottom)];
  }
  for (std::size_t row = 0; row < rows_; ++row) {
    std::size_t across = 0;
    for (std::size_t column = 0; column < columns_; ++column) {
      std::size_t& count = counts_[at(column, row)];
      across += count;
      count = across + (row == 0 ? 0 : counts_[at(column, row - 1)]);
      most_ = std::max(most_, count);
    }
  }
}

std::string Density::shaded(const Ramp& ramp) const { return runs(ramp); }

std::string Density::flat(const char* color) const { return runs({&color, 1}); }

// A run of squares in one shade is a thick horizontal line, the shortest thing SVG can say.
std::string Density::runs(std::span<const char* const> colors) const {
  std::vector<std::string> paths(colors.size() + 1);
  const std::size_t blank = colors.size();
  for (std::size_t row = 0; row < rows_; ++row) {
    const auto shade = [&](std::size_t column) {
      const std::size_t count = counts_[at(column, row)];
      return count == 0 ? blank : std::min(density_shade(count, most_), colors.size() - 1);
    };
    for (std::size_t begin = 0, end = 0; begin < columns_; begin = end) {
      while (end < columns_ && shade(end) == shade(begin)) ++end;
      paths[shade(begin)] += fmt::format("M{} {}h{}", begin, row, end - begin);
    }
  }
  std::string svg = fmt::format(
      R"svg(<g transform="scale({}) translate(0 .5)" shape-rendering="crispEdges">)svg", side_);
  for (std::size_t shade = 0; shade < colors.size(); ++shade) {
    if (paths[shade].empty()) continue;
    svg += fmt::format(R"(<path stroke="{}" d="{}"/>)", colors[shade], paths[shade]);
  }
  return svg + "</g>";
}

}  // namespace ninecell::draw
