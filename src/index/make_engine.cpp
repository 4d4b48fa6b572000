#include "index/make_engine.h"

#include "base/stamp.h"
#include "geometry/checks.h"
#include "grid/grid.h"
#include "hybrid/hybrid.h"
#include "index/engine.h"
#include "tree/tree_partition.h"

namespace ninecell::detail {
namespace {

template <class T>
Status check_tree(const TreeConfig<T>& tree) {
  if (tree.leaf_capacity == 0) return invalid("the leaf capacity is 0");
  if (tree.max_depth < 0 || tree.max_depth > kMaxTreeDepth) {
    return invalid("the maximum depth is not between 0 and 200");
  }
  if (!(tree.min_node_size >= 0)) return invalid("the minimum node size is negative or NaN");
  if (!(tree.max_node_size > 0)) return invalid("the maximum node size is not above 0");
  if (!(tree.looseness >= 1) || tree.looseness > 4)
    return invalid("the looseness is not between 1 and 4");
  return {};
}

template <int D, class T>
Status check_config(const Config<D, T>& config) {
  if (Status status = check_box(config.bounds); !status) return status;
  if (Status status = check_radius(config.radius); !status) return status;
  if (config.cell_size) {
    if (!(*config.cell_size > 0)) return invalid("the cell size is not above 0");
    if (!in_range(*config.cell_size))
      return out_of_range("the cell size is beyond the range of coordinates");
  }
  if (config.crowd_threshold == 0) return invalid("the crowd threshold is 0");
  if (config.id_limit > kMaxIdLimit) return out_of_range("the id limit is above 2^30");
  return check_tree(config.tree);
}

/// `arguments` are for the structure.
template <class Kind, int D, class T, class... Arguments>
Result<IndexPtr<D, T>> make(Status checked, const Settings<D, T>& settings,
                            const Kernels<D, T>& kernels, const Arguments&... arguments) {
  if (!checked) return checked;
  const Config<D, T>& config = settings.config;
  std::unique_ptr<Kind> partition = make_owned<Kind>(config.allocator, arguments...);
  if (partition == nullptr || !partition->open()) return kOutOfMemory;
  return as_index<D, T>(
      make_owned<Engine<D, T>>(config.allocator, std::move(partition), kernels, settings));
}

}  // namespace

template <int D, class T>
Result<IndexPtr<D, T>> make_engine(Structure structure, const Config<D, T>& config) {
  if (Status status = check_config(config); !status) return status;
  const KernelSet* all = find_kernels(config.instruction_set);
  if (all == nullptr)
    return Status(Code::kUnsupported, "this build or processor lacks the instruction set");
  const Kernels<D, T>& kernels = *std::get<const Kernels<D, T>*>(*all);
  const Settings<D, T> settings{structure, config};
  switch (structure) {
    case Structure::kGrid:
      return make<Grid<D, T>>(Planner<D, T>::check(config), settings, kernels, structure, config,
                              kernels);
    case Structure::kHash:
    case Structure::kAuto:
      return make<Grid<D, T>>({}, settings, kernels, structure, config, kernels);
    case Structure::kTree:
      return make<TreePartition<D, T>>(TreePartition<D, T>::check(config), settings, kernels,
                                       config);
    case Structure::kHybrid:
      return make<Hybrid<D, T>>(Hybrid<D, T>::check(config), settings, kernels, config);
  }
  return invalid("no such structure");
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(D, T) \
  template Result<IndexPtr<D, T>> make_engine(Structure, const Config<D, T>&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace ninecell::detail
