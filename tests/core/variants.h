#pragma once

#include <string>
#include <vector>

#include "ninecell/inspect.h"

namespace ninecell::test {

inline constexpr Structure kStructures[] = {Structure::kGrid, Structure::kHash, Structure::kTree,
                                            Structure::kHybrid};

/// Those that this processor has, scalar first.
inline std::vector<InstructionSet> instruction_sets() {
  std::vector<InstructionSet> sets;
  for (const auto set : {InstructionSet::kScalar, InstructionSet::kSse4, InstructionSet::kAvx2,
                         InstructionSet::kAvx512, InstructionSet::kNeon, InstructionSet::kWasm}) {
    if (is_supported(set)) sets.push_back(set);
  }
  return sets;
}

/// Fit for the name of a test, such as "grid_AVX512".
inline std::string label_of(Structure structure, InstructionSet set) {
  std::string label = std::string(name_of(structure)) + '_' + name_of(set);
  std::erase(label, '-');
  return label;
}

}  // namespace ninecell::test
