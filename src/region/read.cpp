#include <array>
#include <cstdint>

#include "region/packed_tree.h"

namespace ninecell::detail::region {
namespace {

/// Calls `visit(part, value)` for each leaf that meets `box`, until it returns false.
template <class Visit>
bool walk(const PackedTree& tree, Subtree here, const Block& block, const Extent& box,
          Visit& visit) {
  const Extent part = block.within(box);
  if (is_empty(part)) return true;
  if (here.is_leaf) return visit(part, here.payload);
  bool going = true;
  tree.for_each_child(block, [&](unsigned number) {
    going =
        going && walk(tree, tree.child(here, block.level, number), block.child(number), box, visit);
  });
  return going;
}

template <class Visit>
Status walk(const PackedTree& tree, const Extent& box, Visit visit) {
  const Result<Extent> inside = tree.clip(box);
  if (inside.ok()) walk(tree, tree.root(), tree.root_block(), inside.value(), visit);
  return inside.status();
}

template <class Sample>
Result<ChannelSums> sum_samples(const PackedTree& tree, const Extent& box) {
  ChannelSums sums{};
  bool fits = true;
  const Status status = walk(tree, box, [&](const Extent& part, Packed value) {
    const auto samples = unpack<std::array<Sample, sizeof(Packed) / sizeof(Sample)>>(value);
    const std::uint64_t cells = volume(part);
    for (std::size_t channel = 0; channel < tree.format().channels; ++channel) {
      const std::uint64_t term = samples[channel] * cells;
      // A sample has at most 32 bits, so only a vast leaf needs the division.
      fits &= cells <= UINT32_MAX || term / cells == samples[channel];
      fits &= term <= UINT64_MAX - sums[channel];
      sums[channel] += term;
    }
    return fits;
  });
  if (!status.ok()) return status;
  if (!fits) return Status(Code::kOutOfRange, "the sum does not fit in 64 bits");
  return sums;
}

}  // namespace

Result<Packed> get(const PackedTree& tree, Coord at) {
  if (const Status status = tree.check_cell(at); !status.ok()) return status;
  Subtree here = tree.root();
  for (int level = tree.root_block().level; !here.is_leaf; --level) {
    here = tree.child(here, level, child_towards(at, level));
  }
  return here.payload;
}

Result<std::uint64_t> count(const PackedTree& tree, const Extent& box, Packed value, bool equal) {
  std::uint64_t cells = 0;
  const Status status = walk(tree, box, [&](const Extent& part, Packed found) {
    if ((found == value) == equal) cells += volume(part);
    return true;
  });
  if (!status.ok()) return status;
  return cells;
}

Result<ChannelSums> sum(const PackedTree& tree, const Extent& box) {
  if (tree.format().sample_bytes == 1) return sum_samples<std::uint8_t>(tree, box);
  if (tree.format().sample_bytes == 2) return sum_samples<std::uint16_t>(tree, box);
  return sum_samples<std::uint32_t>(tree, box);
}

Status for_each_leaf(const PackedTree& tree, const Extent& box,
                     Callback<bool(const Extent&, Packed)> visitor) {
  return walk(tree, box, visitor);
}

std::uint64_t leaf_count(const PackedTree& tree) {
  std::uint64_t leaves = 0;
  auto tally = [&](const Extent& /*part*/, Packed /*value*/) {
    ++leaves;
    return true;
  };
  walk(tree, tree.root(), tree.root_block(), tree.cells(), tally);
  return leaves;
}

}  // namespace ninecell::detail::region
