#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <mutex>

#include "ninecell/allocator.h"

namespace ninecell::python {

/// Keeps some large blocks after use. Python code makes a new index and new results for each call,
/// and the system takes about as long to hand out fresh pages as the call takes to fill them.
class CachingAllocator final : public Allocator {
 public:
  /// Never destroyed, since arrays may outlive the module.
  static CachingAllocator* shared() {
    static auto* const allocator = new CachingAllocator;
    return allocator;
  }

  void* allocate(std::size_t bytes) override {
    if (!is_worth_keeping(bytes)) return detail::allocate(nullptr, bytes);
    bytes = rounded(bytes);
    const std::lock_guard lock(mutex_);
    for (std::size_t place = count_; place-- > 0;) {
      if (kept_[place].bytes == bytes) return take(place).memory;
    }
    return detail::allocate(nullptr, bytes);
  }

  void deallocate(void* memory, std::size_t bytes) override {
    if (!is_worth_keeping(bytes)) return detail::deallocate(nullptr, memory, bytes);
    bytes = rounded(bytes);
    const std::lock_guard lock(mutex_);
    while (kept_bytes_ + bytes > kMostKept) {
      const Block oldest = take(0);
      detail::deallocate(nullptr, oldest.memory, oldest.bytes);
    }
    kept_[count_++] = {memory, bytes};
    kept_bytes_ += bytes;
  }

  /// To hold across a fork.
  std::mutex& mutex() { return mutex_; }

 private:
  static constexpr std::size_t kSmallest = std::size_t{1} << 20;
  static constexpr std::size_t kMostKept = std::size_t{256} << 20;

  struct Block {
    void* memory;
    std::size_t bytes;
  };

  static bool is_worth_keeping(std::size_t bytes) {
    return bytes >= kSmallest && bytes <= kMostKept / 2;
  }

  /// Up by at most an eighth, so that a like call finds blocks of its sizes.
  static std::size_t rounded(std::size_t bytes) {
    const std::size_t step = std::bit_floor(bytes) / 8;
    return (bytes + step - 1) / step * step;
  }

  Block take(std::size_t place) {
    const Block block = kept_[place];
    std::copy(kept_.begin() + place + 1, kept_.begin() + count_--, kept_.begin() + place);
    kept_bytes_ -= block.bytes;
    return block;
  }

  std::mutex mutex_;
  std::array<Block, kMostKept / kSmallest> kept_{};  // the oldest first
  std::size_t count_ = 0;
  std::size_t kept_bytes_ = 0;
};

}  // namespace ninecell::python
