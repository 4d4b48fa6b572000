#pragma once

#include <cstddef>
#include <cstdint>

#include "ninecell/geometry.h"
#include "ninecell/shapes.h"
#include "ninecell/sight.h"
#include "ninecell/status.h"
#include "ninecell/strided.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

template <int D, class T>
class Region;

namespace detail {
/// Calls `function` with the shape as its own type, whichever that is.
template <int D, class T, class Function>
auto visit_shape(Region<D, T> region, Function&& function);
}  // namespace detail

/// A borrowed shape: what a query asks about. Use it as a parameter type only. A query box may have
/// infinite sides; `Box{p, p}` finds the boxes that hold `p`.
template <int D, class T>
class Region {
 public:
  Region(const Box<D, T>& box) : shape_(&box), kind_(Kind::kBox) {}
  Region(const Sphere<D, T>& sphere) : shape_(&sphere), kind_(Kind::kSphere) {}
  Region(const Frustum<D, T>& frustum) : shape_(&frustum), kind_(Kind::kFrustum) {}
  Region(const Cone<D, T>& cone) : shape_(&cone), kind_(Kind::kCone) {}
  Region(const Capsule<D, T>& capsule) : shape_(&capsule), kind_(Kind::kCapsule) {}
  Region(const OrientedBox<D, T>& box) : shape_(&box), kind_(Kind::kOrientedBox) {}
  Region(const Ring<D, T>& ring) : shape_(&ring), kind_(Kind::kRing) {}
  Region(const Polygon<T>& polygon)
    requires(D == 2)
      : shape_(&polygon), kind_(Kind::kPolygon) {}

  /// Calls `function` with a box, sphere, frustum or cone as its own type, and aborts for any other
  /// shape. So a new shape does not stop a visitor from compiling.
  template <class Function>
  auto visit(Function&& function) const {
    if (kind_ == Kind::kSphere) return function(as<Sphere<D, T>>());
    if (kind_ == Kind::kBox) return function(as<Box<D, T>>());
    if (kind_ == Kind::kFrustum) return function(as<Frustum<D, T>>());
    if (kind_ != Kind::kCone) Status(Code::kUnsupported, "visit does not know this shape").check();
    return function(as<Cone<D, T>>());
  }

 private:
  enum class Kind : std::uint8_t {
    kBox,
    kSphere,
    kFrustum,
    kCone,
    kCapsule,
    kOrientedBox,
    kRing,
    kPolygon
  };

  template <int kAxes, class Real, class Function>
  friend auto detail::visit_shape(Region<kAxes, Real> region, Function&& function);

  template <class Shape>
  [[nodiscard]] const Shape& as() const {
    return *static_cast<const Shape*>(shape_);
  }

  const void* shape_;
  Kind kind_;
};

template <int D, class T, class Function>
auto detail::visit_shape(Region<D, T> region, Function&& function) {
  using Kind = typename Region<D, T>::Kind;
  const Kind kind = region.kind_;
  if (kind == Kind::kSphere) return function(region.template as<Sphere<D, T>>());
  if (kind == Kind::kBox) return function(region.template as<Box<D, T>>());
  if (kind == Kind::kFrustum) return function(region.template as<Frustum<D, T>>());
  if (kind == Kind::kCone) return function(region.template as<Cone<D, T>>());
  if (kind == Kind::kCapsule) return function(region.template as<Capsule<D, T>>());
  if constexpr (D == 2) {
    if (kind == Kind::kPolygon) return function(region.template as<Polygon<T>>());
  }
  if (kind == Kind::kRing) return function(region.template as<Ring<D, T>>());
  return function(region.template as<OrientedBox<D, T>>());
}

/// A borrowed container of shapes of one kind: a batch of queries.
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

#include "ninecell/detail/restore_macros.h"
