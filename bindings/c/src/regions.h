#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "index.h"

namespace ninecell::c {

/// Calls `function` with a pointer of the type that a region names.
template <class Function>
Status with_shapes(ninecell_region region, std::size_t count, const Function& function) {
  if (region.shape == nullptr && count > 0) return kNull;
  switch (region.kind) {
    case NINECELL_BOX:
      return function(static_cast<const ninecell_box*>(region.shape));
    case NINECELL_SPHERE:
      return function(static_cast<const ninecell_sphere*>(region.shape));
    case NINECELL_CONE:
      return function(static_cast<const ninecell_cone*>(region.shape));
    case NINECELL_FRUSTUM:
      return function(static_cast<const ninecell_frustum*>(region.shape));
    case NINECELL_CAPSULE:
      return function(static_cast<const ninecell_capsule*>(region.shape));
    case NINECELL_ORIENTED_BOX:
      return function(static_cast<const ninecell_oriented_box*>(region.shape));
    case NINECELL_RING:
      return function(static_cast<const ninecell_ring*>(region.shape));
    case NINECELL_POLYGON:
      return function(static_cast<const ninecell_polygon*>(region.shape));
    default:
      return {Code::kInvalidArgument, "the kind of region is unknown"};
  }
}

/// Calls `function` with a span of C's shapes as the index's own, which it builds in `scratch`.
template <int D, class T, class Shape, class Function>
Status with_converted(Space<D, T> space, const Shape* shapes, std::size_t count,
                      Buffer<std::byte>& scratch, const Function& function) {
  if (shapes == nullptr && count > 0) return kNull;
  const auto convert = [&](std::size_t row) { return space.from(shapes[row]); };
  return with_array(scratch, count, convert, function);
}

/// The core's polygons take packed vertices, so those are copied to follow them in `scratch`.
template <class T, class Function>
Status with_converted(Space<2, T> space, const ninecell_polygon* polygons, std::size_t count,
                      Buffer<std::byte>& scratch, const Function& function) {
  std::size_t vertices = 0;
  for (std::size_t row = 0; row < count; ++row) {
    const ninecell_polygon& given = polygons[row];
    Status status = space.check(given.vertices);
    if (given.ends == nullptr && given.end_count > 0) status = kNull;
    if (given.vertices.count > UINT32_MAX - vertices) {
      status = {Code::kOutOfRange, "a call takes fewer than 2^32 vertices"};
    }
    if (!status) return count > 1 ? status.at_row(row) : status;
    vertices += given.vertices.count;
  }
  const std::size_t head = count * sizeof(Polygon<T>);
  if (vertices > (SIZE_MAX - head) / sizeof(Point<2, T>) ||
      !scratch.reserve(head + vertices * sizeof(Point<2, T>))) {
    return kNoMemory;
  }
  auto* next = reinterpret_cast<Point<2, T>*>(scratch.data() + head);
  const auto convert = [&](std::size_t row) {
    const Strided<Point<2, T>> given = space.from(polygons[row].vertices);
    const Point<2, T>* first = next;
    for (std::size_t i = 0; i < given.size(); ++i) std::construct_at(next++, given[i]);
    return Polygon<T>{{first, given.size()}, {polygons[row].ends, polygons[row].end_count}};
  };
  return with_array(scratch, count, convert, function);
}

template <class T, class Function>
Status with_converted(Space<3, T> /*space*/, const ninecell_polygon* /*polygons*/,
                      std::size_t /*count*/, Buffer<std::byte>& /*scratch*/,
                      const Function& /*function*/) {
  return {Code::kUnsupported, "polygons need an index in 2D"};
}

}  // namespace ninecell::c
