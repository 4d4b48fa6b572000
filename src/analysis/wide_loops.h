#pragma once

// The loops of this folder read their values one by one, from wherever a search found them, and
// need a vector only for the arithmetic. The compiler's own vectors serve for that, and on x86 each
// loop is compiled for AVX2 as well as for the baseline.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>

#include "base/hints.h"
#include "ninecell/inspect.h"

namespace ninecell::detail {

#if defined(__x86_64__) && defined(__GNUC__) && defined(NINECELL_WITH_AVX2)
template <class Loop>
[[gnu::target("avx2"), gnu::flatten]] auto run_with_avx2(const Loop& loop) {
  return loop();
}

template <class Loop>
auto run_wide(const Loop& loop) {
  return is_supported(InstructionSet::kAvx2) ? run_with_avx2(loop) : loop();
}
#else
template <class Loop>
auto run_wide(const Loop& loop) {
  return loop();
}
#endif

/// Calls `loop` with the flag as a constant.
template <class Loop>
void run_wide(bool flag, const Loop& loop) {
  if (flag) return run_wide([&] { loop(std::true_type()); });
  run_wide([&] { loop(std::false_type()); });
}

/// Values that an operation works on all at once.
template <class T, std::size_t kCount>
struct Wide {
  static constexpr std::size_t kSize = kCount;

#ifdef __GNUC__
  using Lanes [[gnu::vector_size(kCount * sizeof(T))]] = T;

  NINECELL_INLINE void subtract(const Wide& other) { lanes -= other.lanes; }
  NINECELL_INLINE void raise_to(const Wide& least) {
    lanes = lanes > least.lanes ? lanes : least.lanes;
  }
  NINECELL_INLINE void add_square(const Wide& other) { lanes += other.lanes * other.lanes; }
  NINECELL_INLINE void count_greater(const Wide& values, T other) { lanes -= values.lanes > other; }
#else
  using Lanes = T[kCount];

  void subtract(const Wide& other) {
    for (std::size_t i = 0; i < kCount; ++i) lanes[i] -= other.lanes[i];
  }
  void raise_to(const Wide& least) {
    for (std::size_t i = 0; i < kCount; ++i) lanes[i] = std::max(lanes[i], least.lanes[i]);
  }
  void add_square(const Wide& other) {
    for (std::size_t i = 0; i < kCount; ++i) lanes[i] += other.lanes[i] * other.lanes[i];
  }
  void count_greater(const Wide& values, T other) {
    for (std::size_t i = 0; i < kCount; ++i) lanes[i] += values.lanes[i] > other;
  }
#endif

  NINECELL_INLINE void load(const T* values) { std::memcpy(&lanes, values, sizeof(lanes)); }
  NINECELL_INLINE void store(T* out) const { std::memcpy(out, &lanes, sizeof(lanes)); }

  NINECELL_INLINE void store_roots(T* out) const {
    T values[kCount];
    store(values);
    NINECELL_UNROLL(1)
    for (std::size_t i = 0; i < kCount; ++i) out[i] = std::sqrt(values[i]);
  }

  Lanes lanes;
};

template <class T>
using Quad = Wide<T, 4>;

/// The start of an array, for as far as the processor would not see by itself what is coming.
template <class T>
NINECELL_INLINE void prefetch_all(std::span<T> values) {
  constexpr std::size_t kPerLine = 64 / sizeof(T);
  const std::size_t count = std::min(values.size(), 8 * kPerLine);
  NINECELL_PREFETCH(values.data());
  for (std::size_t i = kPerLine; i < count; i += kPerLine) NINECELL_PREFETCH(values.data() + i);
  NINECELL_PREFETCH(values.data() + count);
}

template <class T>
NINECELL_INLINE void take_roots(T* squares, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) squares[i] = std::sqrt(squares[i]);
}

}  // namespace ninecell::detail
