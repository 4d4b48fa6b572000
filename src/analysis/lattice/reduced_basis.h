#pragma once

#include <array>
#include <cmath>

#include "ninecell/lattice.h"

namespace ninecell::detail {

inline Point3d plus(const Point3d& a, const Point3d& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Point3d minus(const Point3d& a, const Point3d& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Point3d times(double factor, const Point3d& a) {
  return {factor * a.x, factor * a.y, factor * a.z};
}
inline double dot(const Point3d& a, const Point3d& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double norm(const Point3d& a) { return std::sqrt(dot(a, a)); }

using Basis = std::array<Point3d, 3>;

/// The sum of so many of each vector.
inline Point3d combine(const Point3d& counts, const Basis& vectors) {
  return plus(plus(times(counts.x, vectors[0]), times(counts.y, vectors[1])),
              times(counts.z, vectors[2]));
}

/// The dot product with each vector.
inline Point3d project(const Point3d& point, const Basis& vectors) {
  return {dot(point, vectors[0]), dot(point, vectors[1]), dot(point, vectors[2])};
}

/// Short and nearly perpendicular vectors that span the same lattice as a cell's periodic ones.
/// However skewed the cell, a ball then meets few copies of this one. Only the first `rank` entries
/// of each array count, and the rest are zero.
struct ReducedBasis {
  /// Refuses vectors that are invalid, or linearly dependent to within rounding.
  static Result<ReducedBasis> of(const UnitCell& lattice);

  int rank = 0;
  Basis vectors{};
  Basis steps{};  ///< Each vector as whole numbers of the cell's own.
  Basis duals{};  ///< A point's dot product with each gives its fractional coordinates.
  Point3d paths;  ///< The length of each vector's steps laid end to end, which bounds rounding.
  double volume = 1;
};

}  // namespace ninecell::detail
