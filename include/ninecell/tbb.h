#pragma once

#include <cstddef>
#include <memory>

#include "ninecell/detail/export.h"
#include "ninecell/executor.h"

namespace ninecell {

/// An executor on oneTBB's thread pool. `threads` caps how many it uses; 0 means all cores.
/// Link `ninecell::tbb`.
[[nodiscard]] NINECELL_API std::unique_ptr<Executor> make_tbb_executor(std::size_t threads = 0);

}  // namespace ninecell
