#pragma once

#include <cstdint>

#include "base/errors.h"
#include "kernels/kernels.h"
#include "ninecell/index.h"

// A composite index answers a region query with one fast call to an index inside it, and then
// visits whatever that call could not find. These finish each kind of query from there.

namespace ninecell::detail {

using MoreHits = Callback<Status(Visitor<Id>)>;

template <int D, class T>
Status append_hits(const Kernels<D, T>& kernels, Status first, Buffer<Id>& hits, bool sorted,
                   MoreHits more) {
  if (!first) return first;
  const std::size_t found = hits.size();
  bool has_room = true;
  const Status status = more([&](Id id) { return has_room = hits.push_back(id); });
  const bool must_sort = sorted && hits.size() > found;
  if (!status || !has_room || (must_sort && !hits.reserve(hits.size() + kMaxLanes))) {
    hits.clear();
    return status ? kOutOfMemory : status;
  }
  if (must_sort) kernels.sort(hits.data(), hits.size());
  return {};
}

inline Result<std::uint64_t> count_hits(const Result<std::uint64_t>& first, MoreHits more) {
  if (!first.ok()) return first;
  std::uint64_t count = first.value();
  const Status status = more([&](Id /*id*/) { return ++count > 0; });
  if (!status) return status;
  return count;
}

inline Status visit_hits(Visitor<Id> visitor, MoreHits first, MoreHits more) {
  bool goes_on = true;
  const Status status = first([&](Id id) { return goes_on = visitor(id); });
  return status && goes_on ? more(visitor) : status;
}

}  // namespace ninecell::detail
