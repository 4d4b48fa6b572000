#pragma once

#include <array>

#include "ninecell/geometry.h"

// Cones and swept spheres have no one obvious formula to match bit for bit. These judge an answer
// in long double, and allow either one within a few roundings of the boundary.
namespace ninecell::test {

using Wide = long double;
using WidePoint = std::array<Wide, 3>;

struct WideBox {
  WidePoint min;
  WidePoint max;
};

/// The rounding of the scalar type under test.
struct Precision {
  Wide epsilon;
  Wide underflow;  ///< Below this length, its square has lost digits.
  Wide least;
  Wide greatest;
};

template <int D, class T>
WidePoint widen(const Point<D, T>& point) {
  return {point.x, point.y, D == 3 ? point[2] : 0};
}

template <class T>
constexpr Precision precision_of() {
  using Limits = std::numeric_limits<T>;
  return {Limits::epsilon(), sizeof(T) == 4 ? 0x1p-63L : 0x1p-511L, Limits::denorm_min(),
          Limits::max()};
}

/// Whether `reported` is a fair answer for `box` and a cone of unlimited range.
bool fits_cone(bool reported, const WideBox& box, const WidePoint& apex, const WidePoint& direction,
               Wide half_angle_degrees, const Precision& precision);

struct WideSweep {
  WideBox start;
  Wide radius;
  WidePoint direction;
  Wide max_t;
};

/// Whether `t` is a fair time for the sweep to first touch `box`. A negative one means never.
bool fits_sweep(Wide t, const WideBox& box, const WideSweep& sweep, const Precision& precision);

}  // namespace ninecell::test
