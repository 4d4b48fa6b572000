#pragma once

#include <algorithm>
#include <vector>

#include "core/model/require.h"
#include "ninecell/ninecell.h"
#include "support/scan.h"

namespace ninecell::test {

template <int D, class T>
bool encloses(const Box<D, T>& outer, const Box<D, T>& inner) {
  for (int axis = 0; axis < D; ++axis) {
    if (inner.min[axis] < outer.min[axis] || inner.max[axis] > outer.max[axis]) return false;
  }
  return true;
}

template <int D, class T>
void check_cells(const Index<D, T>& index, const std::vector<Id>& ids) {
  std::vector<Id> held;
  std::uint64_t occupied = 0;
  std::uint64_t fullest = 0;
  index.for_each_cell([&](const Cell<D, T>& cell) {
    held.insert(held.end(), cell.items.begin(), cell.items.end());
    occupied += cell.items.empty() ? 0 : 1;
    fullest = std::max<std::uint64_t>(fullest, cell.items.size());
    return true;
  });
  require_same(ascending(held), ids, "for_each_cell");
  const Stats<D, T> stats = index.stats();
  require(stats.items == ids.size(), "stats count the items");
  require(stats.occupied_cells == occupied, "stats count the occupied cells");
  require(stats.fullest_cell == fullest, "stats know the fullest cell");
}

template <int D, class T>
void check_tree(const Index<D, T>& index, const std::vector<Id>& ids) {
  const Tree<D, T>& tree = *index.tree();
  require(tree.root().total() == ids.size(), "the root counts every item");
  std::vector<Point<D, T>> centers;
  centers.reserve(ids.size());
  for (const Id id : ids) centers.push_back(index.position(id).value());

  Buffer<Id> found;
  for (std::size_t i = 0; i < ids.size(); i += 1 + ids.size() / 8) {
    std::vector<Id> expected;
    for (std::size_t j = 0; j < ids.size(); ++j) {
      if (centers[j] == centers[i]) expected.push_back(ids[j]);
    }
    require_ok(tree.items_at(centers[i], found));
    require_same_set(found, expected, false, "items_at");

    const Box<D, T> box = index.find(ids[i])->box;
    if (box.min != box.max) continue;
    const auto leaf = tree.locate(box.min);
    require(leaf && leaf->is_leaf() && encloses(leaf->bounds(), box), "locate finds a leaf");
    require(std::count(leaf->items().begin(), leaf->items().end(), ids[i]) == 1,
            "a point is in the leaf at its position");
  }
}

/// The index is valid, and every way of listing its items agrees with the scan.
template <int D, class T>
void check_contents(const Index<D, T>& index, const Scan<D, T>& scan) {
  require_ok(index.validate());
  require(index.size() == scan.items().size(), "size counts the items");

  const Box<D, T> bounds = index.stats().bounds;
  require(!index.empty() || bounds == Box<D, T>{}, "an empty index has zero bounds");
  std::vector<Id> ids;
  for (const Item<D, T>& item : scan.items()) {
    ids.push_back(item.id);
    const auto found = index.find(item.id);
    require(found && found->id == item.id && found->box == item.box && found->mask == item.mask,
            "find gives an item as it was stored");
    require(index.contains(item.id + 1) == scan.find(item.id + 1).has_value(),
            "contains knows only the ids present");
    const Point<D, T> center = index.position(item.id).value();
    require(encloses(item.box, {center, center}), "an item's position is in it");
    require(encloses(bounds, item.box), "the bounds in the stats are around the items");
  }

  std::vector<Id> visited;
  bool intact = true;
  index.for_each([&](const Item<D, T>& item) {
    const auto stored = scan.find(item.id);
    intact = intact && stored && stored->box == item.box && stored->mask == item.mask;
    visited.push_back(item.id);
    return true;
  });
  require_same(ascending(visited), ids, "for_each");
  require(intact, "for_each gives items as they were stored");

  check_cells(index, ids);
  if (index.tree() != nullptr) check_tree(index, ids);
}

}  // namespace ninecell::test
