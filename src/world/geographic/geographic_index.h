#pragma once

#include "ninecell/config.h"

// A geographic index is a plain 3D index of points on a globe, and a table by id of the longitudes
// and latitudes as they were given. A query turns each length into a chord of the globe.
//
// Invariant: each item's point on the globe is `to_globe` of its entry in the table.

namespace ninecell::detail {

Result<IndexPtr<2, double>> make_geographic_index(Structure structure,
                                                  const Config<2, double>& config);

/// The 3D index inside a geographic one. Null for any other, and for layers.
const Index3d* globe_of(const Index2d& index);
/// The same options, for that index. It has no observer.
PairOptions<3, double> on_globe(const PairOptions<2, double>& options);

}  // namespace ninecell::detail
