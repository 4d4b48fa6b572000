#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/key_sorter.h"

namespace ninecell::detail {

/// Puts records of two ids in order, by a radix sort of just the bits that those use. Its cost
/// follows the number of records, not of ids. False if memory ran out.
template <class Record>
[[nodiscard]] bool sort_pairs(Buffer<Record>& records, KeySorter& sorter, Buffer<Record>& spare) {
  constexpr std::size_t kFew = 32;
  const auto key_of = [](Record record, int id_bits = 32) {
    const auto [first, second] = record;
    return std::uint64_t{first} << id_bits | second;
  };
  const std::size_t count = records.size();
  if (count <= kFew) return std::ranges::sort(records, {}, key_of), true;

  std::uint32_t used = 1;
  for (const auto [first, second] : records) used |= first | second;
  const auto id_bits = static_cast<int>(std::bit_width(used));
  // About as many keys as records, so that a few are quick too.
  const int widest = static_cast<int>(std::bit_width(count));
  const int passes = (2 * id_bits + widest - 1) / widest;
  const int digit_bits = (2 * id_bits + passes - 1) / passes;
  const std::size_t digits = std::size_t{1} << digit_bits;
  spare.clear();
  if (count > UINT32_MAX || !spare.resize(count) || !sorter.reserve_rows(count) ||
      !sorter.reserve_sort(digits, sizeof(Record), nullptr)) {
    return false;
  }

  Record* from = records.data();
  Record* to = spare.data();
  for (int shift = 0; shift < 2 * id_bits; shift += digit_bits) {
    std::transform(from, from + count, sorter.keys().begin(), [=](Record record) {
      return static_cast<std::uint32_t>(key_of(record, id_bits) >> shift & (digits - 1));
    });
    sorter.sort(
        nullptr, [from](std::size_t row) { return from[row]; },
        [to](std::uint32_t place, std::uint32_t /*row*/, Record record) { to[place] = record; });
    std::swap(from, to);
  }
  if (from != records.data()) std::copy_n(from, count, to);
  return true;
}

}  // namespace ninecell::detail
