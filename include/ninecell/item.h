#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include "ninecell/geometry.h"
#include "ninecell/strided.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

/// The caller's own key for an item, such as an entity index or a row number. Keep ids dense: an
/// index spends up to eight bytes on every id below the largest.
using Id = std::uint32_t;

/// Up to 32 categories. An item matches a query if their masks share a bit. Never 0 on an item.
using Mask = std::uint32_t;

inline constexpr Mask kDefaultMask = 1;
inline constexpr Mask kAllMasks = ~Mask{0};
/// No item has this id.
inline constexpr Id kNoId = ~Id{0};

/// What an index holds: a box, a point (`box.min == box.max`), or a point with a radius, which is a
/// circle or sphere. A structured binding takes `[id, box, mask]`.
template <int D, class T>
struct Item {
  Id id = 0;
  Box<D, T> box;
  Mask mask = kDefaultMask;
  T radius = 0;

  static constexpr Item round(Id id, const Sphere<D, T>& sphere, Mask mask = kDefaultMask) {
    return {id, {sphere.center, sphere.center}, mask, sphere.radius};
  }

  template <std::size_t kField, class Self>
    requires std::is_same_v<std::remove_cvref_t<Self>, Item>
  friend constexpr decltype(auto) get(Self&& item) {
    constexpr std::tuple kFields(&Item::id, &Item::box, &Item::mask);
    return std::forward<Self>(item).*std::get<kField>(kFields);
  }
};

enum class Action : std::uint8_t {
  kInsert,   ///< The id must be new.
  kMove,     ///< The id must be present. Sets its shape, and keeps its mask.
  kReplace,  ///< The id must be present. Sets its shape and its mask.
  kRemove,   ///< The id must be present. Only the id is read.
};

/// One entry of `Index::apply`.
template <int D, class T>
struct Change {
  Action action = Action::kInsert;
  Item<D, T> item;
};

/// Borrowed points, boxes or spheres for a bulk update. Converts from a container of any of them.
template <int D, class T>
class Shapes {
 public:
  Shapes() = default;
  Shapes(Strided<Point<D, T>> points) : min_(points), max_(points) {}
  Shapes(Strided<Point<D, T>> min, Strided<Point<D, T>> max) : min_(min), max_(max), boxes_(true) {}

  template <detail::ArrayOf<Point<D, T>> Container>
  Shapes(const Container& points) : Shapes(Strided<Point<D, T>>(points)) {}

  template <detail::ArrayOf<Box<D, T>> Container>
  Shapes(const Container& boxes) : boxes_(true) {
    if (boxes.size() == 0) return;
    min_ = {&boxes.data()->min, boxes.size(), sizeof(Box<D, T>)};
    max_ = {&boxes.data()->max, boxes.size(), sizeof(Box<D, T>)};
  }

  template <detail::ArrayOf<Sphere<D, T>> Container>
  Shapes(const Container& spheres) {
    if (spheres.size() == 0) return;
    min_ = max_ = {&spheres.data()->center, spheres.size(), sizeof(Sphere<D, T>)};
    radii_ = {&spheres.data()->radius, spheres.size(), sizeof(Sphere<D, T>)};
  }

  /// The same with a radius for each, which must be 0 for a box.
  [[nodiscard]] Shapes with_radii(Strided<T> radii) const {
    Shapes round = *this;
    round.radii_ = radii;
    return round;
  }

  [[nodiscard]] std::size_t size() const { return min_.size(); }
  [[nodiscard]] bool are_boxes() const { return boxes_; }
  [[nodiscard]] const Strided<Point<D, T>>& min() const { return min_; }
  [[nodiscard]] const Strided<Point<D, T>>& max() const { return max_; }
  Box<D, T> operator[](std::size_t row) const { return {read(min_, row), read(max_, row)}; }
  /// Empty if all are 0.
  [[nodiscard]] const Strided<T>& radii() const { return radii_; }
  [[nodiscard]] T radius(std::size_t row) const { return radii_.empty() ? 0 : radii_[row]; }

 private:
  // Axis by axis, since compilers take a copy of three through the stack.
  static Point<D, T> read(const Strided<Point<D, T>>& points, std::size_t row) {
    const Strided<T> axes(points.address(row), D);
    Point<D, T> point;
    for (int axis = 0; axis < D; ++axis) point[axis] = axes[axis];
    return point;
  }

  Strided<Point<D, T>> min_;
  Strided<Point<D, T>> max_;
  Strided<T> radii_;
  bool boxes_ = false;
};

}  // namespace ninecell
/// @cond
template <int D, class T>
struct std::tuple_size<ninecell::Item<D, T>> : std::integral_constant<std::size_t, 3> {};

template <std::size_t kField, int D, class T>
struct std::tuple_element<kField, ninecell::Item<D, T>>
    : std::tuple_element<kField, std::tuple<ninecell::Id, ninecell::Box<D, T>, ninecell::Mask>> {};
/// @endcond

#include "ninecell/detail/restore_macros.h"
