#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "grid/strip.h"
#include "ninecell/buffer.h"

namespace ninecell::detail {

/// A hash table from a strip's key to its index. It compares whole keys, so strips that hash alike
/// stay apart. Open addressing, at most half full.
class StripTable {
 public:
  explicit StripTable(Allocator* allocator) : entries_(allocator), old_entries_(allocator) {}

  [[nodiscard]] StripIndex find(const StripKey& key) const { return entries_[place_of(key)].strip; }

  /// The index stored for `key`, which becomes `strip` if there was none. There must be room.
  StripIndex insert(const StripKey& key, StripIndex strip) {
    Entry& entry = entries_[place_of(key)];
    if (entry.strip == kNoStrip) entry = {key, strip};
    return entry.strip;
  }

  /// Makes room for `count` keys in all, keeping those it has. False if memory ran out.
  [[nodiscard]] bool make_room(std::size_t count) {
    if (2 * count < entries_.size()) return true;
    old_entries_.clear();
    if (!old_entries_.append(entries_) || !reserve(count)) return false;
    reset(count);
    for (const Entry& entry : old_entries_) {
      if (entry.strip != kNoStrip) insert(entry.key, entry.strip);
    }
    return true;
  }

  /// Makes sure that `reset(count)` can follow.
  [[nodiscard]] bool reserve(std::size_t count) { return entries_.reserve(size_for(count)); }

  /// Empties the table and sizes it for `count` keys.
  void reset(std::size_t count) {
    entries_.set_size(size_for(count));
    shift_ = 64 - std::countr_zero(entries_.size());
    std::fill(entries_.begin(), entries_.end(), Entry{{}, kNoStrip});
  }

  [[nodiscard]] std::size_t bytes() const {
    return (entries_.capacity() + old_entries_.capacity()) * sizeof(Entry);
  }

 private:
  struct Entry {
    StripKey key;
    StripIndex strip;
  };

  static std::size_t size_for(std::size_t count) { return std::bit_ceil(2 * count + 2); }

  [[nodiscard]] std::size_t place_of(const StripKey& key) const {
    const auto part = [&](int axis) {
      return std::uint64_t{static_cast<std::uint32_t>(key.packed[axis])};
    };
    std::uint64_t hash =
        (part(0) | part(1) << 32) * 0x9E3779B97F4A7C15ULL + part(2) * 0xC2B2AE3D27D4EB4FULL;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93ULL;
    std::size_t place = hash >> shift_;
    while (!(entries_[place].key == key) && entries_[place].strip != kNoStrip)
      place = (place + 1) & (entries_.size() - 1);
    return place;
  }

  Buffer<Entry> entries_;
  Buffer<Entry> old_entries_;
  int shift_ = 0;
};

}  // namespace ninecell::detail
