#include <cmath>
#include <set>

#include "world/life.h"

namespace ninecell::test {
namespace {

template <int D, class T>
std::uint64_t checksum_of(const std::vector<Item<D, T>>& items, Structure structure) {
  const auto index = make_index<D, T>(structure).value();
  for (const Item<D, T>& item : items) index->apply({{{Action::kInsert, item}}}).check();
  return index->checksum();
}

template <int D, class T>
std::vector<Item<D, T>> one_of_each_shape() {
  return {{0, {{1.5, -2}, {1.5, -2}}, 1},
          {7, {{0, 1}, {4, 8}}, 6},
          Item<D, T>::round(70'000, {{3, 3}, 0.25}, 0x8000'0000)};
}

NINECELL_ON_EVERY_STRUCTURE(Checksum);

// Peers with different versions of the library compare these, so they never change.
TEST_P(Checksum, IsPinned) {
  EXPECT_EQ((checksum_of<2, float>({}, GetParam())), 0);
  EXPECT_EQ(checksum_of(one_of_each_shape<2, float>(), GetParam()), 0xBDE95545FF3283DE);
  EXPECT_EQ(checksum_of(one_of_each_shape<2, double>(), GetParam()), 0xBDE95545FF3283DE);
  EXPECT_EQ(checksum_of(one_of_each_shape<3, float>(), GetParam()), 0xD72659285BD11D59);
  EXPECT_EQ(checksum_of(one_of_each_shape<3, double>(), GetParam()), 0xD72659285BD11D59);
}

TEST_P(Checksum, DependsOnTheItemsAlone) {
  for (const auto& recipe : recipes_of<2, double>(GetParam())) {
    const auto index = lived_in(recipe, 1);
    std::vector<Item<2, double>> items;
    for (const auto& entry : items_of(*index)) items.push_back(*index->find(entry.first));
    EXPECT_EQ(index->checksum(), checksum_of(items, Structure::kTree)) << recipe.name;
  }
  const Point2f negative_zero{-0.0F, -0.0F};
  EXPECT_EQ((checksum_of<2, float>({{1, {negative_zero, negative_zero}}}, GetParam())),
            (checksum_of<2, float>({{1, {}}}, GetParam())));
}

TEST_P(Checksum, NoticesTheLeastChange) {
  std::vector worlds(11, one_of_each_shape<3, float>());
  const auto nudge = [](float& value) { value = std::nextafter(value, 100.0F); };
  worlds[1].pop_back();
  ++worlds[2][0].id;
  ++worlds[3][0].mask;
  std::swap(worlds[4][0].id, worlds[4][1].id);
  std::swap(worlds[5][0].mask, worlds[5][1].mask);
  std::swap(worlds[6][1].box.max.x, worlds[6][1].box.max.y);
  nudge(worlds[7][1].box.min.y);
  nudge(worlds[8][1].box.max.x);
  nudge(worlds[9][2].radius);
  worlds[10][1].box.max.z = 1;
  std::set<std::uint64_t> checksums;
  for (const auto& items : worlds) checksums.insert(checksum_of(items, GetParam()));
  EXPECT_EQ(checksums.size(), worlds.size());
}

}  // namespace
}  // namespace ninecell::test
