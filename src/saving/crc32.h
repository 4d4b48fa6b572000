#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace ninecell::detail {

/// The CRC-32 of zlib, gzip and PNG.
[[nodiscard]] std::uint32_t crc32(std::span<const std::byte> bytes);

}  // namespace ninecell::detail
