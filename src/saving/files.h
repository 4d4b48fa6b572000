#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>

#include "ninecell/status.h"

namespace ninecell::detail {

/// A regular file. Its size and its bytes agree even if it is replaced meanwhile.
class InputFile {
 public:
  Status open(const std::filesystem::path& path);
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Fills `bytes` from the start of the file.
  Status read(std::span<std::byte> bytes);

 private:
  std::ifstream stream_;
  std::uint64_t size_ = 0;
};

/// Makes or replaces a file in one step. If it fails, nothing on the disk has changed.
Status replace_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

}  // namespace ninecell::detail
