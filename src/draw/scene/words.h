#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ninecell/inspect.h"

namespace ninecell::draw {

/// "12,345".
std::string with_commas(std::uint64_t count);
/// "1 item" or "12,345 items", where `plural` is needed only if it is irregular.
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});
/// UTF-8 text, cut between characters and ended with an ellipsis if it is much over `bytes`.
std::string shortened(std::string_view text, std::size_t bytes);
/// "Grid", "Hash", "Quadtree", "Octree" or "Hybrid".
const char* title_of(Structure structure, int dimensions);

}  // namespace ninecell::draw
