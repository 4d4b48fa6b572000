#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/errors.h"
#include "ninecell/saving.h"

// A saved index is a header and a body, each followed by its CRC-32. The body holds the settings
// and then the items of each layer. docs/saved-indexes.md gives every byte.

namespace ninecell::detail {

inline constexpr std::size_t kSealBytes = sizeof(std::uint32_t);
inline constexpr std::size_t kHeaderBytes = 32 + kSealBytes;

inline constexpr Status kDamaged = invalid("the saved index is damaged: its checksum is wrong");
inline constexpr Status kCutShort = invalid("the saved index is cut short");
inline constexpr Status kMalformed = invalid("the saved index has a field with no such value");

struct SavedLayer {
  std::uint32_t items = 0;
  Structure structure{};
  bool has_boxes = false;
  bool has_radii = false;

  bool operator==(const SavedLayer&) const = default;
};

struct SavedHeader {
  SavedKind kind;
  /// The items or the movers, and then the scenery.
  std::array<SavedLayer, 2> layers{};

  /// The length of the whole saved index.
  [[nodiscard]] std::uint64_t total_bytes() const;
  Status check_length(std::uint64_t length) const;
};

void write_header(const SavedHeader& header, std::span<std::byte> bytes);
/// Takes any bytes, and reads no more than `kHeaderBytes` of them.
Result<SavedHeader> read_header(std::span<const std::byte> bytes);

/// Fills the last four bytes of a part with the CRC-32 of the rest.
void seal(std::span<std::byte> part);
[[nodiscard]] bool is_sealed(std::span<const std::byte> part);

}  // namespace ninecell::detail
