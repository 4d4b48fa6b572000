#include <hwy/detect_compiler_arch.h>

#if HWY_ARCH_ARM_A64 && defined(NINECELL_WITH_NEON)
// A Raspberry Pi 4 lacks AES. Highway 1.0.3 has no target without it, which makes the condition 0
// to the preprocessor; but the kernels use none of its instructions there either.
#define NINECELL_TARGET (HWY_NEON_WITHOUT_AES ? HWY_NEON_WITHOUT_AES : HWY_NEON)
#include "kernels/kernel_set.h"

namespace ninecell::detail {
constinit const KernelSet kNeonKernels = HWY_NAMESPACE::kernel_set<InstructionSet::kNeon>();
}  // namespace ninecell::detail
#endif
