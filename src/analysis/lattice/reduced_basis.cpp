// The reduction of Lenstra, Lenstra and Lovász, for up to three vectors.

#include "analysis/lattice/reduced_basis.h"

#include <algorithm>
#include <utility>

#include "geometry/checks.h"

namespace ninecell::detail {
namespace {

constexpr Status kSingularCell =
    invalid("the cell is singular: its periodic vectors are zero or linearly dependent");

/// The part of each vector that is perpendicular to those before it.
Basis perpendicular_parts(const Basis& vectors, int count) {
  Basis parts = vectors;
  for (int k = 1; k < count; ++k) {
    for (int j = 0; j < k; ++j) {
      parts[k] =
          minus(parts[k], times(dot(parts[k], parts[j]) / dot(parts[j], parts[j]), parts[j]));
    }
  }
  return parts;
}

double path_of(const Point3d& steps, const Basis& cell) {
  return std::abs(steps.x) * norm(cell[0]) + std::abs(steps.y) * norm(cell[1]) +
         std::abs(steps.z) * norm(cell[2]);
}

/// False if the cell is singular.
bool reduce(ReducedBasis& basis, const Basis& cell) {
  // A vector that cancels to this share of its path has lost all but four of its digits.
  constexpr double kLeastShare = 1e-12;
  constexpr double kLeastLength = 1e-100;
  constexpr int kMostRounds = 1000;
  auto& [rank, vectors, steps, duals, paths, volume] = basis;
  for (int k = 0, round = 0; k < rank; ++round) {
    const Basis parts = perpendicular_parts(vectors, k + 1);
    for (int j = k - 1; j >= 0; --j) {
      const double whole = std::round(dot(vectors[k], parts[j]) / dot(parts[j], parts[j]));
      steps[k] = minus(steps[k], times(whole, steps[j]));
      vectors[k] = combine(steps[k], cell);
    }
    paths[k] = path_of(steps[k], cell);
    const double height = norm(perpendicular_parts(vectors, k + 1)[k]);
    if (!(height > std::max(kLeastShare * paths[k], kLeastLength)) || round == kMostRounds)
      return false;
    if (k > 0 && std::hypot(height, dot(vectors[k], parts[k - 1]) / norm(parts[k - 1])) <
                     0.99 * norm(parts[k - 1])) {
      std::swap(vectors[k], vectors[k - 1]);
      std::swap(steps[k], steps[k - 1]);
      --k;
    } else {
      ++k;
    }
  }
  return true;
}

}  // namespace

Result<ReducedBasis> ReducedBasis::of(const UnitCell& lattice) {
  ReducedBasis basis;
  for (int axis = 0; axis < 3; ++axis) {
    if (!check_point(lattice.vectors[axis])) {
      return invalid("a vector of the cell is NaN, infinite or beyond 1e150");
    }
    if (!lattice.periodic[axis]) continue;
    basis.vectors[basis.rank] = lattice.vectors[axis];
    basis.steps[basis.rank++][axis] = 1;
  }
  if (!reduce(basis, lattice.vectors)) return kSingularCell;

  const int last = basis.rank - 1;
  for (int k = 0; k <= last; ++k) {
    basis.volume *= norm(perpendicular_parts(basis.vectors, basis.rank)[k]);
    Basis others_first = basis.vectors;
    std::swap(others_first[k], others_first[last]);
    const Point3d height = perpendicular_parts(others_first, basis.rank)[last];
    basis.duals[k] = times(1 / dot(height, height), height);
  }
  return basis;
}

}  // namespace ninecell::detail
