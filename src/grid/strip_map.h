#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/paged_array.h"
#include "grid/strip.h"

namespace ninecell::detail {

/// The spatial hash: the occupied strips of a grid that are outside its window, by their first
/// cell. It compares whole cells, so strips that hash alike stay apart.
///
/// It grows by linear hashing, which splits a bucket or two for each new strip and never all.
template <int D, class T>
class StripMap {
 public:
  /// Fewer than in a window, since one lone item pays for all.
  static constexpr std::int32_t kCells = 16;
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Entry {
    CellAt first_cell{};
    std::uint32_t next = kNone;  ///< In its bucket, or among the unused entries.
    std::array<Slot, kCells + 1> edges{};
    StripState<D, T> state;
  };

  explicit StripMap(Allocator* allocator) : entries_(allocator), buckets_(allocator) {}

  static CellAt first_cell_of(CellAt cell) { return {cell[0] & -kCells, cell[1], cell[2]}; }

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Past the last entry. Some before it are unused, and look like empty strips.
  [[nodiscard]] std::uint32_t end() const { return end_; }
  Entry& operator[](std::uint32_t index) const { return entries_[index]; }

  [[nodiscard]] NINECELL_INLINE std::uint32_t find(const CellAt& first_cell) const {
    if (size_ == 0) return kNone;
    std::uint32_t index = bucket_of(first_cell);
    while (index != kNone && !is_same(entries_[index].first_cell, first_cell))
      index = entries_[index].next;
    return index;
  }

  /// Adds an empty strip, which must be new. `kNone` if memory ran out.
  std::uint32_t add(const CellAt& first_cell) {
    if (unused_ == kNone && !entries_.reserve(end_, end_ + 1)) return kNone;
    while (bucket_count_ < 2 * size_ + 2) {
      if (!add_bucket()) return kNone;
    }
    const std::uint32_t index =
        unused_ == kNone ? end_++ : std::exchange(unused_, entries_[unused_].next);
    entries_[index] = {first_cell, std::exchange(bucket_of(first_cell), index), {}, {}};
    ++size_;
    return index;
  }

  void erase(std::uint32_t index) {
    std::uint32_t* link = &bucket_of(entries_[index].first_cell);
    while (*link != index) link = &entries_[*link].next;
    *link = std::exchange(entries_[index].next, std::exchange(unused_, index));
    --size_;
  }

  /// Keeps the memory, and as many buckets as `count` strips will need of it.
  void clear(std::size_t count = 0) {
    bucket_count_ = std::min(bucket_count_, 2 * count);
    buckets_.for_each_span(0, bucket_count_,
                           [](std::size_t, auto span) { std::ranges::fill(span, kNone); });
    size_ = end_ = 0;
    unused_ = kNone;
  }

  void copy(const StripMap& from, Copier& copier) {
    copier.members(*this, from, &StripMap::entries_, &StripMap::buckets_, &StripMap::bucket_count_,
                   &StripMap::size_, &StripMap::end_, &StripMap::unused_);
  }

  [[nodiscard]] std::size_t bytes() const { return entries_.bytes() + buckets_.bytes(); }

 private:
  static bool is_same(const CellAt& a, const CellAt& b) {
    return ((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])) == 0;
  }

  [[nodiscard]] NINECELL_INLINE std::uint32_t& bucket_of(const CellAt& cell) const {
    const auto part = [&](int axis) {
      return std::uint64_t{static_cast<std::uint32_t>(cell[axis])};
    };
    std::uint64_t hash =
        (part(0) | part(1) << 32) * 0x9E3779B97F4A7C15ULL + part(2) * 0xC2B2AE3D27D4EB4FULL;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93ULL >> 32;
    // A bucket that has not been split yet also serves the one that it will be split into.
    const std::size_t half = std::bit_floor(bucket_count_);
    const std::size_t bucket = hash & (2 * half - 1);
    return buckets_[bucket < bucket_count_ ? bucket : bucket - half];
  }

  bool add_bucket() {
    if (!buckets_.reserve(bucket_count_, bucket_count_ + 1)) return false;
    const std::size_t added = bucket_count_++;
    buckets_[added] = kNone;
    std::uint32_t index = std::exchange(buckets_[added - std::bit_floor(added)], kNone);
    while (index != kNone) {
      Entry& entry = entries_[index];
      index = std::exchange(entry.next, std::exchange(bucket_of(entry.first_cell), index));
    }
    return true;
  }

  PagedArray<Entry> entries_;
  PagedArray<std::uint32_t> buckets_;
  std::size_t bucket_count_ = 0;
  std::size_t size_ = 0;
  std::uint32_t end_ = 0;
  std::uint32_t unused_ = kNone;
};

}  // namespace ninecell::detail
