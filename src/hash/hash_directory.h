#pragma once

#include <span>

#include "grid/planner.h"
#include "grid/strip_table.h"

namespace ninecell::detail {

/// Finds the strips of the hash grid: a table of the occupied ones, so the world needs no bounds.
class HashDirectory : public StripTable {
 public:
  static constexpr Structure kStructure = Structure::kHash;
  static constexpr CellWish kWish{.crowd = 1.5,
                                  .box_crowd = 4,
                                  .cells_per_item = kInfinity<double>,
                                  .max_cells = kInfinity<double>,
                                  .row_multiple = 1,
                                  .wants_table = true};

  using StripTable::StripTable;

  [[nodiscard]] bool reserve(const CellRange& /*cells*/, int /*top_level*/, std::size_t strips) {
    return StripTable::reserve(strips);
  }

  void reset(const CellRange& /*cells*/, int /*top_level*/, std::size_t strips,
             std::span<const Strip> /*old*/) {
    StripTable::reset(strips);
  }
};

}  // namespace ninecell::detail
