#pragma once

// The shapes of a region query. Each has one file, which holds:
//
//   check_query(shape)        why the shape is invalid, if it is
//   place_of(shape)           roughly where it is, so that a batch can be sorted
//   test_for(shape, boxes)    the shape prepared for testing; `boxes` says if any item is a box
//   test.bounds()             a box that every item that passes touches
//   test.may_touch(box)       false only if no item inside the box can pass
//   passes(test, items)       the exact test, on a vector of points or boxes
//   test.touches(sphere)      the exact test of a round item, once the box around it has passed
//   shifted(shape, by)        optional: the same shape elsewhere, which lets it wrap around
//
// A test may add `centers(extent, half_extent)` if that is tighter than its bounds;
// `encloses(box)`, true only if every item inside the box passes, which lets a count skip them; and
// the flags below. A costly `passes` may take the lanes that matter as a third argument. No
// structure knows one shape from another.

#include <tuple>
#include <type_traits>

#include "ninecell/region.h"
#include "shapes/box.h"
#include "shapes/capsule.h"
#include "shapes/cone.h"
#include "shapes/frustum.h"
#include "shapes/oriented_box.h"
#include "shapes/polygon.h"
#include "shapes/ring.h"
#include "shapes/sphere.h"
#include "shapes/wrapped.h"

namespace ninecell::detail {

template <int D, class T, class... OnlyIn2D>
using TestsWith = std::tuple<BoxTest<D, T>, SphereTest<D, T>, NearTest<D, T>, WrappedTest<D, T>,
                             FrustumTest<D, T>, ConeTest<D, T>, CapsuleTest<D, T>,
                             OrientedBoxTest<D, T>, RingTest<D, T>, OnlyIn2D...>;

template <int D, class T>
using RegionTests = std::conditional_t<D == 2, TestsWith<D, T, PolygonTest<T>>, TestsWith<D, T>>;

/// The exact test passes a box if it passes anything inside it, so it can serve for `may_touch`.
template <class Test>
concept JudgesNodes = Test::kJudgesNodes;

/// The exact test has a limit on the distance, which no hole is within.
template <class Test>
concept TestsDistance = Test::kTestsDistance;

/// Null for any other shape.
template <int D, class T>
NINECELL_INLINE const Sphere<D, T>* as_sphere(Region<D, T> region) {
  return visit_shape(region, []<class Shape>(const Shape& shape) -> const Sphere<D, T>* {
    if constexpr (std::is_same_v<Shape, Sphere<D, T>>) return &shape;
    return nullptr;
  });
}

}  // namespace ninecell::detail
