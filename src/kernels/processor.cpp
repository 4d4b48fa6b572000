// Highway can tell this too, but only from its library, which every user would then have to
// install.

#include "kernels/processor.h"

#include <hwy/detect_compiler_arch.h>

#include <array>
#include <bit>
#include <cstdint>

#if HWY_ARCH_X86_64 && defined(_MSC_VER)
#include <intrin.h>
#elif HWY_ARCH_X86_64
#include <cpuid.h>
#endif

namespace ninecell::detail {

#if HWY_ARCH_X86_64
namespace {

struct Registers {
  std::uint32_t eax, ebx, ecx, edx;
};

Registers cpuid(int leaf) {
#ifdef _MSC_VER
  std::array<int, 4> answer{};
  __cpuidex(answer.data(), leaf, 0);
#else
  std::array<unsigned, 4> answer{};
  __cpuid_count(leaf, 0, answer[0], answer[1], answer[2], answer[3]);
#endif
  return std::bit_cast<Registers>(answer);
}

/// XCR0: the registers that the operating system saves when it switches threads.
std::uint32_t saved_registers() {
#if HWY_COMPILER_MSVC
  return static_cast<std::uint32_t>(_xgetbv(0));
#else
  std::uint32_t low = 0;
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
#endif
}

template <int... kBits>
bool has_bits(std::uint32_t word) {
  return ((((word >> kBits) & 1) != 0) && ...);
}

}  // namespace

// Each set needs all that Highway lets the compiler use for it.
InstructionSet widest_instruction_set() {
  const std::uint32_t features = cpuid(1).ecx;
  // SSE3, PCLMUL, SSSE3, SSE4.1, SSE4.2, POPCNT and AES.
  if (!has_bits<0, 1, 9, 19, 20, 23, 25>(features)) return InstructionSet::kScalar;
  // FMA, XGETBV, AVX and F16C.
  if (!has_bits<12, 27, 28, 29>(features) || cpuid(0).eax < 7) return InstructionSet::kSse4;

  const std::uint32_t extensions = cpuid(7).ebx;
  const std::uint32_t saved = saved_registers();
  // BMI1, AVX2 and BMI2; registers of 128 and 256 bits.
  if (!has_bits<3, 5, 8>(extensions) || !has_bits<1, 2>(saved)) return InstructionSet::kSse4;
  // AVX-512 F, DQ, CD, BW and VL; masks, and all 32 registers of 512 bits.
  const bool has_avx512 = has_bits<16, 17, 28, 30, 31>(extensions) && has_bits<5, 6, 7>(saved);
  return has_avx512 ? InstructionSet::kAvx512 : InstructionSet::kAvx2;
}
#elif defined(__wasm_simd128__)
// An engine without them would have refused the whole module.
InstructionSet widest_instruction_set() { return InstructionSet::kWasm; }
#else
// Every 64-bit Arm has NEON, and the kernels use none of its optional parts.
InstructionSet widest_instruction_set() {
  return HWY_ARCH_ARM_A64 ? InstructionSet::kNeon : InstructionSet::kScalar;
}
#endif

}  // namespace ninecell::detail
