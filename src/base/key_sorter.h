#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "base/hints.h"
#include "base/tasks.h"
#include "ninecell/buffer.h"

namespace ninecell::detail {

/// Rows of a bulk build that are worth a task of their own.
inline constexpr std::size_t kBuildGrain = 16384;

/// A stable counting sort of rows by small integer keys. Every bulk build and batch starts here.
///
/// A large sort first deals the rows into bands of nearby keys, then sorts each band while it sits
/// in the cache. Each row takes its load along, since fetching that afterwards would miss the cache
/// every time. Bands are independent, so threads share the work and the result stays the same.
class KeySorter {
 public:
  explicit KeySorter(Allocator* allocator)
      : keys_(allocator), starts_(allocator), dealt_(allocator), cursors_(allocator) {}

  /// Makes room for the keys of `rows` rows. False if memory ran out.
  [[nodiscard]] bool reserve_rows(std::size_t rows) {
    keys_.clear();
    return keys_.resize(rows);
  }
  /// Makes room to sort those rows, each with `load_bytes`, by keys below `key_count`.
  [[nodiscard]] bool reserve_sort(std::size_t key_count, std::size_t load_bytes,
                                  const Executor* executor);

  /// Write each row's key here, then call `sort`.
  std::span<std::uint32_t> keys() { return keys_; }

  struct Nothing {};
  static constexpr auto kNoLoad = [](std::size_t /*row*/) { return Nothing{}; };

  /// Calls `unload(place, entry, turn)` for each row. An entry has the `row`, its `key` and its
  /// `load`. Turns count the rows band by band.
  template <class Load, class Unload>
  void sort(Executor* executor, const Load& load, const Unload& unload);
  /// Once after a sort with bands: calls `visit(row, key, values[turn])`, from row to row.
  template <class Visit>
  void undo(Executor* executor, const std::uint32_t* values, const Visit& visit);
  /// Writes the rows to `order` by key.
  void sort(std::uint32_t* order, Executor* executor);

  /// The rows with key k have the places from `starts()[k]` up to `starts()[k + 1]`.
  [[nodiscard]] std::span<const std::uint32_t> starts() const { return starts_; }

  /// Whether the sort is so small that it needs no bands, and a load is cheap to fetch later.
  [[nodiscard]] bool fits_cache() const { return bands_ == 1; }

  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::size_t kBytesAhead = 128;

  template <class Value>
  struct Entry {
    [[no_unique_address]] Value load;
    std::uint32_t row;
    std::uint32_t key;
  };

  void measure_bands(Executor* executor);
  void clear_counts(std::size_t band);
  void turn_counts_into_cursors(std::size_t band, std::uint32_t begin);
  template <class EntryAt, class Unload>
  void sort_band(Share band, EntryAt entry_at, Unload unload);

  Buffer<std::uint32_t> keys_;
  Buffer<std::uint32_t> starts_;
  Buffer<std::byte> dealt_;
  Buffer<std::uint32_t> cursors_;  // for each task, where it writes next in each band
  std::size_t tasks_ = 1;
  std::size_t bands_ = 1;
  int band_shift_ = 0;
};

template <class Load, class Unload>
void KeySorter::sort(Executor* executor, const Load& load, const Unload& unload) {
  using Dealt = Entry<decltype(load(0))>;
  const auto entry_of = [load, keys = keys_.data()](std::size_t row) {
    return Dealt{load(row), static_cast<std::uint32_t>(row), keys[row]};
  };
  starts_[0] = 0;
  if (bands_ == 1) return sort_band({0, 0, keys_.size()}, entry_of, unload);

  measure_bands(executor);
  auto* dealt = reinterpret_cast<Dealt*>(dealt_.data());
  for_each_share(executor, tasks_, keys_.size(), [this, dealt, entry_of](Share rows) {
    std::uint32_t* cursors = &cursors_[rows.task * bands_];
    const int shift = band_shift_;
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      const Dealt entry = entry_of(row);
      Dealt* place = dealt + cursors[std::size_t{entry.key} >> shift]++;
      *place = entry;
      // The processor cannot follow so many streams itself.
      NINECELL_PREFETCH(reinterpret_cast<std::byte*>(place) + kBytesAhead);
    }
  });

  const std::uint32_t* ends = &cursors_[(tasks_ - 1) * bands_];
  const auto dealt_at = [dealt](std::size_t i) -> const Dealt& { return dealt[i]; };
  for_each_share(executor, tasks_, bands_, [&](Share bands) {
    for (std::size_t band = bands.begin; band < bands.end; ++band) {
      sort_band({band, band == 0 ? 0 : ends[band - 1], ends[band]}, dealt_at, unload);
    }
  });
}

template <class Visit>
void KeySorter::undo(Executor* executor, const std::uint32_t* values, const Visit& visit) {
  for_each_share(executor, tasks_, keys_.size(), [this, values, visit](Share rows) {
    std::uint32_t* cursors = &cursors_[rows.task * bands_];
    const std::uint32_t* keys = keys_.data();
    const int shift = band_shift_;
    for (std::size_t row = rows.end; row-- > rows.begin;) {
      const std::uint32_t turn = --cursors[std::size_t{keys[row]} >> shift];
      NINECELL_PREFETCH(values + turn - std::min<std::uint32_t>(turn, kBytesAhead / 4));
      visit(row, keys[row], values[turn]);
    }
  });
}

template <class EntryAt, class Unload>
void KeySorter::sort_band(Share band, EntryAt entry_at, Unload unload) {
  // Each key counts one place up, so that its cursor ends as the start of the next key.
  std::uint32_t* cursors = starts_.data() + 1;
  clear_counts(band.task);
  for (std::size_t i = band.begin; i < band.end; ++i) ++cursors[entry_at(i).key];
  turn_counts_into_cursors(band.task, static_cast<std::uint32_t>(band.begin));
  for (std::size_t i = band.begin; i < band.end; ++i) {
    const auto entry = entry_at(i);
    unload(cursors[entry.key]++, entry, i);
  }
}

}  // namespace ninecell::detail
