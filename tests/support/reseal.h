#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace ninecell::test {

/// Mends both checksums of a saved index that has been edited, so that the edit reaches the checks
/// behind them. It works bit by bit, and shares no code with the library.
inline void reseal(std::span<std::byte> saved) {
  constexpr std::size_t kHeaderBytes = 36;
  const auto seal = [](std::span<std::byte> part) {
    std::uint32_t crc = UINT32_MAX;
    for (const std::byte byte : part.first(part.size() - 4)) {
      crc ^= std::to_integer<std::uint32_t>(byte);
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (crc % 2 * 0xEDB88320);
    }
    for (std::size_t i = 0; i < 4; ++i) part.last(4)[i] = static_cast<std::byte>(~crc >> (8 * i));
  };
  if (saved.size() >= kHeaderBytes) seal(saved.first(kHeaderBytes));
  if (saved.size() >= kHeaderBytes + 4) seal(saved.subspan(kHeaderBytes));
}

}  // namespace ninecell::test
