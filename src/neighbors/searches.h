#pragma once

#include <cstdint>

#include "neighbors/job.h"
#include "neighbors/pair_sink.h"

namespace ninecell::detail {

/// Writes a row of partners for each member.
template <int D, class T>
Status find_neighbors(const NeighborJob<D, T>& job, Rows<Id>& lists);

/// Sends each pair of a member and a partner to `sink`, once.
template <int D, class T>
Status find_pairs(const NeighborJob<D, T>& job, PairSink& sink);

/// The number of pairs, for when it is vast: whatever is near all of a group is counted, not
/// listed. In one index, no item may match both of two different masks.
template <int D, class T>
std::uint64_t count_in_bulk(const NeighborJob<D, T>& job, const Point<D, T>& period = {});

}  // namespace ninecell::detail
