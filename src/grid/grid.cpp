#include "base/stamp.h"
#include "grid/dense_directory.h"
#include "grid/strip_grid_build.h"
#include "grid/strip_grid_outward.h"
#include "grid/strip_grid_regions.h"
#include "grid/strip_grid_updates.h"
#include "grid/strip_grid_walks.h"

namespace ninecell::detail {

#define NINECELL_STAMP(D, T) template class StripGrid<D, T, DenseDirectory>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
