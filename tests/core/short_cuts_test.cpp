// The paths that only large indexes, large batches and long walks take.

#include <cmath>
#include <numbers>

#include "core/fixtures.h"
#include "support/scan.h"
#include "support/thread_executor.h"

namespace ninecell::test {
namespace {

/// An even spread with a void, a hot spot, a lattice full of ties, and a crowd at one position.
template <int D, class T>
std::vector<Point<D, T>> mixed_terrain(std::size_t count) {
  std::vector<Point<D, T>> points = uniform_points<D, T>(count, 0, 1000);
  for (std::size_t i = 0; i < count; ++i) {
    Point<D, T>& point = points[i];
    for (int axis = 0; axis < D; ++axis) {
      if (point.x > 900) point[D - 1 - axis] = std::round(point[D - 1 - axis] / 20) * 20;
      if (i % 50 == 0) point[axis] = 100 + point[axis] / 100;
      if (i % 201 == 0) point[axis] = 700;
    }
    if (point.x > 400 && point.x < 600 && point.y < 500) point.y += 500;
  }
  return points;
}

template <int D, class T>
void check_large_index(const IndexPtr<D, T>& index) {
  const std::vector<Point<D, T>> points = mixed_terrain<D, T>(135'000);
  ThreadExecutor threads(3);
  require_ok(index->assign(points, {.executor = &threads}));
  const Scan<D, T> scan = scan_of<D, T>(points);
  std::vector<Point<D, T>> queries = uniform_points<D, T>(9000, -20, 1020, 2);
  queries[0] = points[201];
  queries[1] = points[50];
  queries[2] = {};
  queries[2].x = 500;

  for (const std::size_t k : {1U, 10U}) {
    Rows<Neighbor<T>> rows;
    require_ok(index->nearest(queries, k, rows, {.executor = &threads}));
    for (std::size_t i = 0; i < queries.size(); i += i < 8 ? 1 : 7) {
      ASSERT_EQ(to_vector(rows[i]), nearest_to(index, queries[i], k)) << "query " << i;
    }
    for (std::size_t i = 0; i < 5; ++i) ASSERT_EQ(to_vector(rows[i]), scan.nearest(queries[i], k));
  }
  for (std::size_t i = 0; i < 12; ++i) {
    const Sphere<D, T> sphere{queries[i], static_cast<T>(4 * i)};
    ASSERT_EQ(ids_in(index, sphere), scan.query(sphere));
  }

  queries[8000].y = std::nan("");
  queries[77].x = kInfinity<T>;
  Rows<Neighbor<T>> rows;
  EXPECT_EQ(index->nearest(queries, 3, rows).row(), 77);
  EXPECT_TRUE(rows.empty());
}

TEST_P(Structures, ALargeIndexAnswersBatchesAndSingleQueriesLikeTheScan) {
  check_large_index(make<2, float>());
  check_large_index(make<3, double>());
}

TEST_P(Variants, TheNearestAmongTiesAreThoseOfLeastId) {
  const auto points = mixed_terrain<2, float>(1500);
  std::vector<Point2f> crowded = points;
  for (std::size_t i = 0; i < 700; ++i) crowded[2 * i] = {i % 2 == 0 ? 700.0F : 704.0F, 700};
  const auto index = make<2, float>(crowded);
  const Scan<2, float> scan = scan_of<2, float>(crowded);
  for (const Point2f at : {Point2f{700, 700}, {702, 701}, {950, 510}, {960, 40}, {500, 100}}) {
    for (const std::size_t k : {1U, 4U, 12U, 48U, 97U, 400U}) {
      ASSERT_EQ(nearest_to(index, at, k), scan.nearest(at, k)) << text(at) << ", k = " << k;
    }
  }
}

TEST_P(Structures, SmallStepsMixWithEveryOtherUpdate) {
  const auto points = uniform_points<2, float>(400, -50, 50);
  const auto index = make<2, float>(points);
  Scan<2, float> scan = scan_of<2, float>(points);
  Random random(3);
  const auto step = [&] { return 2 * random.unit<float>() - 1; };
  for (int turn = 0; turn < 20'000; ++turn) {
    const Id id = random.below(410);
    const std::optional<Item<2, float>> old = scan.find(id);
    const Point2f from = old ? old->box.min : points[id % 400];
    const Point2f to{from.x + step(), from.y + step()};
    const float side = turn > 15'000 && random.below(20) == 0 ? 30 * random.unit<float>() : 0;
    const Item<2, float> item{id, {to, {to.x + side, to.y + side}}};
    const std::uint32_t choice = random.below(40);
    if (!old) {
      ASSERT_EQ(index->move(id, to).code(), Code::kUnknownId);
      require_ok(index->insert(id, item.box));
    } else if (choice == 0) {
      require_ok(index->remove(id));
      scan.remove(id);
      continue;
    } else if (choice == 1) {
      require_ok(index->apply(std::array{Change<2, float>{Action::kMove, item}}));
    } else {
      ASSERT_FALSE(index->move(id, Point2f{to.x, std::nanf("")}).ok());
      require_ok(index->move(id, item.box));
    }
    scan.put(item);
    if (turn % 100 != 0) continue;
    require_ok(index->validate());
    ASSERT_EQ(ids_in(index, Sphere2f{to, 12}), scan.query(Sphere2f{to, 12})) << "turn " << turn;
  }
}

/// A pyramid with its apex at `eye`, turned about two axes.
template <int D>
Frustum<D, float> pyramid(Random& random, const Point<D, float>& eye) {
  const float yaw = 2 * std::numbers::pi_v<float> * random.unit<float>();
  const float pitch = D == 2 || random.below(4) == 0 ? 0 : 3 * random.unit<float>();
  const float slope = random.one_of({0.001F, 0.05F, 0.6F, 4.0F});
  const auto plane = [&](float ahead, float left, float up, float offset) {
    const float level = ahead * std::cos(pitch) - up * std::sin(pitch);
    Plane<D, float> made{{}, offset};
    made.normal.x = level * std::cos(yaw) - left * std::sin(yaw);
    made.normal.y = level * std::sin(yaw) + left * std::cos(yaw);
    if constexpr (D == 3) made.normal.z = ahead * std::sin(pitch) + up * std::cos(pitch);
    for (int axis = 0; axis < D; ++axis) made.offset -= made.normal[axis] * eye[axis];
    return made;
  };
  Frustum<D, float> frustum{{plane(slope, 1, 0, 0), plane(slope, -1, 0, 0), plane(slope, 0, 1, 0),
                             plane(slope, 0, -1, 0), plane(-1, 0, 0, 30 * random.unit<float>())}};
  if (random.below(8) == 0) frustum.planes[random.below(5)] = {};
  return frustum;
}

template <int D>
void check_pyramids(Structure structure, float low) {
  Random random(4);
  std::vector<Box<D, float>> boxes;
  for (const auto& corner : uniform_points<D, float>(2000, low, low + 100)) {
    Box<D, float>& box = boxes.emplace_back(corner, corner);
    const float most = random.one_of({0.0F, 1.0F, 1.0F, 1.0F, 6.0F, 30.0F});
    for (int axis = 0; axis < D; ++axis) box.max[axis] += most * random.unit<float>();
  }
  const auto index = filled<D, float>(structure, boxes, {});
  const Scan<D, float> scan = scan_of<D, float>(boxes);
  for (const auto& eye : uniform_points<D, float>(150, low, low + 100, 5)) {
    const Frustum<D, float> frustum = pyramid(random, eye);
    ASSERT_EQ(ids_in(index, frustum), scan.query(frustum)) << text(frustum);
  }
}

TEST_P(Structures, BoxesOffAFrustumsCornersAreKept) {
  for (const float low : {-50.0F, 3e6F}) {
    check_pyramids<2>(GetParam(), low);
    check_pyramids<3>(GetParam(), low);
  }
}

TEST(SortedPairs, AreInOrderHoweverWideTheIds) {
  const std::vector<Point2f> points = mixed_terrain<2, float>(2000);
  for (const Id step : {1, 40, 5000}) {
    std::vector<Id> ids(points.size());
    for (Id row = 0; row < ids.size(); ++row) ids[row] = row * step;
    const auto index = make_grid<2, float>().value();
    index->assign(points, {.ids = ids}).check();
    for (const float radius : {0.0F, 5.0F, 100.0F}) {
      const auto keys_of = [&](bool sorted) {
        Pairs pairs;
        index->pairs(radius, pairs, {.sorted = sorted}).check();
        std::vector<std::pair<Id, Id>> keys;
        for (const auto [a, b] : pairs) keys.emplace_back(a, b);
        return keys;
      };
      auto expected = keys_of(false);
      std::ranges::sort(expected);
      ASSERT_GT(expected.size(), 40);
      ASSERT_EQ(keys_of(true), expected) << "ids " << step << " apart, radius " << radius;
    }
  }
}

// Such members share no pack.
TEST_P(Variants, AFewFarApartAreJoinedWithMany) {
  const Points2 crowd = uniform_points<2>(6000, 0.0, 800.0);
  const auto many = make<2>(crowd, {.radius = 10});
  Scan<2, double> all;
  for (Id id = 0; id < crowd.size(); ++id) all.put({id, {crowd[id], crowd[id]}, kDefaultMask});
  for (const double side : {0.0, 5.0}) {
    Boxes2 boxes;
    Scan<2, double> few;
    for (const Point2d& at : uniform_points<2>(40, -20.0, 820.0, 2)) {
      boxes.emplace_back(at, Point2d{at.x + side, at.y + side});
      few.put({static_cast<Id>(boxes.size() - 1), boxes.back(), kDefaultMask});
    }
    for (const double radius : {12.0, 150.0}) {
      Pairs pairs;
      require_ok(make<2>(boxes)->join(*many, radius, pairs, {.sorted = true}));
      EXPECT_EQ(to_vector(pairs), few.join(all, radius));
    }
  }
}

}  // namespace
}  // namespace ninecell::test
