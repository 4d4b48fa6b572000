#include "base/key_sorter.h"

#include <bit>

namespace ninecell::detail {
namespace {

constexpr std::size_t kRowsPerBand = 4096;
constexpr std::size_t kFitsCache = 1 << 20;  // rows and keys together that need no bands
constexpr std::size_t kMaxBands = 512;

}  // namespace

bool KeySorter::reserve_sort(std::size_t key_count, std::size_t load_bytes,
                             const Executor* executor) {
  const std::size_t rows = keys_.size();
  key_count = std::max<std::size_t>(key_count, 1);
  const bool is_small = rows + key_count <= kFitsCache;
  // Bands double the work of a small sort, which two threads would not win back.
  const bool has_few_threads = executor == nullptr || executor->concurrency() <= 2;
  tasks_ = is_small && has_few_threads ? 1 : task_count(executor, rows, kBuildGrain);
  const std::size_t wanted_bands =
      is_small && tasks_ == 1 ? 1 : std::clamp<std::size_t>(rows / kRowsPerBand, 1, kMaxBands);
  band_shift_ = static_cast<int>(std::bit_width((key_count - 1) / wanted_bands));
  bands_ = ((key_count - 1) >> band_shift_) + 1;
  starts_.clear();
  // The count of keys wavers from tick to tick; a little to spare saves growing again.
  if (key_count >= starts_.capacity() && !starts_.reserve(key_count + key_count / 8 + 1)) {
    return false;
  }
  starts_.set_size(key_count + 1);
  return wanted_bands == 1 ||
         (cursors_.resize(tasks_ * wanted_bands) &&
          dealt_.reserve(rows * (load_bytes + 2 * sizeof(std::uint32_t)) + kBytesAhead));
}

void KeySorter::sort(std::uint32_t* order, Executor* executor) {
  sort(executor, kNoLoad,
       [order](std::uint32_t place, const auto& entry, std::size_t) { order[place] = entry.row; });
}

/// Leaves each task's cursors at its share of each band.
void KeySorter::measure_bands(Executor* executor) {
  for_each_share(executor, tasks_, keys_.size(), [&](Share rows) {
    const std::uint32_t* keys = keys_.data();
    std::uint32_t* counts = &cursors_[rows.task * bands_];
    const int shift = band_shift_;
    std::fill_n(counts, bands_, 0);
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      ++counts[std::size_t{keys[row]} >> shift];
    }
  });
  std::uint32_t next = 0;
  for (std::size_t band = 0; band < bands_; ++band) {
    for (std::size_t task = 0; task < tasks_; ++task) {
      next += std::exchange(cursors_[task * bands_ + band], next);
    }
  }
}

void KeySorter::clear_counts(std::size_t band) {
  std::uint32_t* counts = starts_.data() + 1;
  std::fill(counts + (band << band_shift_),
            counts + std::min((band + 1) << band_shift_, starts_.size() - 1), 0);
}

void KeySorter::turn_counts_into_cursors(std::size_t band, std::uint32_t begin) {
  std::uint32_t* counts = starts_.data() + 1;
  const std::size_t last_key = std::min((band + 1) << band_shift_, starts_.size() - 1);
  NINECELL_UNROLL(8)
  for (std::size_t key = band << band_shift_; key < last_key; ++key) {
    begin += std::exchange(counts[key], begin);
  }
}

std::size_t KeySorter::bytes() const {
  return (keys_.capacity() + starts_.capacity() + cursors_.capacity()) * sizeof(std::uint32_t) +
         dealt_.capacity();
}

}  // namespace ninecell::detail
