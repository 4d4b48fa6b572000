#include "ninecell/status.h"

#include <cstdio>
#include <cstdlib>

// Our CMake files turn it off. This is for those who compile the sources some other way.
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(_M_FP_FAST)
#error "Fast maths would let NaN in and change answers. Compile Ninecell without it."
#endif

namespace ninecell {

void Status::abort_with_message() const {
#ifndef NINECELL_BARE_WASM
  std::fprintf(stderr, "ninecell: %s\n", message().c_str());
#endif
  std::abort();
}

}  // namespace ninecell
