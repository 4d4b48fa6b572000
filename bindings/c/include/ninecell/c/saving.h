// An index as bytes or as a file, in one format for all languages and machines. It holds the
// settings and the items, never the layout. Paths are in UTF-8.
#ifndef NINECELL_C_SAVING_H
#define NINECELL_C_SAVING_H

#include "ninecell/c/index.h"

/// Sets `*size` to the number of bytes, and fails with `NINECELL_BUFFER_TOO_SMALL` if they do not
/// fit. The same settings and items always give the same bytes.
NINECELL_C_API ninecell_status ninecell_save(const ninecell_index* index, void* bytes,
                                             size_t capacity, size_t* size);
/// If it fails, a file that was there stays as it was.
NINECELL_C_API ninecell_status ninecell_save_file(const ninecell_index* index, const char* path);

/// The index has the format that was saved, which `ninecell_get_format` tells. Damaged or cut input
/// is `NINECELL_INVALID_ARGUMENT`, and that of a newer version `NINECELL_UNSUPPORTED`. `allocator`
/// may be null; give input that you do not trust one with a limit. On failure `*index` is null.
NINECELL_C_API ninecell_status ninecell_load(const void* bytes, size_t size,
                                             const ninecell_allocator* allocator,
                                             ninecell_index** index);
NINECELL_C_API ninecell_status ninecell_load_file(const char* path,
                                                  const ninecell_allocator* allocator,
                                                  ninecell_index** index);

#endif
