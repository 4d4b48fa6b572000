#pragma once

#include <array>
#include <string_view>

#include "ninecell/config.h"

namespace ninecell::bench {

template <int D>
struct OurStructure {
  std::string_view name;
  Result<IndexPtr<D, float>> (*make)(const Config<D, float>&);
};

/// Every workload runs on each of these.
template <int D>
inline constexpr std::array kStructures = {
    OurStructure<D>{"grid", make_grid<D, float>}, OurStructure<D>{"hash", make_hash<D, float>},
    OurStructure<D>{"tree", make_tree<D, float>}, OurStructure<D>{"hybrid", make_hybrid<D, float>},
    OurStructure<D>{"auto", make_auto<D, float>},
};

}  // namespace ninecell::bench
