#ifdef __wasm_simd128__
#define NINECELL_TARGET HWY_WASM
#include "kernels/kernel_set.h"

namespace ninecell::detail {
constinit const KernelSet kWasmKernels = HWY_NAMESPACE::kernel_set<InstructionSet::kWasm>();
}  // namespace ninecell::detail
#endif
