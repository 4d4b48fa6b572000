#pragma once

#include <nanobind/nanobind.h>

#include <cstddef>

#include "ninecell/options.h"
#include "released_gil.h"

namespace ninecell::python {

/// A Python function of ids, or None. A call that has one must use no other thread.
struct Predicate {
  nanobind::object function;

  [[nodiscard]] bool is_given() const { return !function.is_none(); }
  template <class... Ids>
  bool operator()(Ids... ids) const {
    return ReleasedGil::current()->ask(function, ids...);
  }
};

/// Which items or pairs a query counts.
struct Filters {
  Mask mask, all, none;
  Mask other_mask, other_all, other_none;
  Id ignore;
  bool skips_starting_overlaps;
  Predicate filter;

  /// Adds them to the other options of a call.
  template <class Options>
  [[nodiscard]] Options with(Options options) const {
    options.mask = mask;
    options.all = all;
    options.none = none;
    options.ignore = ignore;
    if (filter.is_given()) options.filter = filter;
    if constexpr (requires { options.skip_starting_overlaps; })
      options.skip_starting_overlaps = skips_starting_overlaps;
    if constexpr (requires { options.other_mask; }) {
      options.other_mask = other_mask;
      options.other_all = other_all;
      options.other_none = other_none;
    }
    return options;
  }

  [[nodiscard]] std::size_t threads(std::size_t workers) const {
    return filter.is_given() ? 1 : workers;
  }
};

}  // namespace ninecell::python
