#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/options.h"
#include "ninecell/inspect.h"

namespace ninecell::cli {

/// How the items of an index are spread over its cells.
struct Occupancy {
  /// The cells that hold from 2^i to 2^(i+1) - 1 items, and the items in them.
  struct Band {
    std::uint64_t cells = 0;
    std::uint64_t items = 0;
  };

  Structure structure = Structure::kGrid;
  double cell_size = 0;
  double cells_in_bounds = 0;  ///< That a dense grid needs to cover the items.
  std::vector<Band> bands;
  Band total;
  std::uint64_t fullest = 0;
  std::string fullest_place;
  bool fullest_is_one_place = false;

  void add_cell(std::uint64_t items);
};

/// A table with a bar for each band.
std::string histogram(const Occupancy& occupancy);

/// What would make queries faster, in plain words; at least one sentence.
std::vector<std::string> advice(const Occupancy& occupancy, const SharedOptions& shared,
                                std::optional<double> radius);

}  // namespace ninecell::cli
