#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "ninecell/buffer.h"
#include "ninecell/item.h"
#include "ninecell/status.h"

namespace ninecell {

/// Gives sparse or 64-bit keys, such as handles or database ids, the dense ids an index needs.
/// Every call is O(1) on average, and a failed one changes nothing.
class NINECELL_API KeyMap {
 public:
  using Key = std::uint64_t;

  explicit KeyMap(Allocator* allocator = nullptr) : entries_(allocator), buckets_(allocator) {}
  KeyMap(KeyMap&& other) noexcept { swap(other); }
  KeyMap& operator=(KeyMap&& other) noexcept {
    swap(other);
    return *this;
  }
  ~KeyMap() = default;

  /// An id for a new key: the one that was freed last, or else the next of 0, 1, 2, ...
  Result<Id> add(Key key);
  /// Frees a key's id, and returns it.
  Result<Id> remove(Key key);
  /// Forgets all keys and keeps the memory.
  void clear();

  [[nodiscard]] std::optional<Id> find(Key key) const;
  /// The key that `add` last returned `id` for, even if it has been removed since.
  [[nodiscard]] Key key_of(Id id) const { return entries_[id].key; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr Id kNone = UINT32_MAX;

  struct Entry {
    Key key;
    Id next;  // In its bucket, or among the free ids.
  };

  [[nodiscard]] std::size_t bucket_of(Key key) const;
  [[nodiscard]] bool grow();
  void swap(KeyMap& other) noexcept;

  Buffer<Entry> entries_;
  Buffer<Id> buckets_;
  Id first_free_ = kNone;
  std::size_t size_ = 0;
};

}  // namespace ninecell
