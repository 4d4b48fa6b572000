#pragma once

#include <filesystem>
#include <fstream>

#include "world/life.h"

namespace ninecell::test {

using SavedBytes = std::vector<std::byte>;

template <int D, class T>
SavedBytes saved(const Index<D, T>& index) {
  Buffer<std::byte> bytes;
  save(index, bytes).check();
  return {bytes.begin(), bytes.end()};
}

inline SavedBytes bytes_of_file(const std::filesystem::path& path) {
  SavedBytes bytes(std::filesystem::file_size(path));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

inline std::filesystem::path format_1_file(const std::string& name) {
  return std::filesystem::path(NINECELL_FORMAT_1_FOLDER) / (name + ".ninecell");
}

}  // namespace ninecell::test
