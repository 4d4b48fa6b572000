#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace ninecell::test {

/// SplitMix64. Unlike the standard distributions, it gives the same numbers on every platform.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(next() % limit); }
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  bool one_in(std::size_t odds) { return below(odds) == 0; }

  /// In [0, 1].
  template <class T>
  T unit() {
    return static_cast<T>(static_cast<double>(next() >> 11) * 0x1p-53);
  }

  template <class Value>
  Value one_of(std::initializer_list<Value> values) {
    return values.begin()[below(values.size())];
  }

 private:
  std::uint64_t state_;
};

}  // namespace ninecell::test
