#pragma once

#include <cstddef>
#include <vector>

#include "ninecell/index.h"

namespace ninecell::cli {

/// What a sample of the objects shows.
struct ScanCheck {
  std::size_t objects = 0;
  double scan_seconds = 0;  ///< For a full scan to find the neighbours of the sample.
  double candidates = 0;    ///< The mean number of others that a query gives the exact test.
  double hits = 0;          ///< The mean number of them in range.
};

/// Finds the neighbours of a sample by a full scan on the same threads, and throws `DataError`
/// unless `lists` has the same.
ScanCheck check_against_scan(const Index2f& index, const std::vector<Point2f>& positions,
                             float radius, const Rows<Id>& lists, Executor& executor);

}  // namespace ninecell::cli
