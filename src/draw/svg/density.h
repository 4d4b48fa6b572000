#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "draw/svg/markup.h"
#include "draw/svg/viewport.h"

namespace ninecell::draw {

/// How many marks touch each small square of a view. The squares are a fixed number, which bounds
/// the size of the drawing.
class Density {
 public:
  /// Takes constant time for each mark, however large.
  Density(std::span<const Mark> marks, const Viewport& viewport);

  [[nodiscard]] std::size_t most() const { return most_; }
  /// The squares in shades of the ramp.
  [[nodiscard]] std::string shaded(const Ramp& ramp) const;
  /// Every square that a mark's box touches, in one colour.
  [[nodiscard]] std::string flat(const char* color) const;

 private:
  [[nodiscard]] std::string runs(std::span<const char* const> colors) const;
  [[nodiscard]] std::size_t at(std::size_t column, std::size_t row) const {
    return row * (columns_ + 1) + column;
  }

  double side_;  // In pixels.
  std::size_t columns_;
  std::size_t rows_;
  std::vector<std::size_t> counts_;
  std::size_t most_ = 0;
};

}  // namespace ninecell::draw
