#pragma once

#include "query/matcher.h"
#include "query/pair_sink.h"

namespace ninecell::detail {

/// Writes a row of partners for each member.
template <int D, class T>
Status find_neighbors(const MatchJob<D, T>& job, Rows<Id>& lists);

/// Sends each pair of a member and a partner to `sink`, once.
template <int D, class T>
Status find_pairs(const MatchJob<D, T>& job, PairSink& sink);

}  // namespace ninecell::detail
