#pragma once

// The filters that the options of all queries share.

#include "storage/mask_filter.h"

namespace ninecell::detail {

template <class Options>
bool names_ids(const Options& options) {
  return options.ignore != kNoId || options.filter;
}

/// Whether an id passes `ignore` and `filter`. For a pair, `partner` is its other id.
template <class Options, class... Partner>
bool is_wanted_id(const Options& options, Id id, Partner... partner) {
  return id != options.ignore && (!options.filter || options.filter(id, partner...));
}

/// Options of another kind or space, with the same filters and nothing else.
template <class To, class From>
To same_filters(const From& from) {
  To to;
  to.mask = from.mask;
  to.all = from.all;
  to.none = from.none;
  to.ignore = from.ignore;
  to.filter = from.filter;
  return to;
}

/// For a query whose hits are not yet sure to count.
template <int D, class T>
QueryOptions<D, T> by_masks_alone(QueryOptions<D, T> options) {
  options.ignore = kNoId;
  options.filter = {};
  return options;
}

/// For a query that looks for the `other_` items of pairs.
template <int D, class T>
QueryOptions<D, T> partner_options(const PairOptions<D, T>& options) {
  return {.mask = options.other_mask,
          .observer = options.observer,
          .all = options.other_all,
          .none = options.other_none};
}

}  // namespace ninecell::detail
