#pragma once

// The table of all kernels, for the instruction set of the file in targets/ that includes this.

#include "base/stamp.h"
#include "kernels/builds.h"
#include "kernels/counts.h"
#include "kernels/nearest.h"
#include "kernels/nodes.h"
#include "kernels/packs.h"
#include "kernels/pairs.h"
#include "kernels/regions.h"
#include "kernels/sorting.h"
#include "kernels/spheres.h"
#include "kernels/targets/targets.h"
#include "kernels/tiles.h"

namespace ninecell::detail::HWY_NAMESPACE {

template <int D, class T, class... Tests>
constexpr auto region_kernels(std::tuple<Tests...>* /*tests*/) {
  return std::tuple(RegionKernels<D, T, Tests>{filter<D, T, Tests>, filter_nodes<D, T, Tests>}...);
}

template <int D, class T, class Test>
constexpr CountKernels<D, T, Test> count_kernels() {
  return {pack_fringe<D, T, Test>, count_in_pack<D, T, Test>};
}

template <InstructionSet kSet, int D, class T>
inline constexpr Kernels<D, T> kKernels{
    .instruction_set = kSet,
    .regions = region_kernels<D, T>(static_cast<RegionTests<D, T>*>(nullptr)),
    .filter_window = filter_window<D, T>,
    .measure = measure<D, T>,
    .measure_window = measure_window<D, T>,
    .measure_nodes = measure_nodes<D, T>,
    .narrow = narrow<T>,
    .rank = rank<T>,
    .sweep = sweep<D, T>,
    .sweep_nodes = sweep_nodes<D, T>,
    .select = select<D, T>,
    .bounds_of = bounds_of<D, T>,
    .open_pack = open_pack<D, T>,
    .pack = pack<D, T>,
    .pack_tiles = pack_tiles<D, T>,
    .list_in_pack = list_in_pack<D, T>,
    .interleave = interleave,
    .counts = {count_kernels<D, T, NearTest<D, T>>(), count_kernels<D, T, WrappedTest<D, T>>()},
    .sort = sort,
    .survey = survey<D, T>,
    .write_keys = write_keys<D, T>,
};

template <InstructionSet kSet>
constexpr KernelSet kernel_set() {
  KernelSet set;
#define NINECELL_STAMP(D, T) std::get<const Kernels<D, T>*>(set) = &kKernels<kSet, D, T>;
  NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP
  return set;
}

}  // namespace ninecell::detail::HWY_NAMESPACE
