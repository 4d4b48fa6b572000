#include <hwy/detect_compiler_arch.h>

#if HWY_ARCH_ARM_A64 && defined(NINECELL_WITH_NEON)
// This allows AES, which a Raspberry Pi 4 lacks. The kernels use none, so nothing asks for it.
#define NINECELL_TARGET HWY_NEON
#include "kernels/kernel_set.h"

namespace ninecell::detail {
constinit const KernelSet kNeonKernels = HWY_NAMESPACE::kernel_set<InstructionSet::kNeon>();
}  // namespace ninecell::detail
#endif
