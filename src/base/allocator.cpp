#include "ninecell/allocator.h"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace ninecell::detail {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= kHugePage ? kHugePage : Allocator::kAlignment};
}

}  // namespace

void* allocate(Allocator* allocator, std::size_t bytes) {
  if (allocator != nullptr) return allocator->allocate(bytes);
  void* memory = ::operator new(bytes, alignment_for(bytes), std::nothrow);
#ifdef __linux__
  // Large arrays are read at random, where small pages cost a TLB miss for each read.
  if (memory != nullptr && bytes >= kHugePage) {
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
#endif
  return memory;
}

void deallocate(Allocator* allocator, void* memory, std::size_t bytes) {
  if (memory == nullptr) return;
  if (allocator != nullptr) return allocator->deallocate(memory, bytes);
  ::operator delete(memory, alignment_for(bytes));
}

}  // namespace ninecell::detail
