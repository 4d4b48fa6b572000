#include <ninecell/region_tree.h>

#include <array>

#include "api.h"

namespace ninecell::api {

static_assert(kMaxRegionSide<2> >= 1 << 30 && kMaxRegionSide<3> >= 1 << 20);
static_assert(kMaxRegionNodes >= 1U << 27);
static_assert(std::is_same_v<RegionOctree<bool>, RegionTree<3, bool>>);

void use_region_trees() {
  using Map = RegionQuadtree<std::uint8_t>;
  const Map::Point size{2, 1};
  std::array<std::uint8_t, 2> cells{1, 2};
  expect(Map::uniform(size).ok() && Map::uniform(size, 1, nullptr).ok());
  expect(
      Map::from_dense(size, cells, RegionTreeOptions{.tolerance = 1, .allocator = nullptr}).ok());
  expect(RegionOctree<std::array<std::uint16_t, 4>>::uniform({1, 1, 1}).ok());

  Map map = Map::from_dense(size, cells).value();
  const Map::Box all = map.bounds();
  expect(map.fill(all, 3) && map.set({0, 0}, 0) && map.to_dense(cells));
  expect(map.size() == size && map.leaf_count() == 2 && map.bytes() > 0);
  expect(map.get({1, 0}).value() == 3 && as<Map::Sum>(map.sum(all).value()) == 3);
  expect(map.count(all).value() == 1 && map.count(all, 3).value() == 1);

  const auto is_pixel = [](const Map::Leaf& leaf) {
    return leaf.box.min == leaf.box.max && leaf.value <= 3;
  };
  map.for_each_leaf(is_pixel);
  expect(map.for_each_leaf(all, is_pixel));

  const Map copy = map.clone().value();
  expect(map.union_with(copy).ok() && map.intersection_with(copy).ok() &&
         map.difference_with(copy).ok());
}

}  // namespace ninecell::api
