#pragma once

#include <cstddef>
#include <cstdint>

#include "ninecell/buffer.h"
#include "ninecell/executor.h"

namespace ninecell::detail {

/// A stable counting sort of rows by small integer keys. Every bulk build and batch starts here.
///
/// A large sort first deals the rows into bands of nearby keys, then sorts each band while it sits
/// in the cache. Bands are independent, so threads share the work and the result stays the same.
class KeySorter {
 public:
  explicit KeySorter(Allocator* allocator)
      : keys_(allocator),
        order_(allocator),
        starts_(allocator),
        dealt_(allocator),
        cursors_(allocator) {}

  /// Makes room for the keys of `rows` rows. False if memory ran out.
  [[nodiscard]] bool reserve_rows(std::size_t rows);
  /// Makes room to sort by keys below `key_count`. False if memory ran out.
  [[nodiscard]] bool reserve_keys(std::size_t key_count, const Executor* executor);

  /// Write each row's key here, then call `sort`.
  std::uint32_t* keys() { return keys_.data(); }
  [[nodiscard]] const std::uint32_t* keys() const { return keys_.data(); }
  void sort(Executor* executor);

  /// The rows by key.
  [[nodiscard]] const std::uint32_t* order() const { return order_.data(); }
  /// The rows with key k are `order()[starts()[k]]` up to `order()[starts()[k + 1]]`.
  [[nodiscard]] const std::uint32_t* starts() const { return starts_.data(); }

  [[nodiscard]] std::size_t key_count() const { return key_count_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Entry {
    std::uint32_t key;
    std::uint32_t row;
  };

  void deal_into_bands(Executor* executor);
  template <class EntryAt>
  void sort_band(std::size_t band, std::uint32_t begin, std::uint32_t end, EntryAt entry_at);

  Buffer<std::uint32_t> keys_;
  Buffer<std::uint32_t> order_;
  Buffer<std::uint32_t> starts_;
  Buffer<Entry> dealt_;
  Buffer<std::uint32_t> cursors_;  // for each task, where it writes next in each band
  std::size_t key_count_ = 0;
  std::size_t tasks_ = 1;
  std::size_t bands_ = 1;
  int band_shift_ = 0;
};

}  // namespace ninecell::detail
