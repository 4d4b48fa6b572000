#pragma once

#include "ninecell/config.h"

// What `make_index` builds around the four structures. Each checks its own part of `config`.

namespace ninecell::detail {

/// An index in plain space that chooses its own structure.
template <int D, class T>
Result<IndexPtr<D, T>> make_auto_index(const Config<D, T>& config);

template <int D, class T>
Result<IndexPtr<D, T>> make_periodic_index(Structure structure, const Config<D, T>& config);

Result<IndexPtr<2, double>> make_geographic_index(Structure structure,
                                                  const Config<2, double>& config);

}  // namespace ninecell::detail
