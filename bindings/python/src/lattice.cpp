#include "ninecell/lattice.h"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include <array>
#include <optional>
#include <string_view>

#include "shared_index.h"
#include "workers.h"

namespace ninecell::python {
namespace {

/// Python lends a list to one call at a time, so it needs no lock. Returns all of i, j, d, D and S,
/// those that `letters` does not name being empty.
nb::tuple update_list(NeighborList& list, std::string_view letters, const Table& positions,
                      const Table& cell, std::array<bool, 3> periodic, double cutoff,
                      const std::optional<Column<double>>& radii, double skin, bool half,
                      std::size_t workers) {
  const Strided<Point3d> vectors = rows_of<Point3d, double>(cell);
  require(vectors.size() == 3, "a cell has three vectors");
  const auto wants = [&](char letter) { return letters.find(letter) != std::string_view::npos; };
  AtomPairs found(CachingAllocator::shared());
  {
    const ReleasedGil released;
    QueryWorkers threads(workers);
    check(list.update(rows_of<Point3d, double>(positions),
                      {{vectors[0], vectors[1], vectors[2]}, periodic}, found,
                      {.cutoff = cutoff,
                       .radii = values_of(radii),
                       .skin = skin,
                       .half = half,
                       .quantities = {wants('i'), wants('j'), wants('d'), wants('D'), wants('S')},
                       .executor = threads.get()}));
  }
  const auto array = []<class Scalar, class Value>(Scalar /*type*/, Buffer<Value>& values) {
    Output output;
    const std::size_t count = values.size();
    if constexpr (sizeof(Value) == sizeof(Scalar)) {
      output.adopt<Scalar>(std::move(values), {count});
    } else {
      output.adopt<Scalar>(std::move(values), {count, 3});
    }
    return output.release();
  };
  const std::int32_t whole = 0;
  return nb::make_tuple(array(whole, found.i), array(whole, found.j), array(0.0, found.distances),
                        array(0.0, found.displacements), array(whole, found.shifts));
}

}  // namespace

void bind_lattice(nb::module_& module) {
  const nb::arg arg;
  nb::class_<NeighborList>(module, "NeighborList")
      .def("__init__",
           [](NeighborList* self) { new (self) NeighborList(CachingAllocator::shared()); })
      .def("update", update_list, arg, arg, arg, arg, arg, nb::arg().none(), arg, arg, arg)
      .def("searches", &NeighborList::searches);
}

}  // namespace ninecell::python
