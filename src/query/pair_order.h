#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>

#include "query/sort_each.h"

namespace ninecell::detail {

/// Puts records of two ids in order. They are dealt into small buckets by the top bits of
/// the first id, and what is left of each is one word for the vector sort. Its cost follows the
/// number of records, not of ids. False if memory ran out.
template <class Record>
[[nodiscard]] bool sort_pairs(Buffer<Record>& records, Buffer<Id>& scratch) {
  constexpr std::size_t kPerBucket = 16;
  const std::size_t count = records.size();
  std::uint32_t used = 1;
  for (const auto [first, second] : records) used |= first | second;
  const auto id_bits = static_cast<int>(std::bit_width(used));
  // A word has 31 bits, so that none is the sort's own padding.
  const int low_bits =
      std::clamp(id_bits - static_cast<int>(std::bit_width(count / kPerBucket)), 0, 31 - id_bits);
  const std::size_t buckets = std::size_t{used >> low_bits} + 1;
  if (buckets / kPerBucket >= count) {
    std::ranges::sort(records, {}, [](Record record) {
      const auto [first, second] = record;
      return std::uint64_t{first} << 32 | second;
    });
    return true;
  }

  scratch.clear();
  if (count > UINT32_MAX || !scratch.resize(buckets + 1 + count + kMaxLanes)) return false;
  const std::span<std::uint32_t> ends(scratch.data(), buckets + 1);
  Id* const words = scratch.data() + ends.size();
  std::ranges::fill(ends, 0);
  for (const auto [first, second] : records) ++ends[(first >> low_bits) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  const Id low_mask = (Id{1} << low_bits) - 1;
  for (const auto [first, second] : records) {
    words[ends[first >> low_bits]++] = (first & low_mask) << id_bits | second;
  }

  const auto bucket_at = [&](std::size_t bucket) {
    return std::span(words + (bucket == 0 ? 0 : ends[bucket - 1]), words + ends[bucket]);
  };
  sort_each(best_id_sort(), buckets, bucket_at);
  const Id id_mask = (Id{1} << id_bits) - 1;
  Record* out = records.data();
  for (Id bucket = 0; bucket < buckets; ++bucket) {
    for (const Id word : bucket_at(bucket))
      *out++ = {bucket << low_bits | word >> id_bits, word & id_mask};
  }
  return true;
}

}  // namespace ninecell::detail
