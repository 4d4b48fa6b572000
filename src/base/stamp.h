#pragma once

/// Expands `STAMP(D, T)` for each dimension and scalar that the library is compiled for.
#define NINECELL_FOR_EACH_SPACE(STAMP) \
  STAMP(2, float) STAMP(3, float) STAMP(2, double) STAMP(3, double)
