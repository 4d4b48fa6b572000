#pragma once

// The compiled side of `RegionTree`. One tree serves every value type and both dimensions: a value
// is the first bytes of a 64-bit word, and an image is a volume one cell deep.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>

#include "ninecell/allocator.h"
#include "ninecell/callback.h"
#include "ninecell/geometry.h"
#include "ninecell/status.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell::detail::region {

using Coord = Point<3, std::int32_t>;
using Extent = Box<3, std::int32_t>;
using Packed = std::uint64_t;
using ChannelSums = std::array<std::uint64_t, 4>;

template <class Value>
Packed pack(const Value& value) {
  Packed packed = 0;
  std::memcpy(&packed, &value, sizeof(Value));
  return packed;
}

template <class Value>
Value unpack(Packed packed) {
  Value value;
  std::memcpy(&value, &packed, sizeof(Value));
  return value;
}

struct Format {
  int dimensions = 2;
  std::size_t sample_bytes = 1;
  std::size_t channels = 1;

  [[nodiscard]] std::size_t value_bytes() const { return sample_bytes * channels; }
};

enum class MaskOperation : std::uint8_t { kUnion, kIntersection, kDifference };

class PackedTree;
struct Deleter {
  NINECELL_API void operator()(PackedTree* tree) const;
};
using TreePtr = std::unique_ptr<PackedTree, Deleter>;

NINECELL_API Result<TreePtr> make_uniform(Format format, Coord size, Packed value,
                                          Allocator* allocator);
NINECELL_API Result<TreePtr> make_from_dense(Format format, Coord size,
                                             std::span<const std::byte> cells,
                                             std::uint32_t tolerance, Allocator* allocator);
NINECELL_API Result<TreePtr> combine(const PackedTree& a, const PackedTree& b,
                                     MaskOperation operation);

NINECELL_API Status set(PackedTree& tree, Coord at, Packed value);
NINECELL_API Status fill(PackedTree& tree, const Extent& box, Packed value);

NINECELL_API Result<Packed> get(const PackedTree& tree, Coord at);
NINECELL_API Result<std::uint64_t> count(const PackedTree& tree, const Extent& box, Packed value,
                                         bool equal);
NINECELL_API Result<ChannelSums> sum(const PackedTree& tree, const Extent& box);
NINECELL_API Status for_each_leaf(const PackedTree& tree, const Extent& box,
                                  Callback<bool(const Extent&, Packed)> visitor);
NINECELL_API std::uint64_t leaf_count(const PackedTree& tree);
NINECELL_API std::uint64_t bytes(const PackedTree& tree);

}  // namespace ninecell::detail::region

#include "ninecell/detail/restore_macros.h"
