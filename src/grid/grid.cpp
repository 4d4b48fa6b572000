#include "base/stamp.h"
#include "grid/dense_directory.h"
#include "grid/strip_grid_queries.h"
#include "grid/strip_grid_updates.h"

namespace ninecell::detail {

#define NINECELL_STAMP(D, T) template class StripGrid<D, T, DenseDirectory>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
