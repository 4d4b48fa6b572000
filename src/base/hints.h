#pragma once

// A build for size leaves the choice to the compiler.
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define NINECELL_INLINE inline __attribute__((always_inline))
#else
#define NINECELL_INLINE inline
#endif

#if defined(__GNUC__)
#define NINECELL_NOINLINE __attribute__((noinline))
// GCC drops a call to a function that only prefetches, unless that has some other effect.
#define NINECELL_PREFETCH(address) \
  do {                             \
    __builtin_prefetch(address);   \
    __asm__ volatile("");          \
  } while (false)
#define NINECELL_PRAGMA(words) _Pragma(#words)
#define NINECELL_UNROLL(times) NINECELL_PRAGMA(GCC unroll times)
// Hides a value from the optimiser, which would otherwise spend more on a short loop's trip count
// than on the loop.
#define NINECELL_OPAQUE(value) __asm__("" : "+r"(value))
#else
#define NINECELL_OPAQUE(value) static_cast<void>(value)
#define NINECELL_NOINLINE
#define NINECELL_PREFETCH(address) static_cast<void>(address)
#define NINECELL_UNROLL(times)
#endif
