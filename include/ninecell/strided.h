#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace ninecell {

namespace detail {
/// A `std::vector`, `std::array`, `std::span` or the like that holds `Value`s.
template <class Container, class Value>
concept ArrayOf = requires(const Container& container) {
  container.size();
  requires std::is_same_v<std::remove_cvref_t<decltype(*container.data())>, Value>;
};
}  // namespace detail

/// A borrowed array whose elements are `stride` bytes apart, such as one field of an array of
/// structs. The stride may be negative, or 0 to repeat one value, and needs no alignment.
template <class Value>
class Strided {
 public:
  constexpr Strided() = default;
  Strided(const void* first, std::size_t count, std::ptrdiff_t stride = sizeof(Value))
      : first_(static_cast<const char*>(first)), count_(count), stride_(stride) {}
  template <detail::ArrayOf<Value> Container>
  Strided(const Container& values) : Strided(values.data(), values.size()) {}

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }

  [[nodiscard]] const void* address(std::size_t row) const {
    return first_ + static_cast<std::ptrdiff_t>(row) * stride_;
  }

  Value operator[](std::size_t row) const {
    Value value;
    std::memcpy(&value, address(row), sizeof(Value));
    return value;
  }

 private:
  const char* first_ = nullptr;
  std::size_t count_ = 0;
  std::ptrdiff_t stride_ = 0;
};

}  // namespace ninecell
