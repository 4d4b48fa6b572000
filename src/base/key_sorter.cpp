#include "base/key_sorter.h"

#include <algorithm>
#include <bit>

#include "base/hints.h"
#include "base/tasks.h"

namespace ninecell::detail {
namespace {

constexpr std::size_t kRowsPerBand = 8192;
constexpr std::size_t kFitsCache = 1 << 18;  // rows and keys together that need no bands
constexpr std::size_t kMaxBands = 512;
constexpr std::size_t kRowsPerTask = 16384;
constexpr std::size_t kAhead = 16;

}  // namespace

bool KeySorter::reserve_rows(std::size_t rows) {
  keys_.clear();
  order_.clear();
  dealt_.clear();
  return keys_.resize(rows) && order_.resize(rows) && dealt_.resize(rows + kAhead);
}

bool KeySorter::reserve_keys(std::size_t key_count, const Executor* executor) {
  key_count_ = std::max<std::size_t>(key_count, 1);
  tasks_ = task_count(executor, keys_.size(), kRowsPerTask);
  const std::size_t wanted_bands =
      tasks_ == 1 && keys_.size() + key_count_ <= kFitsCache
          ? 1
          : std::clamp<std::size_t>(keys_.size() / kRowsPerBand, 1, kMaxBands);
  band_shift_ = static_cast<int>(std::bit_width((key_count_ - 1) / wanted_bands));
  bands_ = ((key_count_ - 1) >> band_shift_) + 1;
  starts_.clear();
  // The count of keys wavers from tick to tick; a little to spare saves growing again.
  return (key_count_ < starts_.capacity() || starts_.reserve(key_count_ + key_count_ / 8 + 1)) &&
         starts_.resize(key_count_ + 1) && cursors_.resize(tasks_ * wanted_bands);
}

void KeySorter::sort(Executor* executor) {
  starts_[0] = 0;
  if (bands_ == 1) {
    const auto entry_at = [keys = keys_.data()](std::size_t row) {
      return Entry{keys[row], static_cast<std::uint32_t>(row)};
    };
    return sort_band(0, 0, static_cast<std::uint32_t>(keys_.size()), entry_at);
  }
  deal_into_bands(executor);
  const std::uint32_t* band_ends = &cursors_[(tasks_ - 1) * bands_];
  const auto entry_at = [dealt = dealt_.data()](std::size_t i) { return dealt[i]; };
  for_each_share(executor, tasks_, bands_, [&](Share share) {
    for (std::size_t band = share.begin; band < share.end; ++band) {
      sort_band(band, band == 0 ? 0 : band_ends[band - 1], band_ends[band], entry_at);
    }
  });
}

void KeySorter::deal_into_bands(Executor* executor) {
  const std::uint32_t* keys = keys_.data();
  Entry* dealt = dealt_.data();
  for_each_share(executor, tasks_, keys_.size(), [&](Share share) {
    std::uint32_t* counts = &cursors_[share.task * bands_];
    const int shift = band_shift_;
    std::fill_n(counts, bands_, 0);
    for (std::size_t row = share.begin; row < share.end; ++row) {
      ++counts[std::size_t{keys[row]} >> shift];
    }
  });
  std::uint32_t next = 0;
  for (std::size_t band = 0; band < bands_; ++band) {
    for (std::size_t task = 0; task < tasks_; ++task) {
      std::uint32_t& cursor = cursors_[task * bands_ + band];
      next += std::exchange(cursor, next);
    }
  }
  for_each_share(executor, tasks_, keys_.size(), [&](Share share) {
    std::uint32_t* cursors = &cursors_[share.task * bands_];
    const int shift = band_shift_;
    for (std::size_t row = share.begin; row < share.end; ++row) {
      const std::uint32_t key = keys[row];
      Entry* entry = dealt + cursors[std::size_t{key} >> shift]++;
      *entry = {key, static_cast<std::uint32_t>(row)};
      NINECELL_PREFETCH(entry + kAhead);  // the processor cannot follow so many streams itself
    }
  });
}

template <class EntryAt>
void KeySorter::sort_band(std::size_t band, std::uint32_t begin, std::uint32_t end,
                          EntryAt entry_at) {
  // Each key counts one place up, so that its cursor ends as the start of the next key.
  std::uint32_t* cursors = starts_.data() + 1;
  std::uint32_t* order = order_.data();
  const std::size_t first_key = band << band_shift_;
  const std::size_t last_key = std::min((band + 1) << band_shift_, key_count_);

  std::fill(cursors + first_key, cursors + last_key, 0);
  std::fill(order + begin, order + end,
            0);  // brings it into the cache faster than scattering would
  for (std::size_t i = begin; i < end; ++i) ++cursors[entry_at(i).key];
  std::uint32_t next = begin;
  for (std::size_t key = first_key; key < last_key; ++key)
    next += std::exchange(cursors[key], next);
  for (std::size_t i = begin; i < end; ++i) {
    const Entry entry = entry_at(i);
    order[cursors[entry.key]++] = entry.row;
  }
}

std::size_t KeySorter::bytes() const {
  return (keys_.capacity() + order_.capacity() + starts_.capacity() + cursors_.capacity()) *
             sizeof(std::uint32_t) +
         dealt_.capacity() * sizeof(Entry);
}

}  // namespace ninecell::detail
