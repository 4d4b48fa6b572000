#pragma once

// Neighbour lists for atoms in a repeating cell, as molecular dynamics and learned potentials need.

#include <array>
#include <cstdint>
#include <memory>

#include "ninecell/buffer.h"
#include "ninecell/executor.h"
#include "ninecell/item.h"
#include "ninecell/status.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

/// A cell of any shape. By default nothing repeats.
struct UnitCell {
  std::array<Point3d, 3> vectors{};  ///< One that does not repeat has no effect, and may be zero.
  std::array<bool, 3> periodic{};
};

/// How many of each of a lattice's vectors lead from an atom to one of its images.
using CellShift = std::array<std::int32_t, 3>;

/// The entries of a neighbour list, as one array for each quantity, in the order of (i, j, shift).
/// Keep one and reuse it.
struct AtomPairs {
  AtomPairs() = default;
  explicit AtomPairs(Allocator* allocator)
      : i(allocator),
        j(allocator),
        distances(allocator),
        displacements(allocator),
        shifts(allocator) {}

  Buffer<Id> i;
  Buffer<Id> j;
  Buffer<double> distances;
  Buffer<Point3d> displacements;  ///< `positions[j] - positions[i]`, plus the shift's vectors.
  Buffer<CellShift> shifts;
};

/// Which arrays of `AtomPairs` to fill. The rest are left empty.
struct AtomQuantities {
  bool i = true;
  bool j = true;
  bool distances = true;
  bool displacements = true;
  bool shifts = true;
};

/// Fill it with designated initialisers: new fields may be added.
struct NeighborListOptions {
  /// Two atoms are neighbours if their distance is at most this plus the sum of their `radii`.
  double cutoff = 0;
  Strided<double> radii{};  ///< One for each atom, or none.
  /// Candidates are found this much further out, and kept until an atom has moved half as far or
  /// the cell has changed as much. It changes the speed, never the answer.
  double skin = 0;
  /// Of the entries (i, j, shift) and (j, i, -shift), list only that with i < j or, for an
  /// atom's own images, that whose first non-zero shift is positive.
  bool half = false;
  AtomQuantities quantities{};
  Executor* executor = nullptr;
};

/// Lists every image of every atom that is in range of each atom, its own images included. Atoms
/// may lie anywhere. Unlike `Config::period`, this is not limited to the nearest image.
class NINECELL_API NeighborList {
 public:
  explicit NeighborList(Allocator* allocator = nullptr);
  NeighborList(NeighborList&& other) noexcept;
  NeighborList& operator=(NeighborList&& other) noexcept;
  ~NeighborList();

  /// Fills `found`, or leaves it empty on failure. Anything may change from one call to the next.
  /// A singular cell is refused at once, and so is a cutoff that spans too many cells.
  Status update(Strided<Point3d> positions, const UnitCell& lattice, AtomPairs& found,
                const NeighborListOptions& options);

  /// How many updates had to search, because they could not use the candidates that were kept.
  [[nodiscard]] std::uint64_t searches() const { return searches_; }

 private:
  class State;

  Allocator* allocator_;
  std::unique_ptr<State> state_;
  std::uint64_t searches_ = 0;
};

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
