#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/copier.h"
#include "grid/density.h"
#include "ninecell/item.h"

namespace ninecell::detail {

/// A sample of O(√n) items, and what it says of them all. So few are enough, as with shared
/// birthdays: the sample holds several pairs of cellmates for each cellmate that an item has.
template <int D, class T>
class Sample {
 public:
  explicit Sample(Allocator* allocator)
      : boxes_(allocator), cells_(allocator), values_(allocator) {}

  /// Empties it, with room for a sample of `items`. False if memory ran out.
  [[nodiscard]] bool reset(std::size_t items);
  [[nodiscard]] std::size_t missing() const { return wanted_ - boxes_.size(); }
  /// Where in [0, count) to draw the next item from. The same sizes give the same draws.
  [[nodiscard]] std::size_t next_draw(std::size_t count) { return draw(draws_++, count); }
  void add(const Box<D, T>& box) { static_cast<void>(boxes_.push_back(box)); }  // reserved
  /// Draws a whole sample from valid shapes. False if memory ran out.
  [[nodiscard]] bool draw_from(const Shapes<D, T>& shapes);
  /// Whether nearly all that it drew are still within `distance` of their rows in `shapes`.
  [[nodiscard]] bool still_shows(const Shapes<D, T>& shapes, T distance) const;

  [[nodiscard]] std::size_t items() const { return items_; }
  [[nodiscard]] std::span<const Box<D, T>> boxes() const { return boxes_; }

  /// `centers` holds the centres of all the items. Below 1, `tolerance` finds hot spots sooner.
  [[nodiscard]] Density density(const Box<D, T>& centers, double tolerance);
  /// The longest side that this share of the boxes do not exceed.
  [[nodiscard]] T box_side(double share);
  /// A box around nearly all the centres, and no far outlier.
  [[nodiscard]] Box<D, T> trimmed_bounds();

  void copy(const Sample& from, Copier& copier) {
    copier.require(boxes_.reserve(from.wanted_) && values_.reserve(from.wanted_));
    copier.members(*this, from, &Sample::items_, &Sample::wanted_, &Sample::draws_, &Sample::boxes_,
                   &Sample::cells_);
  }

  [[nodiscard]] std::size_t bytes() const {
    return boxes_.capacity() * sizeof(Box<D, T>) + cells_.capacity() * sizeof(Tally) +
           values_.capacity() * sizeof(T);
  }

 private:
  struct Tally {
    std::uint32_t key;
    std::uint16_t count;
    std::uint16_t first;  ///< The first of the sample that is in it.
  };

  /// What cubes of one size would hold.
  struct Crowding {
    double cellmates = 0;  ///< For each item outside the hot cubes.
    double hot_share = 0;
    Tally fullest{};
  };

  [[nodiscard]] std::size_t draw(std::uint64_t nth, std::size_t count) const;
  [[nodiscard]] Crowding crowding(double side, double tolerance);
  [[nodiscard]] static std::uint32_t key_of(const Box<D, T>& box, double cells_per_unit);
  template <class Measure>
  [[nodiscard]] T quantile(double share, const Measure& measure);

  std::size_t items_ = 0;
  std::size_t wanted_ = 0;
  std::uint64_t draws_ = 0;
  Buffer<Box<D, T>> boxes_;
  Buffer<Tally> cells_;
  Buffer<T> values_;
};

}  // namespace ninecell::detail
