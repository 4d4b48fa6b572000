#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/model/history.h"
#include "core/model/random.h"
#include "ninecell/item.h"

namespace ninecell::test {

/// Draws valid positions, lengths and items from a history's terrain.
template <int D, class T>
class Sampler : public Random {
 public:
  using Limits = std::numeric_limits<T>;

  explicit Sampler(const History& history) : Random(history.seed), history_(history) {
    if (is(Terrain::kLattice)) set_extent(-4, 16);
    if (is(Terrain::kTenths)) set_extent(-0.5, 2);
    if (is(Terrain::kFar)) set_extent(std::ldexp(T{1}, Limits::digits - 3), 64);
    if (is(Terrain::kTiny)) set_extent(0, 32 * std::sqrt(Limits::denorm_min()));
    if (is(Terrain::kHuge)) set_extent(-kMaxCoordinate<T>, 2 * kMaxCoordinate<T>);
  }

  void reseed(std::uint64_t seed) { static_cast<Random&>(*this) = Random(seed); }

  /// Most coordinates are from `low()` to `low() + size()`.
  [[nodiscard]] T low() const { return low_; }
  [[nodiscard]] T size() const { return size_; }
  [[nodiscard]] bool has_strays() const { return is(Terrain::kOutliers) || is(Terrain::kExtreme); }

  static T legal(T value) { return std::clamp(value, -kMaxCoordinate<T>, kMaxCoordinate<T>); }

  Point<D, T> point() {
    Random cluster(history_.seed + below(4));
    const T spread = std::ldexp(size_, -between(2, 24));
    Point<D, T> point;
    for (int axis = 0; axis < D; ++axis) {
      point[axis] = legal(coordinate(axis, low_ + size_ * cluster.unit<T>(), spread));
    }
    return point;
  }

  /// From nothing to the size of the world.
  T length() {
    if (is(Terrain::kLattice)) return static_cast<T>(below(7)) / 2;
    if (is(Terrain::kTenths)) return static_cast<T>(below(4)) * static_cast<T>(0.1);
    if (is(Terrain::kExtreme)) return std::abs(any_magnitude());
    const T scale = std::ldexp(size_, -static_cast<int>(below(one_in(4) ? 24 : 7)));
    return legal(scale * unit<T>());
  }

  Box<D, T> box() {
    Box<D, T> box = at(point());
    if (one_in(30)) return around(box.min, point());
    if (one_in(60)) return cube(low_, low_ + size_);
    const T side = length();
    for (int axis = 0; axis < D; ++axis) {
      box.max[axis] = legal(box.min[axis] + (one_in(4) ? length() : side));
    }
    return box;
  }

  Box<D, T> shape() { return below(100) < history_.box_percent ? box() : at(point()); }

  /// The same shape, a short way off.
  Box<D, T> shifted(Box<D, T> box) {
    for (int axis = 0; axis < D; ++axis) {
      const T way = one_of<T>({-0.25, 0, 0.25});
      const T step = way * length();
      box.min[axis] = legal(box.min[axis] + step);
      box.max[axis] = legal(box.max[axis] + step);
    }
    return box;
  }

  Mask item_mask() { return one_of<Mask>({1, 1, 1, 2, 3, 4, Mask{1} << 31, kAllMasks}); }
  Mask query_mask() { return one_in(2) ? kAllMasks : one_of<Mask>({1, 2, 6, 8, Mask{1} << 31, 0}); }

  static Box<D, T> at(const Point<D, T>& point) { return {point, point}; }

  static Box<D, T> around(const Point<D, T>& a, const Point<D, T>& b) {
    Box<D, T> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = std::min(a[axis], b[axis]);
      box.max[axis] = std::max(a[axis], b[axis]);
    }
    return box;
  }

  static Box<D, T> cube(T low, T high) {
    Box<D, T> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = legal(low);
      box.max[axis] = legal(high);
    }
    return box;
  }

 private:
  [[nodiscard]] bool is(Terrain terrain) const { return history_.terrain == terrain; }

  void set_extent(T low, T size) {
    low_ = low;
    size_ = size;
  }

  T nudged(T value) { return one_in(4) ? std::nextafter(value, one_of<T>({-999, 999})) : value; }

  T any_magnitude() {
    const T sign = one_of<T>({-1, 1});
    if (one_in(4)) return sign * one_of<T>({0, Limits::denorm_min(), 1, kMaxCoordinate<T>});
    const int exponent = between(Limits::min_exponent - 8, Limits::max_exponent / 2);
    return legal(sign * std::ldexp(unit<T>(), exponent));
  }

  T coordinate(int axis, T cluster, T spread) {
    if (is(Terrain::kLattice)) return one_in(40) ? -T{0} : low_ + static_cast<T>(below(17));
    if (is(Terrain::kTenths)) return nudged(static_cast<T>(between(-5, 15)) * static_cast<T>(0.1));
    if (is(Terrain::kFlat) && axis == static_cast<int>(history_.seed % D)) return 7;
    if (is(Terrain::kClusters)) return cluster + spread * unit<T>();
    if (is(Terrain::kCrowd) && !one_in(30)) return nudged(cluster);
    if (is(Terrain::kExtreme) || (is(Terrain::kOutliers) && one_in(50))) return any_magnitude();
    return low_ + size_ * unit<T>();
  }

  const History& history_;
  T low_ = -30;
  T size_ = 100;
};

}  // namespace ninecell::test
