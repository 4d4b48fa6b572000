#pragma once

#include <string_view>

#include "arrays.h"
#include "ninecell/sight.h"

namespace ninecell::python {

/// Calls `function` with the rows of a table, as the kind of shape that Python packed there.
template <int D, class T, class Function>
void with_regions(std::string_view kind, const Table& table, const Function& function) {
  if (kind == "sphere") return function(packed_rows_of<Sphere<D, T>, T>(table));
  if (kind == "box") return function(packed_rows_of<Box<D, T>, T>(table));
  if (kind == "cone") return function(packed_rows_of<Cone<D, T>, T>(table));
  require(kind == "frustum", "a region is a Sphere, Box, Cone or Frustum");
  function(packed_rows_of<Frustum<D, T>, T>(table));
}

}  // namespace ninecell::python
