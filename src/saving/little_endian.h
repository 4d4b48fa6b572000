#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <span>

// A reader and a writer are called alike, so one list of fields serves both.

namespace ninecell::detail {

/// Turns the machine's byte order into the file's, or back.
template <class Number>
Number little_endian(Number number) {
  if constexpr (std::endian::native == std::endian::little) return number;
  auto bytes = std::bit_cast<std::array<std::byte, sizeof(Number)>>(number);
  std::ranges::reverse(bytes);
  return std::bit_cast<Number>(bytes);
}

class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  template <class Number>
  Number take() {
    assert(sizeof(Number) <= rest_.size() && "the length was checked");
    Number number{};
    std::memcpy(&number, rest_.data(), sizeof(Number));
    rest_ = rest_.subspan(sizeof(Number));
    return little_endian(number);
  }

  template <class... Numbers>
  void operator()(Numbers&... numbers) {
    ((numbers = take<Numbers>()), ...);
  }

 private:
  std::span<const std::byte> rest_;
};

class ByteWriter {
 public:
  explicit ByteWriter(std::span<std::byte> bytes) : rest_(bytes) {}

  template <class... Numbers>
  void operator()(Numbers... numbers) {
    (put(little_endian(numbers)), ...);
  }

 private:
  template <class Number>
  void put(Number number) {
    assert(sizeof(Number) <= rest_.size() && "the room was counted");
    std::memcpy(rest_.data(), &number, sizeof(Number));
    rest_ = rest_.subspan(sizeof(Number));
  }

  std::span<std::byte> rest_;
};

}  // namespace ninecell::detail
