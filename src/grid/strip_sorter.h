#pragma once

#include <cstddef>
#include <span>

#include "grid/strip_lattice.h"
#include "grid/strip_table.h"

namespace ninecell::detail {

/// Gives the rows of a bulk build keys that sort them by strip and cell, with the strips in row
/// order so that neighbours in space are neighbours in memory.
///
/// Where the data fills its bounding box, a cell's key is plain arithmetic. Where it is sparse,
/// the strips that occur are found by hashing and then numbered.
template <int D, class T>
class StripSorter {
 public:
  explicit StripSorter(Allocator* allocator)
      : table_(allocator), found_(allocator), ranks_(allocator) {}

  /// `sorter` must have room for the rows. False if memory ran out.
  [[nodiscard]] bool write_keys(const Source<D, T>& source, const Layout<D, T>& layout,
                                KeySorter& sorter, Executor* executor);
  /// No fewer than the strips that the keys occupy, and not many more unless there is `room`
  /// already.
  std::size_t most_strips(std::span<const std::uint32_t> keys, std::size_t room);

  /// Calls `visit(key, edges)` for each occupied strip, in order, once the keys are sorted.
  template <class Visit>
  void for_each_strip(const KeySorter& sorter, const Visit& visit) const {
    const Slot* edges = sorter.starts();
    const auto visit_next = [&](const StripKey& key) {
      if (edges[0] != edges[kStripCells]) visit(key, edges);
      edges += kStripCells;
    };
    lattice_.for_each(visit_next);
    for (const Found& strip : found_) visit_next(strip.key);
  }

  /// Empty if the data is sparse.
  [[nodiscard]] const StripLattice& lattice() const { return lattice_; }

  [[nodiscard]] std::size_t bytes() const {
    return table_.bytes() + found_.capacity() * sizeof(Found) +
           ranks_.capacity() * sizeof(StripIndex);
  }

 private:
  struct Found {
    StripKey key;
    StripIndex index;
  };

  void write_dense_keys(const Source<D, T>& source, const Layout<D, T>& layout, std::uint32_t* keys,
                        Executor* executor) const;
  bool write_sparse_keys(const Source<D, T>& source, const Layout<D, T>& layout,
                         std::uint32_t* keys);

  // Only one of `lattice_` and `found_` has any strips.
  StripLattice lattice_;
  StripTable table_;
  Buffer<Found> found_;
  Buffer<StripIndex> ranks_;
};

}  // namespace ninecell::detail
