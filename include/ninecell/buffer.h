#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include "ninecell/allocator.h"

namespace ninecell {

/// A growable array of plain values, for results. Keep one and reuse it: once it is large enough,
/// queries stop allocating. Unlike `std::vector` it leaves new elements unwritten, and reports a
/// failed allocation by returning false, with its contents unchanged.
template <class Value>
class Buffer {
  static_assert(std::is_trivially_copyable_v<Value>);

 public:
  using value_type = Value;
  using const_iterator = const Value*;

  Buffer() = default;
  explicit Buffer(Allocator* allocator) : allocator_(allocator) {}
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { detail::deallocate(allocator_, data_, capacity_ * sizeof(Value)); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] Allocator* allocator() const { return allocator_; }

  [[nodiscard]] Value* data() { return data_; }
  [[nodiscard]] const Value* data() const { return data_; }
  [[nodiscard]] Value* begin() { return data_; }
  [[nodiscard]] const Value* begin() const { return data_; }
  [[nodiscard]] Value* end() { return data_ + size_; }
  [[nodiscard]] const Value* end() const { return data_ + size_; }
  Value& operator[](std::size_t i) { return data_[i]; }
  const Value& operator[](std::size_t i) const { return data_[i]; }

  void clear() { size_ = 0; }
  /// Keeps the first `count` elements, where `count <= capacity()`.
  void set_size(std::size_t count) { size_ = count; }

  [[nodiscard]] bool reserve(std::size_t count) { return count <= capacity_ || grow(count); }

  [[nodiscard]] bool resize(std::size_t count) {
    if (!reserve(count)) return false;
    size_ = count;
    return true;
  }

  [[nodiscard]] bool push_back(Value value) {
    if (!reserve(size_ + 1)) return false;
    data_[size_++] = value;
    return true;
  }

  [[nodiscard]] bool append(std::span<const Value> values) {
    if (values.empty()) return true;
    if (!reserve(size_ + values.size())) return false;
    std::memcpy(data_ + size_, values.data(), values.size_bytes());
    size_ += values.size();
    return true;
  }

  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(allocator_, other.allocator_);
  }

 private:
  bool grow(std::size_t count) {
    if (count > PTRDIFF_MAX / sizeof(Value) / 2) return false;
    const std::size_t geometric = capacity_ + capacity_ / 2;
    const std::size_t capacity = count > geometric ? count : geometric;
    auto* data = static_cast<Value*>(detail::allocate(allocator_, capacity * sizeof(Value)));
    if (data == nullptr) return false;
    if (size_ > 0) std::memcpy(data, data_, size_ * sizeof(Value));
    detail::deallocate(allocator_, data_, capacity_ * sizeof(Value));
    data_ = data;
    capacity_ = capacity;
    return true;
  }

  Value* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  Allocator* allocator_ = nullptr;
};

}  // namespace ninecell
