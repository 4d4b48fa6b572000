#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <vector>

#include "core/model/random.h"
#include "core/model/require.h"
#include "core/variants.h"
#include "ninecell/ninecell.h"

namespace ninecell {

inline void PrintTo(Structure structure, std::ostream* out) { *out << name_of(structure); }
inline void PrintTo(const Pair& pair, std::ostream* out) { *out << test::text(pair); }

template <class T>
void PrintTo(const Hit<T>& hit, std::ostream* out) {
  *out << test::text(hit);
}

template <class T>
void PrintTo(const Neighbor<T>& neighbor, std::ostream* out) {
  *out << test::text(neighbor);
}

template <int D, class T>
void PrintTo(const Box<D, T>& box, std::ostream* out) {
  *out << test::text(box);
}

}  // namespace ninecell

// The helpers throw if a call fails, which GoogleTest reports as a failure of that test.
namespace ninecell::test {

using Ids = std::vector<Id>;
using Points2 = std::vector<Point2d>;
using Points3 = std::vector<Point3d>;
using Boxes2 = std::vector<Box2d>;
using Boxes3 = std::vector<Box3d>;

/// Keeps the argument out of template deduction, so that a container converts.
template <int D, class T>
using ShapesOf = std::type_identity_t<Shapes<D, T>>;

template <class Value>
Value checked(Result<Value> result) {
  require_ok(result.status());
  return std::move(result).value();
}

/// An index of shapes with ids 0, 1, 2, ...
template <int D, class T = double>
IndexPtr<D, T> filled(Structure structure, const ShapesOf<D, T>& shapes, const Config<D, T>& config,
                      bool one_by_one = false) {
  IndexPtr<D, T> index = checked(make_index(structure, config));
  if (one_by_one) {
    for (Id id = 0; id < shapes.size(); ++id) require_ok(index->insert(id, shapes[id]));
  } else {
    require_ok(index->assign(shapes));
  }
  require_ok(index->validate());
  return index;
}

template <int D, class T>
Ids ids_in(const IndexPtr<D, T>& index, typename Index<D, T>::Region region,
           Mask mask = kAllMasks) {
  Buffer<Id> hits;
  require_ok(index->query(region, hits, {.mask = mask, .sorted = true}));
  return to_vector(hits);
}

template <int D, class T>
std::vector<Neighbor<T>> nearest_to(const IndexPtr<D, T>& index, const Point<D, T>& at,
                                    std::size_t k) {
  Buffer<Neighbor<T>> neighbors;
  require_ok(index->nearest(at, k, neighbors));
  return to_vector(neighbors);
}

template <int D, class T = double>
std::vector<Point<D, T>> uniform_points(std::size_t count, T low, T high, std::uint64_t seed = 1) {
  Random random(seed);
  std::vector<Point<D, T>> points(count);
  for (Point<D, T>& point : points) {
    for (int axis = 0; axis < D; ++axis) point[axis] = low + (high - low) * random.unit<T>();
  }
  return points;
}

/// Runs a test on each structure.
class Structures : public testing::TestWithParam<Structure> {
 protected:
  template <int D, class T = double>
  IndexPtr<D, T> make(const ShapesOf<D, T>& shapes = {}, const Config<D, T>& config = {}) const {
    return filled(GetParam(), shapes, config);
  }
};

/// Runs a test on each structure and instruction set, filled in bulk and filled one by one.
class Variants : public testing::TestWithParam<std::tuple<Structure, InstructionSet, bool>> {
 protected:
  template <int D, class T = double>
  IndexPtr<D, T> make(const ShapesOf<D, T>& shapes = {}, Config<D, T> config = {}) const {
    const auto [structure, set, one_by_one] = GetParam();
    config.instruction_set = set;
    return filled(structure, shapes, config, one_by_one);
  }
};

}  // namespace ninecell::test
