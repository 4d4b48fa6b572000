#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "geometry/checks.h"
#include "ninecell/buffer.h"
#include "ninecell/item.h"

namespace ninecell::detail {

/// Judges how full the cells of a grid would be, from a sample of O(√n) items. That is enough, as
/// with shared birthdays: the sample holds about 32 pairs of cellmates for each that an item has.
template <int D, class T>
class Census {
 public:
  explicit Census(Allocator* allocator) : sample_(allocator), cells_(allocator) {}

  /// False if memory ran out or a sampled shape is invalid.
  [[nodiscard]] bool take(const Shapes<D, T>& shapes) {
    items_ = shapes.size();
    const auto wanted = static_cast<std::size_t>(8 * std::sqrt(static_cast<double>(items_)));
    const std::size_t count = std::min(items_, wanted);
    if (!sample_.resize(count) || !cells_.resize(std::bit_ceil(2 * count))) return false;
    bool is_valid = true;
    extent_ = nowhere<D, T>();
    for (std::size_t i = 0; i < count; ++i) {
      // With replacement, so that rows in spatial order meet their neighbours as often as any do.
      const Box<D, T> box = shapes[count == items_ ? i : (scramble(i + 1) >> 32) * items_ >> 32];
      is_valid &= check_box(box).ok();
      sample_[i] = center(box);
      enclose(extent_, box);
    }
    return is_valid;
  }

  /// How many others share a cell with an item, on average. Those at the very place of a cell's
  /// first item are left out, since no structure can part them.
  [[nodiscard]] double cellmates(double cell_size) {
    std::ranges::fill(cells_, Tally{});
    std::size_t pairs = 0;
    for (std::uint32_t i = 0; i < sample_.size(); ++i) {
      Tally& cell = tally_for(key_of(sample_[i], 1 / cell_size));
      if (cell.count == 0) cell.first = i;
      if (cell.count == 0 || sample_[cell.first] != sample_[i]) pairs += cell.count++;
    }
    const auto sampled = static_cast<double>(sample_.size());
    return 2 * static_cast<double>(pairs) * static_cast<double>(items_) / (sampled * sampled);
  }

  /// The share of the items that live where cells of this size are almost all empty.
  [[nodiscard]] double strays(double cell_size) {
    const auto sampled = static_cast<double>(sample_.size());
    // Cells this much larger hold eight sampled items where the given ones hold one item.
    const double larger = cell_size * std::pow(8 * static_cast<double>(items_) / sampled, 1.0 / D);
    std::ranges::fill(cells_, Tally{});
    for (const Point<D, T>& point : sample_) ++tally_for(key_of(point, 1 / larger)).count;
    return static_cast<double>(std::ranges::count(cells_, 1U, &Tally::count)) / sampled;
  }

  [[nodiscard]] const Box<D, T>& extent() const { return extent_; }
  [[nodiscard]] double width() const { return longest_side(extent_); }

  [[nodiscard]] std::size_t bytes() const {
    return sample_.capacity() * sizeof(Point<D, T>) + cells_.capacity() * sizeof(Tally);
  }

 private:
  struct Tally {
    std::uint64_t key = 0;
    std::uint32_t count = 0;
    std::uint32_t first = 0;
  };

  static std::uint64_t scramble(std::uint64_t bits) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    bits *= kGoldenRatio;
    return (bits ^ (bits >> 32)) * kGoldenRatio;
  }

  static std::uint64_t key_of(const Point<D, T>& point, double cells_per_unit) {
    std::uint64_t key = 0;
    for (int axis = 0; axis < D; ++axis) {
      const double cell = std::clamp(point[axis] * cells_per_unit, -1e18, 1e18);
      key =
          scramble(key + static_cast<std::uint64_t>(static_cast<std::int64_t>(cell) - (cell < 0)));
    }
    return key;
  }

  Tally& tally_for(std::uint64_t key) {
    const std::size_t last = cells_.size() - 1;
    std::size_t place = (key >> 32) & last;
    while (cells_[place].count > 0 && cells_[place].key != key) place = (place + 1) & last;
    cells_[place].key = key;
    return cells_[place];
  }

  std::size_t items_ = 0;
  Box<D, T> extent_;
  Buffer<Point<D, T>> sample_;
  Buffer<Tally> cells_;
};

}  // namespace ninecell::detail
