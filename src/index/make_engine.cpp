#include "index/make_engine.h"

#include <new>

#include "base/stamp.h"
#include "geometry/checks.h"
#include "grid/dense_directory.h"
#include "grid/strip_grid.h"
#include "hash/hash_directory.h"
#include "hybrid/hybrid.h"
#include "index/engine.h"
#include "tree/single_tree.h"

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

template <class Kind, int D, class T>
Result<IndexPtr<D, T>> make(const Config<D, T>& config, const KernelSet& kernels) {
  if (Status status = Kind::check(config); !status) return status;
  std::unique_ptr<Partition<D, T>> partition(new (std::nothrow) Kind(config));
  if (partition == nullptr || !partition->build({}, false, nullptr)) return kOutOfMemory;
  IndexPtr<D, T> engine(new (std::nothrow) Engine<D, T>(std::move(partition),
                                                        std::get<Kernels<D, T>>(kernels), config));
  if (engine == nullptr) return kOutOfMemory;
  return engine;
}

}  // namespace

template <int D, class T>
Result<IndexPtr<D, T>> make_engine(Structure structure, const Config<D, T>& config) {
  if (Status status = check_config(config); !status) return status;
  const KernelSet* kernels = find_kernels(config.instruction_set);
  if (kernels == nullptr)
    return Status(Code::kUnsupported, "this build or processor lacks the instruction set");
  if (structure == Structure::kGrid) return make<StripGrid<D, T, DenseDirectory>>(config, *kernels);
  if (structure == Structure::kHash) return make<StripGrid<D, T, HashDirectory>>(config, *kernels);
  if (structure == Structure::kTree) return make<SingleTree<D, T>>(config, *kernels);
  if (structure == Structure::kHybrid) return make<Hybrid<D, T>>(config, *kernels);
  return invalid("no such structure");
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(D, T) \
  template Result<IndexPtr<D, T>> make_engine(Structure, const Config<D, T>&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace ninecell::detail
