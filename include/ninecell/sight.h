#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "ninecell/geometry.h"

namespace ninecell {

/// The closed half-space where `dot(normal, p) + offset >= 0`. The normal need not be unit.
template <int D, class T>
struct Plane {
  Point<D, T> normal;
  T offset = 0;
};

/// Where a projection matrix puts the near and far planes. Either also fits reversed depth.
enum class ClipDepth {
  kZeroToOne,      ///< Direct3D, Vulkan, Metal.
  kMinusOneToOne,  ///< OpenGL.
};

/// What lies inside all of six half-spaces. A plane left at its default admits everything.
///
/// Exact for points. A box is dropped only if it is wholly outside one plane, so a box just off a
/// corner of the frustum may be reported.
template <int D, class T>
struct Frustum {
  std::array<Plane<D, T>, 6> planes{};

  /// The planes of a view-projection matrix whose translation is in elements 12 to 14: that is
  /// how GLM, Unity, DirectXMath and Unreal all store theirs. In 2D, the slice at z = 0.
  static constexpr Frustum from_matrix(std::span<const T, 16> matrix, ClipDepth depth) {
    const auto combine = [&](T w_weight, std::size_t row, T row_weight) {
      const auto term = [&](std::size_t column) {
        return w_weight * matrix[4 * column + 3] + row_weight * matrix[4 * column + row];
      };
      Plane<D, T> plane{{}, term(3)};
      for (int axis = 0; axis < D; ++axis)
        plane.normal[axis] = term(static_cast<std::size_t>(axis));
      return plane;
    };
    const T near_weight = depth == ClipDepth::kZeroToOne ? 0 : 1;
    return {{combine(1, 0, 1), combine(1, 0, -1), combine(1, 1, 1), combine(1, 1, -1),
             combine(near_weight, 2, 1), combine(1, 2, -1)}};
  }
};

/// What lies within `range` of the apex and within the half-angle (0 to 180) of the direction.
///
/// Exact for points. A box in range is dropped only if the smallest sphere around it is wholly
/// outside the line of the nearest side, or wholly behind the apex of a cone narrower than 90°, so
/// a box just outside the angle may be reported.
template <int D, class T>
struct Cone {
  Point<D, T> apex;
  Point<D, T> direction;
  T half_angle_degrees = 0;
  T range = kInfinity<T>;
};

using Frustum2f = Frustum<2, float>;
using Frustum3f = Frustum<3, float>;
using Frustum2d = Frustum<2, double>;
using Frustum3d = Frustum<3, double>;
using Cone2f = Cone<2, float>;
using Cone3f = Cone<3, float>;
using Cone2d = Cone<2, double>;
using Cone3d = Cone<3, double>;

}  // namespace ninecell
