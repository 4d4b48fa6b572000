#include "kernels/kernels.h"

#include <algorithm>
#include <type_traits>

#include "base/hints.h"
#include "kernels/shuffles.h"

// Highway compiles the rest of this file once for each instruction set. Vectors whose width is not
// known when compiling cannot be struct members, and the other sets left out add nothing.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_BROKEN_EMU128 1
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernels.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "kernels/lanes.h"
#include "kernels/lane_tests.h"
#include "kernels/lane_match.h"
#include "kernels/lane_windows.h"
#include "kernels/lane_pairs.h"
#include "kernels/lane_cells.h"
#include "kernels/lane_nearest.h"
#include "kernels/lane_sweep.h"
#include "kernels/lane_families.h"
// clang-format on

namespace ninecell::detail::HWY_NAMESPACE {

constexpr InstructionSet kSet = HWY_TARGET == HWY_SCALAR ? InstructionSet::kScalar
                                : HWY_TARGET == HWY_SSE4 ? InstructionSet::kSse4
                                : HWY_TARGET == HWY_AVX2 ? InstructionSet::kAvx2
                                : HWY_TARGET == HWY_AVX3 ? InstructionSet::kAvx512
                                                         : InstructionSet::kNeon;

template <int D, class T>
constexpr Kernels<D, T> kKernels{
    .filters = {filter<D, T, BoxTest<D, T>>, filter<D, T, NearTest<D, T>>,
                filter<D, T, FrustumTest<D, T>>, filter<D, T, ConeTest<D, T>>},
    .measure = measure<D, T>,
    .narrow = narrow<T>,
    .rank = rank<T>,
    .sweep = sweep<D, T>,
    .sifts = {sift<D, T, BoxTest<D, T>>, sift<D, T, NearTest<D, T>>, sift<D, T, FrustumTest<D, T>>},
    .sift_by_distance = sift_by_distance<D, T>,
    .sift_by_time = sift_by_time<D, T>,
    .open_pack = open_pack<D, T>,
    .pack = pack<D, T>,
    .match = match<D, T>,
    .match_cells = match_cells<D, T>,
    .instruction_set = kSet,
};

const KernelSet* kernel_set() {
  static constexpr KernelSet kAll{kKernels<2, float>, kKernels<3, float>, kKernels<2, double>,
                                  kKernels<3, double>};
  return &kAll;
}

}  // namespace ninecell::detail::HWY_NAMESPACE

#if HWY_ONCE
namespace ninecell {
namespace detail {

const KernelSet* find_kernels(InstructionSet set) {
  struct Choice {
    std::int64_t target;
    const KernelSet* (*kernels)();
  };
  constexpr Choice kBestFirst[] = {{HWY_AVX3, HWY_CHOOSE_AVX3(kernel_set)},
                                   {HWY_AVX2, HWY_CHOOSE_AVX2(kernel_set)},
                                   {HWY_SSE4, HWY_CHOOSE_SSE4(kernel_set)},
                                   {HWY_NEON, HWY_CHOOSE_NEON(kernel_set)},
                                   {HWY_SCALAR, HWY_CHOOSE_FALLBACK(kernel_set)}};
  // Asking the processor is slow in a virtual machine, and the answer never changes.
  static const std::int64_t supported = hwy::SupportedTargets() | HWY_SCALAR;
  for (const Choice& choice : kBestFirst) {
    if (choice.kernels == nullptr || (supported & choice.target) == 0) continue;
    const KernelSet* kernels = choice.kernels();
    if (set == InstructionSet::kBest || set == std::get<0>(*kernels).instruction_set)
      return kernels;
  }
  return nullptr;
}

}  // namespace detail

bool is_supported(InstructionSet set) { return detail::find_kernels(set) != nullptr; }

const char* name_of(InstructionSet set) {
  constexpr const char* kNames[] = {"best", "scalar", "SSE4", "AVX2", "AVX-512", "NEON"};
  return kNames[static_cast<std::size_t>(set)];
}

}  // namespace ninecell
#endif
