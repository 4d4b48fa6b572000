// Statuses, the version, memory, threads and the options of a call.
#ifndef NINECELL_C_BASE_H
#define NINECELL_C_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define NINECELL_C_LINKAGE extern "C"
#else
#define NINECELL_C_LINKAGE
#endif

#if defined(_WIN32) && defined(NINECELL_C_BUILDING)
#define NINECELL_C_API NINECELL_C_LINKAGE __declspec(dllexport)
#elif defined(_WIN32)
#define NINECELL_C_API NINECELL_C_LINKAGE
#else
#define NINECELL_C_API NINECELL_C_LINKAGE __attribute__((visibility("default")))
#endif

/// The version of the library in use, such as "0.1.0".
NINECELL_C_API const char* ninecell_version(void);

/// Your own key for an item. Keep ids dense: each up to the largest costs eight bytes.
typedef uint32_t ninecell_id;
/// Up to 32 categories. An item matches a query if their masks share a bit. Never 0 on an item.
typedef uint32_t ninecell_mask;

#define NINECELL_DEFAULT_MASK UINT32_C(1)
#define NINECELL_ALL_MASKS UINT32_MAX
#define NINECELL_NO_ROW UINT32_MAX
/// No item has this id.
#define NINECELL_NO_ID UINT32_MAX

enum {
  NINECELL_OK,
  NINECELL_INVALID_ARGUMENT,  ///< NaN, min > max, a negative radius, a damaged file, ...
  NINECELL_OUT_OF_RANGE,      ///< A coordinate, id or size beyond a stated limit.
  NINECELL_UNKNOWN_ID,
  NINECELL_DUPLICATE_ID,
  NINECELL_OUT_OF_MEMORY,
  NINECELL_UNSUPPORTED,
  NINECELL_FILE_ERROR,  ///< A file could not be read or written.
  /// The call reported the count it needs, and what it left in the buffer means nothing.
  NINECELL_BUFFER_TOO_SMALL = 100
};

typedef struct ninecell_status {
  int32_t code;         ///< `NINECELL_OK`, which is 0, or the kind of failure.
  uint32_t row;         ///< The row of a batch that was at fault, or `NINECELL_NO_ROW`.
  const char* message;  ///< The cause in words. Never null, and never to be freed.
} ninecell_status;

/// Your own source of memory. It must be thread-safe if it serves a batch on several threads.
typedef struct ninecell_allocator {
  /// Returns memory aligned to 64 bytes, or null.
  void* (*allocate)(void* context, size_t bytes);
  void (*deallocate)(void* context, void* memory, size_t bytes);
  void* context;
} ninecell_allocator;

typedef void (*ninecell_task)(void* job, size_t i);

/// Lends threads to a batch or bulk call. Results do not depend on it.
typedef struct ninecell_executor {
  size_t concurrency;  ///< How many tasks can run at once.
  /// Calls `task(job, 0)` to `task(job, count - 1)`, on any threads, and waits for all.
  void (*parallel_for)(void* context, size_t count, ninecell_task task, void* job);
  void* context;
} ninecell_executor;

/// Makes an executor with threads of its own, for programs that have no job system. `threads`
/// counts the caller and is capped at the number of cores; 0 means all of them.
NINECELL_C_API ninecell_status ninecell_pool_create(size_t threads, ninecell_executor** pool);
/// Only for what `ninecell_pool_create` made. Like every `destroy`, it accepts null.
NINECELL_C_API void ninecell_pool_destroy(ninecell_executor* pool);

/// Each call reads the fields it has a use for; null stands for the defaults. An item counts if it
/// passes every filter, and filters apply before k and before "first".
///
/// A struct that starts with `struct_size` may gain fields at its end, and programs built before
/// then keep working. Always start from its `ninecell_default_...` function.
typedef struct ninecell_options {
  size_t struct_size;
  ninecell_mask mask;  ///< An item must have one of these bits. By default, any.
  /// A pair counts if one item matches `mask` and the other this. In a join, it is for `other`;
  /// in neighbour lists, it says who is listed.
  ninecell_mask other_mask;
  double max_distance;  ///< For nearest. By default, infinite.
  bool sorted;          ///< Put ids in ascending order, and pairs by (a, b).
  bool rows_by_id;      ///< Order neighbour lists by subject rather than by place.
  /// As `item_filter`, but for nearest alone.
  bool (*filter)(void* context, ninecell_id id);
  void* filter_context;                 ///< For all three filters.
  const ninecell_executor* executor;    ///< By default, the calling thread alone.
  ninecell_mask all;                    ///< An item must have every one of these bits.
  ninecell_mask none;                   ///< An item must have none of these bits.
  ninecell_mask other_all, other_none;  ///< The same, for the item that matches `other_mask`.
  ninecell_id ignore;  ///< This item counts as absent. By default, `NINECELL_NO_ID`.
  /// For rays and sweeps: skip an item that the shape starts in or on, unless it moves deeper.
  bool skip_starting_overlaps;
  /// For regions, nearest and sweeps: asked last, and perhaps twice, about an item that would
  /// count.
  bool (*item_filter)(void* context, ninecell_id id);
  /// Likewise about each (a, b) of pairs and joins, each (subject, neighbour) of neighbour lists,
  /// and each (observer, item) of an interest update.
  bool (*pair_filter)(void* context, ninecell_id a, ninecell_id b);
} ninecell_options;

NINECELL_C_API void ninecell_options_init(ninecell_options* options, size_t struct_size);

static inline ninecell_options ninecell_default_options(void) {
  ninecell_options options;
  ninecell_options_init(&options, sizeof options);
  return options;
}

#endif
