#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace ninecell::io {

/// Names are UTF-8 on Windows too, where MinGW would take each byte of a plain string for a letter.
inline std::filesystem::path to_path(std::string_view name) {
  return std::u8string(name.begin(), name.end());
}

}  // namespace ninecell::io
