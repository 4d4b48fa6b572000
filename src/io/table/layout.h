#pragma once

#include <cstdint>
#include <optional>

#include "io/read.h"
#include "io/selection.h"
#include "io/source.h"

namespace ninecell::io {

/// How a table is laid out.
struct Layout {
  char separator = ',';
  std::uint64_t lines_above = 0;  ///< Titles, comments and the header.
  Columns columns;
  std::optional<std::uint64_t> stated_rows;  ///< From a count line just above the data.
};

/// Judges from the top of the source, which stays where it is. Throws if no table is there, or if
/// its header does not line up with its rows.
Layout detect_layout(Source& source, const ReadOptions& options);

}  // namespace ninecell::io
