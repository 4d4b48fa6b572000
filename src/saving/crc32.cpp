#include "saving/crc32.h"

#include <array>

#include "saving/little_endian.h"

namespace ninecell::detail {
namespace {

// Slicing by eight: table k holds the remainder of each byte when k zero bytes follow it.
constexpr auto kRemainders = [] {
  constexpr std::uint32_t kPolynomial = 0xEDB88320;
  std::array<std::array<std::uint32_t, 256>, 8> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t rest = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) rest = (rest >> 1) ^ (rest % 2 * kPolynomial);
      table[byte] = rest;
    }
  }
  return tables;
}();

}  // namespace

std::uint32_t crc32(std::span<const std::byte> bytes) {
  std::uint32_t rest = UINT32_MAX;
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
    const std::uint64_t word = ByteReader(bytes).take<std::uint64_t>() ^ rest;
    rest = 0;
    for (int i = 0; i < 8; ++i) rest ^= kRemainders[7 - i][(word >> (8 * i)) & 0xFF];
  }
  for (const std::byte byte : bytes) {
    rest = (rest >> 8) ^ kRemainders[0][(rest ^ std::to_integer<std::uint32_t>(byte)) & 0xFF];
  }
  return ~rest;
}

}  // namespace ninecell::detail
