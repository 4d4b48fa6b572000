#pragma once

#include "ninecell/config.h"

namespace ninecell::detail {

/// A grid, hash, tree or hybrid in plain space.
template <int D, class T>
Result<IndexPtr<D, T>> make_engine(Structure structure, const Config<D, T>& config);

}  // namespace ninecell::detail
