#include <cmath>

#include "world/model.h"

namespace ninecell::test {
namespace {

NINECELL_ON_EVERY_STRUCTURE(Periodic);

// Tries image after image, with no wrapping. Exact when coordinates are multiples of 1/8.
template <int D, class T>
T distance_by_images(const Box<D, T>& a, const Box<D, T>& b, const Point<D, T>& period) {
  T sum = 0;
  for (int axis = 0; axis < D; ++axis) {
    T least = kInfinity<T>;
    for (int turns = -6; turns <= 6; ++turns) {
      const T shift = static_cast<T>(turns) * period[axis];
      const T gap = std::max(a.min[axis] + shift - b.max[axis], b.min[axis] - a.max[axis] - shift);
      least = std::min(least, std::max(gap, T{0}));
    }
    sum += least * least;
  }
  return std::sqrt(sum);
}

template <int D, class T>
void check_on_a_lattice(Structure structure, Point<D, T> period, Id widest) {
  Dice dice(widest);
  const auto draw_up_to = [&](Id eighths) {
    Box<D, T> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = static_cast<T>(dice.below(128)) / 8 - 6;
      box.max[axis] = box.min[axis] + static_cast<T>(dice.below(1 + dice.below(eighths + 1))) / 8;
    }
    return box;
  };
  const auto draw = [&] { return draw_up_to(widest); };
  Model<D, T> model{[=](const auto& a, const auto& b) { return distance_by_images(a, b, period); }};
  Model<D, T> other_model = model;
  const auto index = make_index<D, T>(structure, {.period = period}).value();
  const auto other = make_tree<D, T>({.period = period}).value();
  churn(*other, other_model, 30, dice, [&] { return draw_up_to(8); });

  for (const T radius : {T{0}, T{0.75}, T{3}, kInfinity<T>}) {
    churn(*index, model, 60, dice, draw);
    for (int query = 0; query < 8; ++query) {
      expect_answers_at(*index, model, draw().min, dice);
      const Box<D, T> window = draw_up_to(80);
      expect_hits(*index, window, 5, model.within(window, 0, 5));
    }
    expect_pairs(*index, model, radius);
    expect_pairs(*index, model, radius, 3, 6);
    expect_join(*index, model, *other, other_model, radius);
    expect_join(*other, other_model, *index, model, radius);
  }
}

TEST_P(Periodic, MatchesAScanOverImages) {
  for (const Id widest : {0U, 12U, 70U}) {
    SCOPED_TRACE(testing::Message() << "sides up to " << widest << " eighths");
    check_on_a_lattice<2, float>(GetParam(), {5, 8}, widest);
    check_on_a_lattice<3, double>(GetParam(), {4.5, 0, 7}, widest);
  }
}

TEST_P(Periodic, FollowsTheStatedFormulaToTheLastBit) {
  const Point2f period{7.3F, 1000.1F};
  Dice dice(2);
  // Crowded round a corner, where a shifted coordinate has the fewest bits left.
  const auto points = dice.points<2, float>(120, -0.01, 0.01);
  const auto index = make_index<2, float>(GetParam(), {.period = period}).value();
  index->assign(points).check();
  Model<2, float> model{[&](const Box2f& a, const Box2f& b) {
    float sum = 0;
    for (int axis = 0; axis < 2; ++axis) {
      const float direct = std::abs(a.min[axis] - b.min[axis]);
      const float gap = std::min(direct, period[axis] - direct);
      sum += gap * gap;
    }
    return std::sqrt(sum);
  }};
  model.items = contents_of(*index);
  for (Id id = 0; id < 20; ++id) {
    const Box2f home = model.items[id].first;
    expect_answers_at(*index, model, home.min, dice);
    EXPECT_EQ(index->distance({points[id], points[id]}, model.items[50].first),
              model.distance(home, model.items[50].first));
    if (id < 4) expect_pairs(*index, model, model.distance(home, model.items[50].first));
  }
}

// So many are in range that whole cells are counted, and a crowd shares each place.
template <int D, class T>
void check_crowded_counts(Structure structure, Point<D, T> period, Id widest) {
  Dice dice(widest + 1);
  const auto draw = [&] {
    Box<D, T> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = static_cast<T>(dice.below(128)) / 8 - 6;
      box.max[axis] = box.min[axis] + static_cast<T>(dice.below(widest + 1)) / 8;
    }
    return box;
  };
  Model<D, T> model{[=](const auto& a, const auto& b) { return distance_by_images(a, b, period); }};
  const auto index = make_index<D, T>(structure, {.period = period}).value();
  std::vector<Box<D, T>> boxes(700, Box<D, T>());
  std::generate(boxes.begin() + 200, boxes.end(), draw);
  index->assign(boxes).check();
  model.items = contents_of(*index);
  for (int query = 0; query < 8; ++query) expect_answers_at(*index, model, draw().min, dice);

