// Plain types and constants. A designated initialiser pins the names of fields, and their order.

#include <ninecell/allocator.h>
#include <ninecell/buffer.h>
#include <ninecell/callback.h>
#include <ninecell/config.h>
#include <ninecell/executor.h>
#include <ninecell/geometry.h>
#include <ninecell/index.h>
#include <ninecell/inspect.h>
#include <ninecell/item.h>
#include <ninecell/options.h>
#include <ninecell/ray.h>
#include <ninecell/region.h>
#include <ninecell/results.h>
#include <ninecell/sight.h>
#include <ninecell/status.h>
#include <ninecell/strided.h>
#include <ninecell/tree.h>

#include <array>
#include <string>
#include <tuple>

#include "api.h"

namespace ninecell::api {
namespace {

template <template <int, class> class Kind, class... Aliases>
constexpr bool kAreAliases =
    std::is_same_v<std::tuple<Aliases...>,
                   std::tuple<Kind<2, float>, Kind<3, float>, Kind<2, double>, Kind<3, double>>>;

static_assert(kAreAliases<Point, Point2f, Point3f, Point2d, Point3d>);
static_assert(kAreAliases<Box, Box2f, Box3f, Box2d, Box3d>);
static_assert(kAreAliases<Sphere, Sphere2f, Sphere3f, Sphere2d, Sphere3d>);
static_assert(kAreAliases<Cone, Cone2f, Cone3f, Cone2d, Cone3d>);
static_assert(kAreAliases<Frustum, Frustum2f, Frustum3f, Frustum2d, Frustum3d>);
static_assert(kAreAliases<Ray, Ray2f, Ray3f, Ray2d, Ray3d>);
static_assert(kAreAliases<Sweep, Sweep2f, Sweep3f, Sweep2d, Sweep3d>);
static_assert(kAreAliases<Index, Index2f, Index3f, Index2d, Index3d>);

// Programs lay their own arrays over these.
static_assert(sizeof(Point2f) == 8 && sizeof(Point3f) == 12 && sizeof(Box3d) == 48);
static_assert(std::is_same_v<Id, std::uint32_t>);
static_assert(std::is_same_v<Mask, std::uint32_t>);
static_assert(kDefaultMask == 1 && kAllMasks == 0xFFFFFFFF && kEarthRadius == 6371008.8);

// A limit may rise.
static_assert(kMaxCoordinate<float> >= 1e18F && kMaxCoordinate<double> >= 1e150);
static_assert(kMaxGridCells >= 1U << 30 && kMaxFixedNodes >= 1U << 24);
static_assert(kMaxIdLimit >= 1U << 30 && kMaxTreeDepth >= 200);
static_assert(Config<2, float>().id_limit >= 1U << 26 && Allocator::kAlignment == 64);

/// Programs may have stored the numbers.
template <class... Enumerators>
constexpr bool count_from_zero(Enumerators... values) {
  int next = 0;
  return ((static_cast<int>(values) == next++) && ...);
}

static_assert(count_from_zero(Code::kOk, Code::kInvalidArgument, Code::kOutOfRange,
                              Code::kUnknownId, Code::kDuplicateId, Code::kOutOfMemory,
                              Code::kUnsupported));
static_assert(count_from_zero(Structure::kGrid, Structure::kHash, Structure::kTree,
                              Structure::kHybrid, Structure::kAuto));
static_assert(count_from_zero(InstructionSet::kBest, InstructionSet::kScalar, InstructionSet::kSse4,
                              InstructionSet::kAvx2, InstructionSet::kAvx512,
                              InstructionSet::kNeon));
static_assert(static_cast<int>(InstructionSet::kWasm) == 6);
static_assert(count_from_zero(TreeBuild::kAdaptive, TreeBuild::kComplete, TreeBuild::kOnePerLeaf));
static_assert(count_from_zero(Action::kInsert, Action::kMove, Action::kReplace, Action::kRemove));
static_assert(count_from_zero(ClipDepth::kZeroToOne, ClipDepth::kMinusOneToOne));
static_assert(count_from_zero(WalkOrder::kPreOrder, WalkOrder::kInOrder, WalkOrder::kPostOrder,
                              WalkOrder::kBreadthFirst));
static_assert(count_from_zero(Quadrant::kUpperRight, Quadrant::kUpperLeft, Quadrant::kLowerLeft,
                              Quadrant::kLowerRight));
static_assert(count_from_zero(Octant::kFrontUpperRight, Octant::kFrontUpperLeft,
                              Octant::kFrontLowerLeft, Octant::kFrontLowerRight,
                              Octant::kBackUpperRight, Octant::kBackUpperLeft,
                              Octant::kBackLowerLeft, Octant::kBackLowerRight));

void use_shapes() {
  const Point3f at{.x = 1, .y = 2, .z = 3};
  const Box3f box({}, at);
  expect(Point2f{.x = 1, .y = 2}[1] == 2 && at[2] == 3 && box.max == at && box.min == Box3f().min);

  const Sphere3f sphere{.center = at, .radius = 1};
  const Cone3f cone{.apex = at, .direction = at, .half_angle_degrees = 30, .range = 9};
  const Frustum3f frustum{.planes = {Plane<3, float>{.normal = at, .offset = 1}}};
  const std::array<float, 16> matrix{};
  expect(Frustum3f::from_matrix(matrix, ClipDepth::kZeroToOne).planes.size() == 6);
  for (const auto region : std::array<Region<3, float>, 4>{box, sphere, cone, frustum}) {
    expect(region.visit([](const auto& shape) { return sizeof shape; }) >= sizeof sphere);
  }
  const std::array spheres{sphere};
  const Regions<3, float> regions = spheres;
  expect(regions.size() == 1);
  as<Region<3, float>>(regions[0]);

  const Sweep3f ray = Ray3f{.origin = at, .direction = at, .max_t = 2};
  expect(ray.start == Box3f(at, at) && ray.radius == 0 && ray.direction == at && ray.max_t == 2);
  expect(Sweep3f(sphere, at, 2).radius == 1 && Sweep3f(box, at, 2).start == box);
  expect(Sweep3f(sphere, at).max_t == kInfinity<float> &&
         Sweep3f(box, at).max_t == Sweep3f().max_t);
}

void use_arrays() {
  const std::array<Point2f, 2> points{{{1, 2}, {3, 4}}};
  const Strided<Point2f> all = points;
  const Strided<Point2f> backwards(&points[1], 2, -8);
  expect(all.size() == 2 && all.stride() == 8 && all.address(1) == &points[1]);
  expect(backwards[0] == all[1] && Strided<Point2f>(points.data(), 0).empty());

  using Shapes2f = Shapes<2, float>;
  const Shapes2f boxes(all, all);
  expect(boxes.are_boxes() && boxes.size() == 2 && boxes.min()[0] == boxes.max()[0]);
  expect(Shapes2f(points)[1] == Shapes2f(all)[1] && Shapes2f(std::array{Box2f()}).are_boxes());

  Buffer<Id> ids(nullptr);
  Buffer<Id> other;
  expect(ids.reserve(4) && ids.resize(0) && ids.push_back(7) && ids.append(std::array<Id, 1>{8}));
  expect(ids[1] == 8 && ids.data() == ids.begin() && ids.end() == ids.data() + ids.size());
  ids.set_size(1);
  ids.swap(other);
  other.clear();
  expect(other.empty() && other.capacity() >= 4 && other.allocator() == nullptr);
}

void use_answers() {
  // Structured bindings forbid new fields in these.
  const auto [near_id, distance] = Neighbor<float>{.id = 1, .distance = 2};
  const auto [hit_id, t] = Hit<float>{.id = 1, .t = 2};
  const auto [a, b] = Pair{.a = 1, .b = 2};
  expect(Neighbor<float>{near_id, distance} == Neighbor<float>{a, t});
  expect(Hit<float>{hit_id, t} == Hit<float>{a, 2} && Pair{a, b} == Pair{1, 2});

  const Status failure = Status(Code::kUnknownId, "why").at_row(3);
  expect(!failure.ok() && !failure && failure.code() == Code::kUnknownId && failure.row() == 3U);
  expect(failure.reason() == std::string("why") && failure.message() == "row 3: why");
  Status().check();
  const Result<int> result = 5;
  expect(result.ok() && result.value() == 5 && !Result<int>(failure).status().ok());

  const auto is_odd = [](Id id) { return id % 2 == 1; };
  expect(!Callback<bool(Id)>() && Visitor<Id>(is_odd)(3));
  expect(name_of(Structure::kGrid) == std::string("grid"));
  expect(name_of(InstructionSet::kAvx2) == std::string("AVX2"));
  expect(is_supported(InstructionSet::kScalar));
}

}  // namespace

void use_values() {
  use_shapes();
  use_arrays();
  use_answers();
}

}  // namespace ninecell::api
