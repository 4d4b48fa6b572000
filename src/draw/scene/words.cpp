#include "draw/scene/words.h"

#include <fmt/core.h>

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

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes + 3) return std::string(text);
  while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xc0) == 0x80) --bytes;
  return fmt::format("{}\xe2\x80\xa6", text.substr(0, bytes));
}

const char* title_of(Structure structure, int dimensions) {
  if (structure == Structure::kGrid) return "Grid";
  if (structure == Structure::kHash) return "Hash";
  if (structure == Structure::kHybrid) return "Hybrid";
  return dimensions == 2 ? "Quadtree" : "Octree";
}

}  // namespace ninecell::draw
