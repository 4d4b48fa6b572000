#pragma once

// The loops of this folder are plain enough for the compiler to vectorise. What they need of x86
// beyond its baseline is the wider square root, so each is compiled for AVX2 as well.

#include <cmath>
#include <cstddef>

#include "base/hints.h"
#include "ninecell/inspect.h"

namespace ninecell::detail {

#if defined(__x86_64__) && defined(__GNUC__) && defined(NINECELL_WITH_AVX2)
template <class Loop>
[[gnu::target("avx2"), gnu::flatten]] auto run_with_avx2(const Loop& loop) {
  return loop();
}

template <class Loop>
auto run_wide(const Loop& loop) {
  return is_supported(InstructionSet::kAvx2) ? run_with_avx2(loop) : loop();
}
#else
template <class Loop>
auto run_wide(const Loop& loop) {
  return loop();
}
#endif

template <class T>
NINECELL_INLINE void take_roots(T* squares, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) squares[i] = std::sqrt(squares[i]);
}

}  // namespace ninecell::detail
