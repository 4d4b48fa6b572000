#pragma once

#include <cstddef>

#include "ninecell/detail/export.h"

namespace ninecell {

/// Where an index or a result gets its memory. Null means the system's. It must outlive whatever
/// uses it, and must be thread-safe if a batch that fills its results runs on several threads.
class Allocator {
 public:
  static constexpr std::size_t kAlignment = 64;

  virtual ~Allocator() = default;
  /// Returns memory aligned to `kAlignment`, or null, which fails the call with `kOutOfMemory`.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void deallocate(void* memory, std::size_t bytes) = 0;
};

namespace detail {
NINECELL_API void* allocate(Allocator* allocator, std::size_t bytes);
NINECELL_API void deallocate(Allocator* allocator, void* memory, std::size_t bytes);
}  // namespace detail

}  // namespace ninecell
