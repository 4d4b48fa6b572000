#pragma once

#include "ninecell/inspect.h"

namespace ninecell::detail {

/// The widest instruction set that this processor and its operating system can run. They can also
/// run the narrower ones of the same family.
InstructionSet widest_instruction_set();

}  // namespace ninecell::detail
