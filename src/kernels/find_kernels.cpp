#include <hwy/detect_compiler_arch.h>

#include "kernels/processor.h"
#include "kernels/targets/targets.h"

namespace ninecell {
namespace detail {

const KernelSet* find_kernels(InstructionSet set) {
  struct Choice {
    InstructionSet set;
    const KernelSet* kernels;
  };
  static constexpr Choice kBestFirst[] = {
#if HWY_ARCH_X86_64 && defined(NINECELL_WITH_AVX512)
      {InstructionSet::kAvx512, &kAvx512Kernels},
#endif
#if HWY_ARCH_X86_64 && defined(NINECELL_WITH_AVX2)
      {InstructionSet::kAvx2, &kAvx2Kernels},
#endif
#if HWY_ARCH_X86_64 && defined(NINECELL_WITH_SSE4)
      {InstructionSet::kSse4, &kSse4Kernels},
#endif
#if HWY_ARCH_ARM_A64 && defined(NINECELL_WITH_NEON)
      {InstructionSet::kNeon, &kNeonKernels},
#endif
#ifdef __wasm_simd128__
      {InstructionSet::kWasm, &kWasmKernels},
#endif
#ifndef NINECELL_BARE_WASM
      {InstructionSet::kScalar, &kScalarKernels},
#endif
  };
  // Asking the processor is slow in a virtual machine, and the answer never changes.
  static const InstructionSet widest = widest_instruction_set();
  for (const Choice& choice : kBestFirst) {
    if (choice.set > widest) continue;
    if (set == InstructionSet::kBest || set == choice.set) return choice.kernels;
  }
  return nullptr;
}

IdSort best_id_sort() {
  IdSort sort = nullptr;
  const auto take = [&](const auto* kernels) { sort = kernels != nullptr ? kernels->sort : sort; };
  std::apply([&](const auto*... spaces) { (take(spaces), ...); },
             *find_kernels(InstructionSet::kBest));
  return sort;
}

}  // namespace detail

bool is_supported(InstructionSet set) { return detail::find_kernels(set) != nullptr; }

const char* name_of(InstructionSet set) {
  constexpr const char* kNames[] = {"best", "scalar",          "SSE4", "AVX2", "AVX-512",
                                    "NEON", "WebAssembly SIMD"};
  return kNames[static_cast<std::size_t>(set)];
}

}  // namespace ninecell
