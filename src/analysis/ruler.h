#pragma once

#include <cstdint>
#include <span>

#include "ninecell/detail/composite.h"
#include "query/workspace_state.h"

namespace ninecell::detail {

/// Measures between items that a search has named by id. To find an item by its id costs more than
/// the search spent on it, so they are first copied to a table by id, unless the ids are sparse or
/// the lookups few. Points take vector loops, and the rest `distance_between`, to the same bits.
template <int D, class T>
class Ruler {
 public:
  /// From the items of `first` to those of `second`, which may be the same index. If `pages` run
  /// out, that costs only speed.
  Ruler(const Index<D, T>& first, const Index<D, T>& second, std::uint64_t lookups, Pages& pages);

  void measure(std::span<const Pair> pairs, T* distances) const;
  /// From the subject of each row to its ids, end to end. If there are `spheres`, a subject is one
  /// of those, and stands for its centre.
  void measure(std::span<const Row<Id>> rows, const Sphere<D, T>* spheres, T* distances) const;

 private:
  template <class Use>
  void with_formula(const Use& use) const;

  const Index<D, T>& first_;
  const Index<D, T>& second_;
  Composition space_ = Composition::kSingle;
  Point<D, T> period_;
  // Arrays of the formula's `Place`. The second is null if either is missing.
  const void* first_places_ = nullptr;
  const void* second_places_ = nullptr;
  // For items that are not all points.
  const Item<D, T>* first_items_ = nullptr;
  const Item<D, T>* second_items_ = nullptr;
};

}  // namespace ninecell::detail
