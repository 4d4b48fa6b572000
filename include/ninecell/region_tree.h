#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "ninecell/detail/packed_tree.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

/// The longest side of a region tree, in cells.
template <int D>
inline constexpr std::int32_t kMaxRegionSide = D == 2 ? 1 << 30 : 1 << 20;
/// The most inner nodes in one region tree.
inline constexpr std::uint64_t kMaxRegionNodes = std::uint64_t{1} << 27;

namespace detail {
template <class Value>
struct Channels {
  using Sample = Value;
  using Sum = std::uint64_t;
  static constexpr std::size_t kCount = 1;
};

template <class Element, std::size_t N>
struct Channels<std::array<Element, N>> {
  using Sample = Element;
  using Sum = std::array<std::uint64_t, N>;
  static constexpr std::size_t kCount = N;
};
}  // namespace detail

/// Fill it with designated initialisers: new fields may be added.
struct RegionTreeOptions {
  /// No channel of any cell will differ from the input by more. 0 is lossless.
  std::uint32_t tolerance = 0;
  Allocator* allocator = nullptr;
};

/// A quadtree over pixels or an octree over voxels, in which a uniform block is one leaf.
///
/// `Value` is `bool`, an unsigned integer of up to 32 bits, or a `std::array` of up to four of them
/// in at most 8 bytes, such as RGBA. Cells run from 0 to `size() - 1` on each axis. Boxes are
/// closed, like all boxes here, and any part of one that lies outside the tree is ignored.
///
/// The leaves depend on the cells alone, never on the order of edits. A failed call changes
/// nothing. Const calls may run in parallel.
template <int D, class Value>
class RegionTree {
  using Sample = typename detail::Channels<Value>::Sample;
  static constexpr detail::region::Format kFormat{D, sizeof(Sample),
                                                  detail::Channels<Value>::kCount};
  static_assert(D == 2 || D == 3);
  static_assert(std::is_unsigned_v<Sample> && sizeof(Sample) <= 4);
  static_assert(sizeof(Value) <= 8 && kFormat.channels <= 4);

 public:
  using Point = ninecell::Point<D, std::int32_t>;
  using Box = ninecell::Box<D, std::int32_t>;
  using Sum = typename detail::Channels<Value>::Sum;  ///< One `std::uint64_t` for each channel.

  struct Leaf {
    Box box;
    Value value;
  };

  /// One leaf of `value`, however vast the size.
  static Result<RegionTree> uniform(Point size, Value value = {}, Allocator* allocator = nullptr) {
    return adopt(size, make_uniform(kFormat, widen(size, 1), pack(value), allocator));
  }

  /// From one value for each cell, with x changing fastest. Each block is made a leaf if some one
  /// value is within the tolerance of all its cells, so no such tree has fewer leaves.
  static Result<RegionTree> from_dense(Point size, std::span<const Value> cells,
                                       const RegionTreeOptions& options = {}) {
    return adopt(size, make_from_dense(kFormat, widen(size, 1), std::as_bytes(cells),
                                       options.tolerance, options.allocator));
  }

  /// The reverse of `from_dense`. `cells` must have room for exactly the tree's cells.
  Status to_dense(std::span<Value> cells) const;

  /// A copy that holds no spare memory.
  Result<RegionTree> clone() const { return union_with(*this); }

  [[nodiscard]] Point size() const { return size_; }
  [[nodiscard]] Box bounds() const {
    return {{}, narrow({size_.x - 1, size_.y - 1, size_[D - 1] - 1})};
  }
  /// Takes time proportional to the answer.
  [[nodiscard]] std::uint64_t leaf_count() const { return detail::region::leaf_count(*tree_); }
  /// All the memory held, including nodes that merging freed for reuse.
  [[nodiscard]] std::uint64_t bytes() const { return detail::region::bytes(*tree_); }

  // One cell: O(depth). A cell outside the tree is an error.

  Result<Value> get(Point at) const {
    const auto packed = detail::region::get(*tree_, widen(at));
    if (!packed.ok()) return packed.status();
    return detail::region::unpack<Value>(packed.value());
  }
  Status set(Point at, Value value) { return detail::region::set(*tree_, widen(at), pack(value)); }

  // A box: time proportional to the leaves it meets or makes.

