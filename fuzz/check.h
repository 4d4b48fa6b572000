#pragma once

#include <cstdio>
#include <cstdlib>

namespace ninecell::fuzz {

/// Unlike `assert`, it holds in every build type.
inline void check(bool holds, const char* claim) {
  if (holds) return;
  (void)std::fprintf(stderr, "It does not hold that %s\n", claim);
  std::abort();
}

}  // namespace ninecell::fuzz
