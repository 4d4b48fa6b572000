#pragma once

// Indexes of every kind, each with the distances between all its items from a plain loop.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "ninecell/analysis.h"
#include "ninecell/config.h"

namespace ninecell::test {

inline constexpr Structure kStructures[] = {Structure::kGrid, Structure::kHash, Structure::kTree,
                                            Structure::kHybrid, Structure::kAuto};

enum class Kind { kEven, kLattice, kEdited, kSparseIds, kBoxes, kPeriodic, kGeographic };

template <int D, class T>
struct Scene {
  IndexPtr<D, T> index;
  std::vector<Item<D, T>> items;  ///< By ascending id.
  T radius = 0;                   ///< At which an item has a few neighbours.

  /// `Index::distance` has tests of its own, and shares no code with the fast ways to the same
  /// bits.
  [[nodiscard]] T between(const Item<D, T>& a, const Item<D, T>& b) const {
    return index->distance(a.box, b.box);
  }

  /// The others within `reach` of an item that match a mask, by ascending id.
  [[nodiscard]] std::vector<Neighbor<T>> around(const Item<D, T>& item, T reach,
                                                Mask mask = kAllMasks) const {
    std::vector<Neighbor<T>> found;
    for (const Item<D, T>& other : items) {
      const T distance = between(item, other);
      if (other.id != item.id && (other.mask & mask) != 0 && distance <= reach) {
        found.push_back({other.id, distance});
      }
    }
    return found;
  }
};

template <int D, class T>
Scene<D, T> make_scene(Structure structure, Kind kind, std::size_t count, unsigned seed = 1) {
  std::mt19937 random(seed);
  const auto side = static_cast<T>(std::round(std::pow(count, 1.0 / D)));
  const auto draw = [&](T most) { return most * static_cast<T>(random() % 65536) / 65521; };
  const auto draw_box = [&] {
    Box<D, T> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = kind == Kind::kLattice ? std::floor(draw(side)) : draw(side);
      box.max[axis] = box.min[axis] + (kind == Kind::kBoxes ? draw(1) * draw(1) : 0);
    }
    // Around the antimeridian.
    if (kind == Kind::kGeographic) box.max.x = box.min.x += 180 - side / 2;
    return box;
  };
  Config<D, T> config{.geographic = kind == Kind::kGeographic};
  if (kind == Kind::kPeriodic) config.period.x = config.period[D - 1] = side;
  Scene<D, T> scene{
      make_index(structure, config).value(), {}, kind == Kind::kGeographic ? T{110e3} : T{1}};

  std::vector<Box<D, T>> boxes;
  std::vector<Point<D, T>> points;
  std::vector<Id> ids;
  std::vector<Mask> masks;
  for (Id row = 0; row < count; ++row) {
    points.push_back(boxes.emplace_back(draw_box()).min);
    ids.push_back(kind == Kind::kSparseIds ? 100 * row + 7 : row);
    masks.push_back(1 + random() % 3);
  }
  const Shapes<D, T> shapes = kind == Kind::kBoxes ? Shapes<D, T>(boxes) : Shapes<D, T>(points);
  scene.index->assign(shapes, {.ids = ids, .masks = masks}).check();
  for (Id id = 0; kind == Kind::kEdited && id < count; id += 3) {
    (id % 2 == 0 ? scene.index->remove(id) : scene.index->move(id, draw_box().min)).check();
  }
  for (const Id id : ids) {
    if (const auto item = scene.index->find(id)) scene.items.push_back(*item);
  }
  return scene;
}

/// Calls `check(make)`, where `make(count, seed)` is a scene, for each kind and structure.
template <class Check>
void for_each_scene(const Check& check) {
  using enum Kind;
  for (const Structure structure : kStructures) {
    for (const Kind kind : {kEven, kLattice, kEdited, kSparseIds, kBoxes, kPeriodic, kGeographic}) {
      SCOPED_TRACE(name_of(structure) + (", kind " + std::to_string(static_cast<int>(kind))));
      check([&](std::size_t count, unsigned seed) {
        return make_scene<2, double>(structure, kind, count, seed);
      });
      if (kind == kGeographic) continue;
      check([&](std::size_t count, unsigned seed) {
        return make_scene<3, float>(structure, kind, count, seed);
      });
    }
  }
}

template <class T>
std::vector<Neighbor<T>> by_id(std::vector<Neighbor<T>> row) {
  std::ranges::sort(row, {}, &Neighbor<T>::id);
  return row;
}

template <class T>
std::vector<Neighbor<T>> nearest_first(std::vector<Neighbor<T>> row) {
  std::ranges::sort(row, {}, [](const auto& near) { return std::pair(near.distance, near.id); });
  return row;
}

template <class Values>
auto to_vector(const Values& values) {
  return std::vector(values.begin(), values.end());
}

}  // namespace ninecell::test