  /// The leaves needed grow with the box's surface. One that would pass `kMaxRegionNodes` is
  /// refused before any is made.
  Status fill(const Box& box, Value value) {
    return detail::region::fill(*tree_, widen(box), pack(value));
  }
  /// The cells that are not zero.
  Result<std::uint64_t> count(const Box& box) const {
    return detail::region::count(*tree_, widen(box), 0, /*equal=*/false);
  }
  /// The cells that equal `value`.
  Result<std::uint64_t> count(const Box& box, Value value) const {
    return detail::region::count(*tree_, widen(box), pack(value), /*equal=*/true);
  }
  /// Exact. A sum that needs more than 64 bits is an error.
  Result<Sum> sum(const Box& box) const;

  /// Visits the leaves in Z order, each cut to the box.
  Status for_each_leaf(const Box& box, Visitor<Leaf> visitor) const {
    return detail::region::for_each_leaf(
        *tree_, widen(box), [&](const detail::region::Extent& part, detail::region::Packed value) {
          return visitor(
              {{narrow(part.min), narrow(part.max)}, detail::region::unpack<Value>(value)});
        });
  }
  void for_each_leaf(Visitor<Leaf> visitor) const { for_each_leaf(bounds(), visitor).check(); }

  // Masks of one size. A cell is in a mask if it is not zero, and keeps its value in the result.
  // Where both have a value, this tree's wins.

  Result<RegionTree> union_with(const RegionTree& other) const {
    return adopt(size_, combine(*tree_, *other.tree_, Operation::kUnion));
  }
  Result<RegionTree> intersection_with(const RegionTree& other) const {
    return adopt(size_, combine(*tree_, *other.tree_, Operation::kIntersection));
  }
  Result<RegionTree> difference_with(const RegionTree& other) const {
    return adopt(size_, combine(*tree_, *other.tree_, Operation::kDifference));
  }

 private:
  using Operation = detail::region::MaskOperation;

  RegionTree(Point size, detail::region::TreePtr tree) : tree_(std::move(tree)), size_(size) {}

  static Result<RegionTree> adopt(Point size, Result<detail::region::TreePtr> tree) {
    if (!tree.ok()) return tree.status();
    return RegionTree(size, std::move(tree).value());
  }
  static detail::region::Packed pack(const Value& value) { return detail::region::pack(value); }
  static detail::region::Coord widen(Point at, std::int32_t flat_z = 0) {
    return {at.x, at.y, D == 3 ? at[D - 1] : flat_z};
  }
  static detail::region::Extent widen(const Box& box) { return {widen(box.min), widen(box.max)}; }
  static Point narrow(detail::region::Coord at) {
    Point narrowed;
    for (int axis = 0; axis < D; ++axis) narrowed[axis] = at[axis];
    return narrowed;
  }

  detail::region::TreePtr tree_;
  Point size_;
};

template <int D, class Value>
Status RegionTree<D, Value>::to_dense(std::span<Value> cells) const {
  const auto width = static_cast<std::uint64_t>(size_.x);
  const auto height = static_cast<std::uint64_t>(size_.y);
  if (cells.size() != width * height * static_cast<std::uint64_t>(widen(size_, 1).z)) {
    return {Code::kInvalidArgument, "the array does not have one value for each cell"};
  }
  for_each_leaf([&](const Leaf& leaf) {
    const detail::region::Extent box = widen(leaf.box);
    const Value value = leaf.value;
    for (std::int32_t z = box.min.z; z <= box.max.z; ++z) {
      for (std::int32_t y = box.min.y; y <= box.max.y; ++y) {
        const auto row = static_cast<std::uint64_t>(z) * height + static_cast<std::uint64_t>(y);
        Value* first = cells.data() + row * width;
        for (std::int32_t x = box.min.x; x <= box.max.x; ++x) first[x] = value;
      }
    }
    return true;
  });
  return {};
}

template <int D, class Value>
auto RegionTree<D, Value>::sum(const Box& box) const -> Result<Sum> {
  const auto sums = detail::region::sum(*tree_, widen(box));
  if (!sums.ok()) return sums.status();
  Sum used;
  std::memcpy(&used, sums.value().data(), sizeof(Sum));
  return used;
}

template <class Value>
using RegionQuadtree = RegionTree<2, Value>;
template <class Value>
using RegionOctree = RegionTree<3, Value>;

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
