#pragma once

// Each file here compiles all the kernels for one instruction set, or nothing on another processor.

#include "kernels/kernels.h"

namespace ninecell::detail {

extern const KernelSet kScalarKernels;
extern const KernelSet kSse4Kernels;
extern const KernelSet kAvx2Kernels;
extern const KernelSet kAvx512Kernels;
extern const KernelSet kNeonKernels;
extern const KernelSet kWasmKernels;

}  // namespace ninecell::detail
