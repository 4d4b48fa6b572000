// Rays, sweeps, frusta and cones, on cases whose answers are known exactly.

#include <array>

#include "core/fixtures.h"

namespace ninecell::test {
namespace {

constexpr double kMiss = -1;

template <int D>
double first_t(const IndexPtr<D, double>& index, const typename Index<D, double>::Sweep& sweep) {
  return checked(index->first_hit(sweep)).value_or(Hit<double>{0, kMiss}).t;
}

TEST_P(Variants, RaysThatGrazeOrRunAlongAnAxisHit) {
  const auto index = make<3>(Boxes3{{{0, 0, 0}, {1, 1, 1}}});
  EXPECT_EQ(first_t(index, Ray3d{{-2, 1, 0.5}, {1, 0, 0}}), 2);
  EXPECT_EQ(first_t(index, Ray3d{{0.5, 0.5, -3}, {-0.0, -0.0, 1}}), 3);
  EXPECT_EQ(first_t(index, Ray3d{{0.5, 0.5, -3}, {0, 0, 1}, 3}), 3);
  EXPECT_EQ(first_t(index, Ray3d{{0.5, 0.5, -3}, {0, 0, 1}, 2.5}), kMiss);
  EXPECT_EQ(first_t(index, Ray3d{{0.5, 0.5, -3}, {0, 0, -1}}), kMiss);
}

TEST_P(Variants, ARayThatLeavesACornerHitsAtZero) {
  const auto index = make<2>(Boxes2{{{0, 0}, {0.5, 0.5}}}, {.cell_size = 1});
  EXPECT_EQ(first_t(index, Ray2d{{0, 0}, {2, -1}}), 0);
}

TEST_P(Variants, ASweptSphereHasRoundCornersAndASweptBoxSquareOnes) {
  const auto index = make<2>(Boxes2{{{10, 0}, {12, 2}}});
  EXPECT_EQ(first_t(index, {Sphere2d{{0, 1}, 5}, {1, 0}}), 5);
  EXPECT_EQ(first_t(index, {Sphere2d{{0, 6}, 5}, {1, 0}}), 7);
  EXPECT_EQ(first_t(index, {Sphere2d{{0, 7}, 5}, {1, 0}}), 10);
  EXPECT_EQ(first_t(index, {Sphere2d{{0, 7.5}, 5}, {1, 0}}), kMiss);
  EXPECT_EQ(first_t(index, {Sphere2d{{7, 6}, 5}, {-1, 0}}), 0);
  EXPECT_EQ(first_t(index, {Box2d{{-5, 1}, {5, 11}}, {1, 0}}), 5);
}

/// Looks down -z with a 90° field of view, from 2 to 10 deep.
Frustum3d camera(ClipDepth depth) {
  const double scale = depth == ClipDepth::kZeroToOne ? -1.25 : -1.5;
  const double shift = depth == ClipDepth::kZeroToOne ? -2.5 : -5;
  const std::array<double, 16> matrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, scale, -1, 0, 0, shift, 0};
  return Frustum3d::from_matrix(matrix, depth);
}

TEST_P(Variants, AFrustumFromAMatrixIsClosedInEitherDepthConvention) {
  const auto index = make<3>(Points3{{0, 0, -2},
                                     {0, 0, -10},
                                     {5, -5, -5},
                                     {-5, 5, -5},
                                     {0, 0, -1.99},
                                     {0, 0, -10.01},
                                     {5.01, 0, -5},
                                     {0, -5.01, -5},
                                     {-5.01, 0, -5},
                                     {0, 5.01, -5},
                                     {0, 0, 5}});
  EXPECT_EQ(ids_in(index, camera(ClipDepth::kZeroToOne)), (Ids{0, 1, 2, 3}));
  EXPECT_EQ(ids_in(index, camera(ClipDepth::kMinusOneToOne)), (Ids{0, 1, 2, 3}));
}

TEST_P(Variants, ABoxAroundTheWholeFrustumIsSeen) {
  const auto index = make<3>(Boxes3{{{-100, -100, -100}, {100, 100, 100}}});
  EXPECT_EQ(ids_in(index, camera(ClipDepth::kZeroToOne)), Ids{0});
}

/// In whole numbers: is the angle between the two at most `eighths` of a turn?
bool within_angle(const std::array<int, 3>& a, const std::array<int, 3>& b, int eighths) {
  const auto dot = [](const auto& u, const auto& v) {
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
  };
  const int along = dot(a, b);
  const int across_squared = dot(a, a) * dot(b, b) - along * along;
  if (eighths == 0) return along >= 0 && across_squared == 0;
  if (eighths == 1) return along >= 0 && across_squared <= along * along;
  if (eighths == 2) return along >= 0;
  return eighths == 4 || along >= 0 || across_squared >= along * along;
}

template <int D, class T>
Point<D, T> lattice_point(const std::array<int, 3>& at, int shift = 0) {
  Point<D, T> point;
  for (int axis = 0; axis < D; ++axis) point[axis] = static_cast<T>(at[axis] + shift);
  return point;
}

template <int D, class T>
void check_cones_on_a_lattice(const IndexPtr<D, T>& index) {
  constexpr int kApex = 3;
  std::vector<std::array<int, 3>> offsets;
  for (Id id = 0; id < (D == 2 ? 81 : 729); ++id) {
    const int n = static_cast<int>(id);
    offsets.push_back({n % 9 - 4, n / 9 % 9 - 4, D == 2 ? 0 : n / 81 - 4});
    require_ok(index->insert(id, lattice_point<D, T>(offsets[id], kApex)));
  }
  for (const auto& axis : {std::array{1, 0, 0}, {0, -3, 0}, {-1, 1, 0}, {2, 1, D == 2 ? 0 : -2}}) {
    for (int eighths = 0; eighths <= 4; ++eighths) {
      Ids expected;
      for (Id id = 0; id < offsets.size(); ++id) {
        const auto [x, y, z] = offsets[id];
        if (x * x + y * y + z * z <= 25 && within_angle(offsets[id], axis, eighths))
          expected.push_back(id);
      }
      const Cone<D, T> cone{lattice_point<D, T>({}, kApex), lattice_point<D, T>(axis),
                            static_cast<T>(45 * eighths), 5};
      require_same(ids_in(index, cone), expected, text(cone).c_str());
    }
  }
}

TEST_P(Variants, ConesAreExactAtMultiplesOf45Degrees) {
  check_cones_on_a_lattice(make<2, float>());
  check_cones_on_a_lattice(make<3, float>());
  check_cones_on_a_lattice(make<2, double>());
  check_cones_on_a_lattice(make<3, double>());
}

}  // namespace
}  // namespace ninecell::test
