#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace ninecell::draw {

// Styles are attributes, and nothing has an id, so pictures can share a page or a notebook.

inline constexpr const char* kInk = "#1c2433";
inline constexpr const char* kFaintInk = "#5d6778";

inline constexpr const char* kItemColor = "#39445a";
inline constexpr const char* kVisitedColor = "#1f7ae0";
inline constexpr const char* kPrunedColor = "#c9a09b";
inline constexpr const char* kCandidateColor = "#f09400";
inline constexpr const char* kHitColor = "#00916e";
inline constexpr const char* kShapeColor = "#d1267f";

inline constexpr const char* kNoiseColor = "#b4b9c2";
/// Clusters take these in turn.
inline constexpr std::array kClusterColors{"#1f66b8", "#e0701a", "#2a9440", "#c92f36",
                                           "#8550b5", "#8a5a36", "#e06bb4", "#12a3b0",
                                           "#a39a12", "#26306e", "#76b83a"};

using Ramp = std::array<const char*, 8>;
/// Pale, since items are drawn over it.
inline constexpr Ramp kCrowdingRamp{"#f7f6fc", "#f1effa", "#eae7f7", "#e3def4",
                                    "#dbd4f0", "#d3caec", "#cabfe7", "#c0b2e2"};
inline constexpr Ramp kDensityRamp{"#d5d9e8", "#bbbfda", "#a1a3ca", "#8886b8",
                                   "#7069a3", "#584c8b", "#40306e", "#26154a"};

/// Which shade stands for `count`, from 1 to `most`. This scale is linear, so full cells stand out.
std::size_t crowding_shade(std::size_t count, std::size_t most);
/// This one is logarithmic, so thin parts show beside dense ones.
std::size_t density_shade(std::size_t count, std::size_t most);

/// UTF-8 made safe as an element's content, with what XML cannot hold shown as U+FFFD.
struct Text {
  explicit Text(std::string_view text, std::size_t max_characters = 200);

  std::string xml;
  std::size_t characters = 0;

  /// A generous guess, since the font is the viewer's.
  [[nodiscard]] double width(double font_size) const {
    return 0.58 * font_size * static_cast<double>(characters);
  }
};

}  // namespace ninecell::draw
