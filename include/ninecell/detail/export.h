#pragma once

// The library is compiled with hidden visibility, so only what carries this mark is exported.
#if defined(_WIN32) && defined(NINECELL_SHARED) && defined(NINECELL_BUILDING)
#define NINECELL_API __declspec(dllexport)
#elif defined(_WIN32)
#define NINECELL_API
#else
#define NINECELL_API __attribute__((visibility("default")))
#endif
