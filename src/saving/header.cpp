#include "saving/header.h"

#include <algorithm>

#include "saving/crc32.h"
#include "saving/little_endian.h"

namespace ninecell::detail {
namespace {

constexpr std::array<char, 8> kSignature = {'N', 'I', 'N', 'E', 'C', 'E', 'L', 'L'};
constexpr std::uint32_t kFormat = 1;
constexpr std::uint16_t kHasBoxes = 1;
constexpr std::uint16_t kHasRadii = 2;

bool starts_like_saved_index(std::span<const std::byte> bytes) {
  const std::size_t count = std::min(bytes.size(), kSignature.size());
  return std::ranges::equal(bytes.first(count), std::as_bytes(std::span(kSignature)).first(count));
}

bool read_layer(ByteReader& read, SavedLayer& layer) {
  std::uint16_t structure = 0;
  std::uint16_t parts = 0;
  read(layer.items, structure, parts);
  layer.structure = static_cast<Structure>(structure);
  layer.has_boxes = (parts & kHasBoxes) != 0;
  layer.has_radii = (parts & kHasRadii) != 0;
  return layer.items <= kMaxIdLimit && structure <= static_cast<int>(Structure::kAuto) &&
         parts <= (kHasBoxes | kHasRadii);
}

}  // namespace

std::uint64_t SavedHeader::total_bytes() const {
  const std::uint64_t scalar = kind.is_double ? sizeof(double) : sizeof(float);
  const std::uint64_t point = kind.dimensions * scalar;
  const std::uint64_t settings = 3 * point + 5 * scalar + 7 * sizeof(std::uint32_t);
  std::uint64_t total = kHeaderBytes + settings + kSealBytes;
  for (const SavedLayer& layer : layers) {
    const std::uint64_t shape = (layer.has_boxes ? 2 : 1) * point + (layer.has_radii ? scalar : 0);
    total += layer.items * (sizeof(Id) + sizeof(Mask) + shape);
  }
  return total;
}

Status SavedHeader::check_length(std::uint64_t length) const {
  if (length < total_bytes()) return kCutShort;
  return length == total_bytes() ? Status() : invalid("other bytes follow the saved index");
}

void write_header(const SavedHeader& header, std::span<std::byte> bytes) {
  const SavedKind& kind = header.kind;
  ByteWriter write(bytes);
  for (const char letter : kSignature) write(letter);
  write(kFormat, static_cast<std::uint8_t>(kind.dimensions),
        static_cast<std::uint8_t>(kind.is_double ? 8 : 4),
        static_cast<std::uint16_t>(kind.has_layers ? 2 : 1));
  for (const SavedLayer& layer : header.layers) {
    const int parts = (layer.has_boxes ? kHasBoxes : 0) | (layer.has_radii ? kHasRadii : 0);
    write(layer.items, static_cast<std::uint16_t>(layer.structure),
          static_cast<std::uint16_t>(parts));
  }
  seal(bytes.first(kHeaderBytes));
}

Result<SavedHeader> read_header(std::span<const std::byte> bytes) {
  if (!starts_like_saved_index(bytes)) return invalid("this is not a saved index");
  if (bytes.size() < kHeaderBytes) return kCutShort;
  ByteReader read(bytes.subspan(kSignature.size()));
  // Before the checksum, which a newer format may keep elsewhere.
  const auto format = read.take<std::uint32_t>();
  if (format > kFormat) {
    return Status(Code::kUnsupported, "the saved index has a newer format than this library reads");
  }
  if (!is_sealed(bytes.first(kHeaderBytes))) return kDamaged;

  const int dimensions = read.take<std::uint8_t>();
  const int scalar_bytes = read.take<std::uint8_t>();
  const int layers = read.take<std::uint16_t>();
  SavedHeader header{{dimensions, scalar_bytes == 8, layers == 2}};
  auto& [movers, scenery] = header.layers;
  const bool is_well_formed = format == kFormat && (dimensions == 2 || dimensions == 3) &&
                              (scalar_bytes == 4 || scalar_bytes == 8) &&
                              read_layer(read, movers) && read_layer(read, scenery) &&
                              (layers == 2 || (layers == 1 && scenery == SavedLayer()));
  if (!is_well_formed) return kMalformed;
  return header;
}

void seal(std::span<std::byte> part) {
  ByteWriter write(part.last(kSealBytes));
  write(crc32(part.first(part.size() - kSealBytes)));
}

bool is_sealed(std::span<const std::byte> part) {
  return ByteReader(part.last(kSealBytes)).take<std::uint32_t>() ==
         crc32(part.first(part.size() - kSealBytes));
}

}  // namespace ninecell::detail
