#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "ninecell/geometry.h"

namespace ninecell::fuzz {

/// Turns a fuzzer's bytes into valid arguments that favour ties, edges and extremes.
class Choices {
 public:
  explicit Choices(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  [[nodiscard]] bool exhausted() const { return bytes_.empty(); }

  /// From 0 to `count - 1`, where `count <= 256`.
  unsigned below(unsigned count) {
    if (exhausted()) return 0;
    const unsigned byte = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return byte % count;
  }

  template <class T>
  T coordinate() {
    const unsigned kind = below(16);
    const T step = static_cast<T>(below(256)) - 128;
    if (kind < 8) return step / 4;
    if (kind < 11) return step / 10;
    if (kind < 14) return std::nextafter(step / 4, kind % 2 == 0 ? kInfinity<T> : -kInfinity<T>);
    const int exponent = (static_cast<int>(below(256)) - 160) * (sizeof(T) == 4 ? 1 : 7);
    return std::clamp(std::ldexp(step, exponent), -kMaxCoordinate<T>, kMaxCoordinate<T>);
  }

  /// Not negative, and sometimes infinite.
  template <class T>
  T length() {
    return below(32) == 31 ? kInfinity<T> : std::abs(coordinate<T>());
  }

  template <int D, class T>
  Point<D, T> point() {
    Point<D, T> point;
    for (int axis = 0; axis < D; ++axis) point[axis] = coordinate<T>();
    return point;
  }

  /// Most are points.
  template <int D, class T>
  Box<D, T> shape() {
    const Point<D, T> corner = point<D, T>();
    return below(4) < 3 ? Box<D, T>(corner, corner) : spanning(corner, point<D, T>());
  }

  template <int D, class T>
  static Box<D, T> spanning(Point<D, T> low, Point<D, T> high) {
    for (int axis = 0; axis < D; ++axis) {
      if (high[axis] < low[axis]) std::swap(low[axis], high[axis]);
    }
    return {low, high};
  }

 private:
  std::span<const std::uint8_t> bytes_;
};

}  // namespace ninecell::fuzz
