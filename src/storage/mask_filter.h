#pragma once

#include "ninecell/options.h"

namespace ninecell::detail {

/// What a query asks of an item's mask, in the form that takes two steps to test.
struct MaskFilter {
  Mask any = kAllMasks;  ///< It has one of these bits,
  Mask tested = 0;       ///< and of these
  Mask wanted = 0;       ///< it has just those.

  constexpr MaskFilter(Mask mask = kAllMasks, Mask all = 0, Mask none = 0)
      : any((all & none) == 0 ? mask : 0), tested(all | none), wanted(all) {}

  /// From options or a view.
  template <class Options>
  static constexpr MaskFilter of(const Options& options) {
    return {options.mask, options.all, options.none};
  }
  template <int D, class T>
  static constexpr MaskFilter of_others(const PairOptions<D, T>& options) {
    return {options.other_mask, options.other_all, options.other_none};
  }

  [[nodiscard]] constexpr bool admits_all() const { return (~any | tested) == 0; }
  [[nodiscard]] constexpr bool admits(Mask mask) const {
    return (mask & any) != 0 && (mask & tested) == wanted;
  }

  friend constexpr bool operator==(MaskFilter, MaskFilter) = default;
};

}  // namespace ninecell::detail
