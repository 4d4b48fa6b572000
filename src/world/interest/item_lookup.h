#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "base/copier.h"
#include "base/hints.h"
#include "geometry/round.h"
#include "index/index_access.h"
#include "ninecell/index.h"

namespace ninecell::detail {

/// Bit for bit what `squared_distance` gives for two points.
template <int D, class T>
NINECELL_INLINE T square_between(const Point<D, T>& a, const Point<D, T>& b) {
  T sum = (a.x - b.x) * (a.x - b.x);
  for (int axis = 1; axis < D; ++axis) sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  return sum;
}

/// Measures to items by id. If it will be asked about most of them, it first copies them into a
/// table, which spares two virtual calls and several cache lines for each question.
///
/// An absent id reads as an item with mask 0.
template <int D, class T>
class ItemLookup {
 public:
  explicit ItemLookup(Allocator* allocator)
      : corners_(allocator), extents_(allocator), masks_(allocator) {}

  /// Leaves the table as it is.
  void attach(const Index<D, T>& index) {
    index_ = &index;
    is_plain_ = IndexAccess::settings(index).has_space_of({});
  }

  /// Copies the items with ids below `table_size`. The rest are looked up in the index. False if
  /// memory ran out.
  [[nodiscard]] bool fill(std::size_t table_size) {
    corners_.clear();
    masks_.clear();
    extents_.clear();
    has_shapes_ = false;
    greatest_radius_ = 0;
    if (table_size == 0) return true;
    if (!grow(table_size)) return false;
    bool has_room = true;
    index_->for_each([&](const Item<D, T>& item) {
      if (item.id >= corners_.size()) return true;
      if (has_shapes_ || !is_bare_point(item)) [[unlikely]] {
        has_room = put_shape(item);
        return has_room;
      }
      corners_[item.id] = item.box.min;
      masks_[item.id] = item.mask;
      return true;
    });
    return has_room;
  }

  /// Lets the table hold the ids below `size`. False if memory ran out.
  [[nodiscard]] bool grow(std::size_t size) {
    const std::size_t known = corners_.size();
    if (size <= known) return true;
    if (!corners_.reserve(size) || !masks_.reserve(size)) return false;
    if (has_shapes_) {
      if (!extents_.resize(size)) return false;
      std::fill(extents_.begin() + known, extents_.end(), Extent{});
    }
    corners_.set_size(size);
    masks_.set_size(size);
    std::fill(corners_.begin() + known, corners_.end(), kNowhere);
    std::fill(masks_.begin() + known, masks_.end(), 0);
    return true;
  }

  /// Lets it hold boxes and round items. False if memory ran out.
  [[nodiscard]] bool admit_shapes() {
    if (has_shapes_) return true;
    if (!extents_.resize(corners_.size())) return false;
    std::ranges::transform(corners_, extents_.begin(),
                           [](const Point<D, T>& point) { return Extent{point, 0}; });
    has_shapes_ = true;
    return true;
  }

  NINECELL_INLINE void put(const Item<D, T>& item) {
    corners_[item.id] = item.mask == 0 ? kNowhere : item.box.min;
    masks_[item.id] = item.mask;
    if (!has_shapes_) return;
    extents_[item.id] = {item.box.max, item.radius};
    greatest_radius_ = std::max(greatest_radius_, item.radius);
  }

  [[nodiscard]] const Index<D, T>& index() const { return *index_; }
  [[nodiscard]] bool is_plain() const { return is_plain_; }
  [[nodiscard]] bool has_shapes() const { return has_shapes_; }
  /// No item in the table has a greater one.
  [[nodiscard]] T greatest_radius() const { return greatest_radius_; }
  /// The table's lowest corners, by id.
  [[nodiscard]] std::span<const Point<D, T>> corners() const { return corners_; }

  NINECELL_INLINE Item<D, T> operator[](Id id) const {
    if (id >= corners_.size()) return from_index(id);
    if (!has_shapes_) return {id, {corners_[id], corners_[id]}, masks_[id]};
    return {id, {corners_[id], extents_[id].max}, masks_[id], extents_[id].radius};
  }
  [[nodiscard]] Item<D, T> from_index(Id id) const { return index_->find(id).value_or(absent(id)); }
  static Item<D, T> absent(Id id) { return {id, {}, 0}; }

  NINECELL_INLINE void prefetch(Id id) const {
    if (id < corners_.size()) NINECELL_PREFETCH(&corners_[id]);
  }

  NINECELL_INLINE void prefetch_whole(Id id) const {
    NINECELL_PREFETCH(&corners_[id]);
    NINECELL_PREFETCH(&masks_[id]);
  }

  [[nodiscard]] NINECELL_INLINE T distance(const Item<D, T>& a, const Item<D, T>& b) const {
    return is_plain_ ? distance_between(a, b) : index_->distance_between(a, b);
  }

  /// Tests whether an id is present, admitted by a mask, and within a radius of some item.
  struct RangeTest {
    const ItemLookup* items;
    const Point<D, T>* points;  ///< Null unless all items are plain points in the table.
    Point<D, T> center;
    Id from;
    T radius;
    T limit;
    Mask mask;

    NINECELL_INLINE bool operator()(Id id) const {
      if (points == nullptr) [[unlikely]]
        return items->is_in_range(from, id, radius, mask);
      const bool is_near = is_close(id);
      return mask == kAllMasks ? is_near : is_near & ((items->masks_[id] & mask) != 0);
    }

    /// Whether `is_close` alone gives the answer.
    [[nodiscard]] bool is_simple() const { return points != nullptr && mask == kAllMasks; }
    [[nodiscard]] NINECELL_INLINE bool is_close(Id id) const {
      return square_between(points[id], center) <= limit;
    }
  };

  /// For ids below `id_end`.
  [[nodiscard]] NINECELL_INLINE RangeTest range_test(Id from, T radius, Mask mask,
                                                     std::size_t id_end) const {
    if (!is_plain_ || has_shapes_ || id_end > corners_.size())
      return {this, nullptr, {}, from, radius, 0, mask};
    return {this, corners_.data(), corners_[from], from, radius, squared_limit(radius), mask};
  }

  void copy(const ItemLookup& from, Copier& copier) {
    copier.members(*this, from, &ItemLookup::corners_, &ItemLookup::extents_, &ItemLookup::masks_,
                   &ItemLookup::greatest_radius_, &ItemLookup::has_shapes_);
  }

 private:
  struct Extent {
    Point<D, T> max;
    T radius;
  };

  // No distance from here is in range.
  static constexpr Point<D, T> kNowhere = [] {
    Point<D, T> point;
    point.x = std::numeric_limits<T>::quiet_NaN();
    return point;
  }();

  [[nodiscard]] NINECELL_NOINLINE bool put_shape(const Item<D, T>& item) {
    if (!admit_shapes()) return false;
    put(item);
    return true;
  }

  [[nodiscard]] bool is_in_range(Id from, Id id, T radius, Mask mask) const {
    const Item<D, T> item = (*this)[id];
    return (item.mask & mask) != 0 && distance((*this)[from], item) <= radius;
  }

  const Index<D, T>* index_ = nullptr;
  Buffer<Point<D, T>> corners_;
  Buffer<Extent> extents_;  // only if there are boxes or round items
  Buffer<Mask> masks_;
  T greatest_radius_ = 0;
  bool is_plain_ = false;
  bool has_shapes_ = false;
};

}  // namespace ninecell::detail
