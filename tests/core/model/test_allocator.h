#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "ninecell/allocator.h"

namespace ninecell::test {

/// Counts allocations, refuses chosen ones, and fills memory with rubbish.
class TestAllocator final : public Allocator {
 public:
  void* allocate(std::size_t bytes) override {
    const std::uint64_t number = allocations_++;
    if (number >= first_refused_ && number <= last_refused_) {
      has_refused_ = true;
      return nullptr;
    }
    void* memory = nullptr;
    if (posix_memalign(&memory, kAlignment, bytes) != 0) return nullptr;
    peak_bytes_ = std::max<std::uint64_t>(peak_bytes_, live_bytes_ += bytes);
    // All ones is both NaN and a mask that matches every query.
    return std::memset(memory, number % 2 == 0 ? 0xff : 0x3f, bytes);
  }

  void deallocate(void* memory, std::size_t bytes) override {
    live_bytes_ -= bytes;
    std::free(memory);
  }

  void refuse(std::uint64_t first, std::uint64_t last = UINT64_MAX) {
    first_refused_ = first;
    last_refused_ = last;
  }
  void relent() { first_refused_ = UINT64_MAX; }

  [[nodiscard]] bool has_refused() const { return has_refused_; }
  [[nodiscard]] std::uint64_t allocations() const { return allocations_; }
  [[nodiscard]] std::uint64_t live_bytes() const { return live_bytes_; }
  /// Exact as long as one thread allocates.
  [[nodiscard]] std::uint64_t peak_bytes() const { return peak_bytes_; }

 private:
  std::atomic<std::uint64_t> allocations_ = 0;
  std::atomic<std::uint64_t> live_bytes_ = 0;
  std::atomic<std::uint64_t> peak_bytes_ = 0;
  std::atomic<bool> has_refused_ = false;
  std::uint64_t first_refused_ = UINT64_MAX;
  std::uint64_t last_refused_ = UINT64_MAX;
};

}  // namespace ninecell::test