  constexpr std::array<T, 4> kRadii = {1, 2.5, 4, kInfinity<T>};
  std::array<std::uint64_t, kRadii.size()> pairs{};
  for (std::size_t a = 0; a < boxes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const T distance = model.distance(boxes[a], boxes[b]);
      for (std::size_t i = 0; i < kRadii.size(); ++i) pairs.at(i) += distance <= kRadii.at(i);
    }
  }
  const auto twin = index->clone().value();
  for (std::size_t i = 0; i < kRadii.size(); ++i) {
    EXPECT_EQ(index->count_pairs(kRadii.at(i)).value(), pairs.at(i));
    EXPECT_EQ(index->count_join(*twin, kRadii.at(i)).value(), 2 * pairs.at(i) + boxes.size());
    const Box<D, T> from = draw();
    EXPECT_EQ(index->count(Sphere<D, T>{from.min, kRadii.at(i)}).value(),
              model.within({from.min, from.min}, kRadii.at(i), kAllMasks).size());
  }
}

TEST_P(Periodic, CountsCrowdsAsAScanDoes) {
  for (const Id widest : {0U, 20U}) {
    check_crowded_counts<2, float>(GetParam(), {5, 8}, widest);
    check_crowded_counts<3, double>(GetParam(), {4.5, 0, 7}, widest);
  }
}

TEST_P(Periodic, FindsPointsGivenOnTheEdgesOfABox) {
  const auto index = make_index<2, float>(GetParam(), {.period = {8, 8}}).value();
  index->assign(std::vector<Point2f>{{-0.3F, 1}, {0.1F, 1}, {0.1000001F, 1}, {4, 1}}).check();
  expect_hits(*index, Box2f({-0.3F, 0}, {0.1F, 2}), kAllMasks, {0, 1});
  expect_hits(*index, Box2f({-kInfinity<float>, 0}, {0, 2}), kAllMasks, {0, 1, 2, 3});
  // A hair less than a period wide, though both ends wrap to 7.
  expect_hits(*index, Box2f({-1, 0}, {6.9999995F, 2}), kAllMasks, {0, 1, 2, 3});
  expect_hits(*index, Box2f({-1e-7F, 0}, {7.9999995F, 2}), kAllMasks, {0, 1, 2, 3});
}

TEST_P(Periodic, ReportsTheNearestImageOnce) {
  const auto index = make_index<2, double>(GetParam(), {.cell_size = 1, .period = {2, 0}}).value();
  index->assign(std::vector<Point2d>{{0.75, 0}, {1.25, 0}}).check();
  EXPECT_EQ(index->count_pairs(0.9).value(), 1U);
  EXPECT_EQ(index->count_pairs(100).value(), 1U);
  EXPECT_EQ(index->distance(index->find(0)->box, index->find(1)->box), 0.5);
}

TEST_P(Periodic, CountsTheBondsOfALattice) {
  for (const double shift : {0.0, 0.5}) {
    std::vector<Point3d> lattice(64);
    for (int site = 0; site < 64; ++site) {
      lattice[site] = {(site & 3) + shift, (site >> 2 & 3) + shift, (site >> 4) + shift};
    }
    const auto index = make_index<3, double>(GetParam(), {.period = {4, 4, 4}}).value();
    index->assign(lattice).check();
    EXPECT_EQ(index->count_pairs(1).value(), 192U);
  }
}

TEST_P(Periodic, WrapsATinyNegativeCoordinateToZero) {
  const auto index = make_index<2, double>(GetParam(), {.period = {4, 4}}).value();
  index->assign(std::vector<Point2d>{{-1e-20, 0}, {3.5, 0}}).check();
  EXPECT_EQ(index->position(0).value().x, 0);
  EXPECT_EQ(index->count_pairs(1).value(), 1U);
}

TEST(PeriodicErrors, NameTheCause) {
  EXPECT_EQ((make_grid<2, float>({.period = {-1, 1}}).status().code()), Code::kInvalidArgument);
  EXPECT_EQ((make_grid<2, float>({.period = {NAN, 1}}).status().code()), Code::kInvalidArgument);
  EXPECT_EQ((make_grid<2, float>({.period = {INFINITY, 1}}).status().code()), Code::kOutOfRange);

  const auto index = make_grid<2, float>({.period = {4, 4}}).value();
  index->insert(0, Point2f{1, 1}).check();
  EXPECT_EQ(index->assign(std::vector<Point2f>{{0, 0}, {NAN, 1}}).row(), 1U);
  EXPECT_EQ(index->move(0, Point2f{1e30F, 0}).code(), Code::kOutOfRange);
  EXPECT_EQ(index->move(0, Box2f({9, 0}, {6, 1})).code(), Code::kInvalidArgument);
  EXPECT_EQ(index->position(0).value(), (Point2f{1, 1}));

  Buffer<Id> hits;
  EXPECT_EQ(index->query(Sphere2f{{0, 0}, -1}, hits).code(), Code::kInvalidArgument);
  EXPECT_EQ(index->query(Box2f({3, 0}, {1, 1}), hits).code(), Code::kInvalidArgument);
  EXPECT_EQ(index->query(Frustum2f{}, hits).code(), Code::kUnsupported);
  EXPECT_EQ(index->candidates({0, 0}, 1, hits).code(), Code::kUnsupported);

  const auto plain = make_auto<2, float>().value();
  const auto larger = make_grid<2, float>({.period = {4, 5}}).value();
  EXPECT_EQ(index->count_join(*plain, 1).status().code(), Code::kUnsupported);
  EXPECT_EQ(plain->count_join(*index, 1).status().code(), Code::kUnsupported);
  EXPECT_EQ(index->count_join(*larger, 1).status().code(), Code::kUnsupported);
}

}  // namespace
}  // namespace ninecell::test
