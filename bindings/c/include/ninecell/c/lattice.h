// Neighbour lists for atoms in a repeating cell: every image in range, an atom's own included.
#ifndef NINECELL_C_LATTICE_H
#define NINECELL_C_LATTICE_H

#include "ninecell/c/shapes.h"

/// A cell of any shape. A vector that does not repeat has no effect, and may be zero.
typedef struct ninecell_unit_cell {
  ninecell_vec vectors[3];
  bool periodic[3];
} ninecell_unit_cell;

enum {
  NINECELL_FIRST_ATOMS = 1,
  NINECELL_SECOND_ATOMS = 2,
  NINECELL_DISTANCES = 4,
  NINECELL_DISPLACEMENTS = 8,
  NINECELL_SHIFTS = 16
};

typedef struct ninecell_neighbor_list_options {
  size_t struct_size;
  /// Two atoms are neighbours if their distance is at most this plus the sum of their `radii`.
  double cutoff;
  const double* radii;  ///< One for each atom, or null.
  /// Candidates are found this much further out, and kept until an atom has moved half as far or
  /// the cell has changed as much. It changes the speed, never the answer.
  double skin;
  bool half;            ///< List only one direction of each pair.
  uint32_t quantities;  ///< The arrays to fill, as bits such as `NINECELL_SHIFTS`. By default, all.
  const ninecell_executor* executor;
} ninecell_neighbor_list_options;

NINECELL_C_API void ninecell_neighbor_list_options_init(ninecell_neighbor_list_options* options,
                                                        size_t struct_size);

static inline ninecell_neighbor_list_options ninecell_default_neighbor_list_options(void) {
  ninecell_neighbor_list_options options;
  ninecell_neighbor_list_options_init(&options, sizeof options);
  return options;
}

/// The entries, in the order of (i, j, shift). An array that was not asked for is null.
typedef struct ninecell_atom_pairs {
  size_t count;
  const ninecell_id* i;
  const ninecell_id* j;
  const double* distances;
  const ninecell_vec* displacements;  ///< Position j less position i, plus the shift's vectors.
  const int32_t* shifts;              ///< Three for each entry: how many of each vector.
} ninecell_atom_pairs;

/// Holds the entries of its last update, and the candidates for the next.
typedef struct ninecell_neighbor_list ninecell_neighbor_list;

/// `allocator` may be null.
NINECELL_C_API ninecell_status ninecell_neighbor_list_create(const ninecell_allocator* allocator,
                                                             ninecell_neighbor_list** list);
NINECELL_C_API void ninecell_neighbor_list_destroy(ninecell_neighbor_list* list);

/// `positions` are `NINECELL_DOUBLE3`, and may lie anywhere. Without a `lattice` nothing repeats.
/// `found` is valid until the next update, and is empty after a failure.
NINECELL_C_API ninecell_status ninecell_neighbor_list_update(
    ninecell_neighbor_list* list, ninecell_points positions, const ninecell_unit_cell* lattice,
    const ninecell_neighbor_list_options* options, ninecell_atom_pairs* found);

/// How many updates could not use the candidates that were kept.
NINECELL_C_API uint64_t ninecell_neighbor_list_searches(const ninecell_neighbor_list* list);

#endif
