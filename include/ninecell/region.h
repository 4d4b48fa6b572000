#pragma once

#include <cstddef>
#include <cstdint>

#include "ninecell/geometry.h"
#include "ninecell/sight.h"
#include "ninecell/strided.h"

namespace ninecell {

/// A borrowed `Box`, `Sphere`, `Frustum` or `Cone`: what a query asks about. Use it as a parameter
/// type only. A query box may have infinite sides; `Box{p, p}` finds the boxes that hold `p`.
template <int D, class T>
class Region {
 public:
  Region(const Box<D, T>& box) : shape_(&box), kind_(Kind::kBox) {}
  Region(const Sphere<D, T>& sphere) : shape_(&sphere), kind_(Kind::kSphere) {}
  Region(const Frustum<D, T>& frustum) : shape_(&frustum), kind_(Kind::kFrustum) {}
  Region(const Cone<D, T>& cone) : shape_(&cone), kind_(Kind::kCone) {}

  /// Calls `function` with the shape as its own type.
  template <class Function>
  auto visit(Function&& function) const {
    if (kind_ == Kind::kSphere) return function(*static_cast<const Sphere<D, T>*>(shape_));
    if (kind_ == Kind::kBox) return function(*static_cast<const Box<D, T>*>(shape_));
    if (kind_ == Kind::kFrustum) return function(*static_cast<const Frustum<D, T>*>(shape_));
    return function(*static_cast<const Cone<D, T>*>(shape_));
  }

 private:
  enum class Kind : std::uint8_t { kBox, kSphere, kFrustum, kCone };

  const void* shape_;
  Kind kind_;
};

/// A borrowed container of boxes, spheres, frusta or cones: a batch of queries.
template <int D, class T>
class Regions {
 public:
  template <class Container>
    requires requires(const Container& shapes) { Region<D, T>(shapes.data()[shapes.size()]); }
  Regions(const Container& shapes)
      : first_(shapes.data()), count_(shapes.size()), at_([](const void* first, std::size_t row) {
          return Region<D, T>(static_cast<decltype(shapes.data())>(const_cast<void*>(first))[row]);
        }) {}

  [[nodiscard]] std::size_t size() const { return count_; }
  Region<D, T> operator[](std::size_t row) const { return at_(first_, row); }

 private:
  const void* first_;
  std::size_t count_;
  Region<D, T> (*at_)(const void*, std::size_t);
};

}  // namespace ninecell
