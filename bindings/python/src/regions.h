#pragma once

#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>

#include <functional>
#include <string_view>
#include <tuple>
#include <variant>

#include "arrays.h"
#include "ninecell/region.h"
#include "support/flat_polygons.h"

namespace ninecell::python {

/// The vertices, where each outline ends among them, and where each polygon's outlines end.
using PackedPolygons = std::tuple<Table, Column<std::uint32_t>, Column<std::uint32_t>>;
/// Any other shapes are the rows of a table.
using PackedRegions = std::variant<Table, PackedPolygons>;

/// Calls `function` with the kind of shapes that Python packed.
template <int D, class T>
void with_regions(std::string_view kind, const PackedRegions& packed,
                  const std::function<void(Regions<D, T>)>& function) {
  if (const auto* polygons = std::get_if<PackedPolygons>(&packed)) {
    if constexpr (D == 2) {
      const auto& [vertices, outline_ends, polygon_ends] = *polygons;
      bindings::FlatPolygons<T> flat(CachingAllocator::shared());
      check(flat.read(packed_rows_of<Point<2, T>, T>(vertices), values_of(outline_ends),
                      values_of(polygon_ends)));
      return function(flat.polygons());
    }
    check({Code::kUnsupported, "polygons need an index in 2D"});
  }
  const auto& table = std::get<Table>(packed);
  if (kind == "sphere") return function(packed_rows_of<Sphere<D, T>, T>(table));
  if (kind == "box") return function(packed_rows_of<Box<D, T>, T>(table));
  if (kind == "cone") return function(packed_rows_of<Cone<D, T>, T>(table));
  if (kind == "capsule") return function(packed_rows_of<Capsule<D, T>, T>(table));
  if (kind == "oriented box") return function(packed_rows_of<OrientedBox<D, T>, T>(table));
  if (kind == "ring") return function(packed_rows_of<Ring<D, T>, T>(table));
  require(kind == "frustum", "no such kind of region");
  function(packed_rows_of<Frustum<D, T>, T>(table));
}

}  // namespace ninecell::python
