#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "ninecell/buffer.h"
#include "ninecell/item.h"
#include "ninecell/status.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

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
  /// Like `remove`, but no other key gets the id until `recycle`. So `key_of` still names the key
  /// in the events that report its going.
  Result<Id> retire(Key key);
  /// Frees the ids of all retired keys.
  void recycle();
  /// Forgets all keys and keeps the memory.
  void clear();
  /// Becomes an exact copy, which hands out the same ids from here on.
  Status copy_from(const KeyMap& other);

  [[nodiscard]] std::optional<Id> find(Key key) const;
  /// The key that `add` last returned `id` for, even if it has been removed since.
  [[nodiscard]] Key key_of(Id id) const { return entries_[id].key; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr Id kNone = UINT32_MAX;

  struct Entry {
    Key key;
    Id next;  // In its bucket, or among the free or the retired ids.
    bool is_in_use;
  };

  [[nodiscard]] std::size_t bucket_of(Key key) const;
  Result<Id> unlink(Key key, Id& list);
  [[nodiscard]] bool grow();
  void swap(KeyMap& other) noexcept;

  Buffer<Entry> entries_;
  Buffer<Id> buckets_;
  Id first_free_ = kNone;
  Id first_retired_ = kNone;
  std::size_t size_ = 0;
};

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
