#include "base/stamp.h"
#include "index/editor_bulk.h"
#include "index/editor_single.h"

namespace ninecell::detail {

#define NINECELL_STAMP(D, T) template class Editor<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
