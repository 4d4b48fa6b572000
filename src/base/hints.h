#pragma once

#if defined(__GNUC__)
#define NINECELL_INLINE inline __attribute__((always_inline))
#define NINECELL_PREFETCH(address) __builtin_prefetch(address)
#else
#define NINECELL_INLINE inline
#define NINECELL_PREFETCH(address) static_cast<void>(address)
#endif
