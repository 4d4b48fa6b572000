#include "base/stamp.h"
#include "tree/forest_build.h"
#include "tree/forest_updates.h"

namespace ninecell::detail {

#define NINECELL_STAMP(D, T)   \
  template class Forest<D, T>; \
  template Box<D, T> root_cell(const Box<D, T>&, const Box<D, T>&, bool);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
