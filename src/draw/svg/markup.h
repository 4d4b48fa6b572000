#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace ninecell::draw {

// Styles are attributes, and nothing has an id, so pictures can share a page or a notebook.

inline constexpr const char* kInk = "#1c2433";
inline constexpr const char* kFaintInk = "#5d6778";
inline constexpr const char* kCellLine = "#a9b2c1";
inline constexpr const char* kItemColor = "#39445a";
inline constexpr const char* kVisitedColor = "#1f7ae0";
inline constexpr const char* kPrunedColor = "#c9a09b";
inline constexpr const char* kCandidateColor = "#f09400";
inline constexpr const char* kHitColor = "#00916e";
inline constexpr const char* kShapeColor = "#d1267f";

using Ramp = std::array<const char*, 8>;
/// Pale, since items are drawn over it.
inline constexpr Ramp kCrowdingRamp{"#f6f5fb", "#eeecf8", "#e5e1f4", "#dbd5ef",
                                    "#d0c7e9", "#c3b7e1", "#b5a5d8", "#a591cd"};
inline constexpr Ramp kDensityRamp{"#d5d9e8", "#bbbfda", "#a1a3ca", "#8886b8",
                                   "#7069a3", "#584c8b", "#40306e", "#26154a"};

/// Which shade of a ramp stands for `count`, on a log scale from 1 to `most`.
std::size_t shade_of(std::size_t count, std::size_t most);

/// UTF-8 made safe as an element's content, with what XML cannot hold shown as U+FFFD.
struct Text {
  explicit Text(std::string_view utf8, std::size_t max_characters = 200);

  std::string xml;
  std::size_t characters = 0;

  /// A generous guess, since the font is the viewer's.
  [[nodiscard]] double width(double font_size) const {
    return 0.58 * font_size * static_cast<double>(characters);
  }
};

}  // namespace ninecell::draw
