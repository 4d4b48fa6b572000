#pragma once

// Turning what the other kernels find into `Pair`s.

#include "kernels/kernels.h"
#include "simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

inline void interleave(const Id* a, const Id* b, std::size_t count, bool ordered, Pair* out) {
  const IdTag<float> words;
  for (std::size_t i = 0; i < count; i += kLanes<float>) {
    const auto first = hn::LoadU(words, a + i);
    const auto second = hn::LoadU(words, b + i);
    hn::StoreInterleaved2(ordered ? hn::Min(first, second) : first,
                          ordered ? hn::Max(first, second) : second, words, &out[i].a);
  }
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
