#include "draw/scene/words.h"

#include <fmt/format.h>
#include <utf8.h>

namespace ninecell::draw {

std::string with_commas(std::uint64_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  if (plural.empty()) return fmt::format("{} {}s", with_commas(count), noun);
  return fmt::format("{} {}", with_commas(count), plural);
}

std::u32string characters_of(std::string_view text) {
  return utf8::utf8to32(utf8::replace_invalid(text));
}

std::string shortened(std::string_view text, std::size_t most) {
  std::u32string characters = characters_of(text);
  if (characters.size() > most) characters.replace(most, std::u32string::npos, U"\u2026");
  return utf8::utf32to8(characters);
}

const char* title_of(Structure structure, int dimensions) {
  if (structure == Structure::kGrid) return "Grid";
  if (structure == Structure::kHash) return "Hash";
  if (structure == Structure::kHybrid) return "Hybrid";
  return dimensions == 2 ? "Quadtree" : "Octree";
}

}  // namespace ninecell::draw
