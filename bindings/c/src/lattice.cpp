#include "ninecell/lattice.h"

#include <algorithm>
#include <new>

#include "adapters.h"
#include "shapes.h"

struct ninecell_neighbor_list {
  explicit ninecell_neighbor_list(const ninecell_allocator* given) : allocator(given) {}

  ninecell::c::AllocatorAdapter allocator;
  ninecell::NeighborList core{allocator.get()};
  ninecell::AtomPairs found{allocator.get()};
};

using namespace ninecell;
using namespace ninecell::c;

namespace {

static_assert(sizeof(Point3d) == sizeof(ninecell_vec) &&
              sizeof(CellShift) == 3 * sizeof(std::int32_t));

constexpr std::uint32_t kAllQuantities = 2 * NINECELL_SHIFTS - 1;

constexpr ninecell_neighbor_list_options kDefaultListOptions = {
    .struct_size = sizeof(ninecell_neighbor_list_options),
    .cutoff = 0,
    .radii = nullptr,
    .skin = 0,
    .half = false,
    .quantities = kAllQuantities,
    .executor = nullptr};

UnitCell lattice_from(const ninecell_unit_cell* given) {
  UnitCell lattice;
  for (std::size_t axis = 0; axis < 3 && given != nullptr; ++axis) {
    lattice.vectors[axis] = Space<3, double>::from(given->vectors[axis]);
    lattice.periodic[axis] = given->periodic[axis];
  }
  return lattice;
}

ninecell_atom_pairs view_of(const AtomPairs& found) {
  const auto data = [](const auto& array) { return array.empty() ? nullptr : array.data(); };
  return {std::max({found.i.size(), found.j.size(), found.distances.size(),
                    found.displacements.size(), found.shifts.size()}),
          data(found.i),
          data(found.j),
          data(found.distances),
          reinterpret_cast<const ninecell_vec*>(data(found.displacements)),
          reinterpret_cast<const std::int32_t*>(data(found.shifts))};
}

Status update_atoms(ninecell_neighbor_list& list, ninecell_points positions,
                    const ninecell_unit_cell* lattice,
                    const ninecell_neighbor_list_options* given) {
  ninecell_neighbor_list_options options = kDefaultListOptions;
  if (const Status status = read_prefix(given, options); !status) return status;
  if (positions.format != NINECELL_DOUBLE3) {
    return {Code::kInvalidArgument, "the positions of atoms must be NINECELL_DOUBLE3"};
  }
  if (const Status status = Space<3, double>::check(positions); !status) return status;
  if (options.quantities == 0 || options.quantities > kAllQuantities) {
    return {Code::kInvalidArgument, "the quantities are none, or unknown"};
  }
  ninecell_options lender = kDefaultOptions;
  lender.executor = options.executor;
  Options threads;
  if (const Status status = threads.read(&lender); !status) return status;
  const auto wants = [&](std::uint32_t bit) { return (options.quantities & bit) != 0; };
  return list.core.update(Space<3, double>::from(positions), lattice_from(lattice), list.found,
                          {.cutoff = options.cutoff,
                           .radii = {options.radii, options.radii != nullptr ? positions.count : 0},
                           .skin = options.skin,
                           .half = options.half,
                           .quantities = {wants(NINECELL_FIRST_ATOMS), wants(NINECELL_SECOND_ATOMS),
                                          wants(NINECELL_DISTANCES), wants(NINECELL_DISPLACEMENTS),
                                          wants(NINECELL_SHIFTS)},
                           .executor = threads.executor()});
}

}  // namespace

void ninecell_neighbor_list_options_init(ninecell_neighbor_list_options* options,
                                         size_t struct_size) {
  init_prefix(kDefaultListOptions, options, struct_size);
}

ninecell_status ninecell_neighbor_list_create(const ninecell_allocator* allocator,
                                              ninecell_neighbor_list** list) {
  if (list == nullptr) return to_c(kNull);
  *list = nullptr;
  if (const Status status = AllocatorAdapter::check(allocator); !status) return to_c(status);
  *list = new (std::nothrow) ninecell_neighbor_list(allocator);
  return to_c(*list != nullptr ? Status() : kNoMemory);
}

void ninecell_neighbor_list_destroy(ninecell_neighbor_list* list) { delete list; }

ninecell_status ninecell_neighbor_list_update(ninecell_neighbor_list* list,
                                              ninecell_points positions,
                                              const ninecell_unit_cell* lattice,
                                              const ninecell_neighbor_list_options* options,
                                              ninecell_atom_pairs* found) {
  if (found == nullptr) return to_c(kNull);
  const Status status = list != nullptr ? update_atoms(*list, positions, lattice, options) : kNull;
  *found = status ? view_of(list->found) : ninecell_atom_pairs{};
  return to_c(status);
}

uint64_t ninecell_neighbor_list_searches(const ninecell_neighbor_list* list) {
  return list != nullptr ? list->core.searches() : 0;
}
