#include "tree/single_tree.h"

#include "base/errors.h"
#include "base/stamp.h"
#include "tree/point_descent.h"

namespace ninecell::detail {
namespace {

/// The nodes that exist even with no items. Stops counting once past the limit.
template <int D, class T>
std::uint64_t forced_nodes(const SplitRules<D, T>& rules) {
  TreeNode<D, T> node;
  node.cell = rules.bounds;
  std::uint64_t count = 1;
  for (std::uint64_t layer = 1; count <= kMaxFixedNodes && rules.must_split(node); ++node.depth) {
    node.cell = node.cell_of(0);
    layer *= kChildren<D>;
    count += layer;
  }
  return count;
}

}  // namespace

template <int D, class T>
Status SingleTree<D, T>::check(const Config<D, T>& config) {
  if (forced_nodes<D, T>({config.tree, config.bounds, 0}) <= kMaxFixedNodes) return {};
  return out_of_range(
      "the tree would need more than 2^24 nodes; lower max_depth or raise max_node_size");
}

template <int D, class T>
bool SingleTree<D, T>::arrange(const Source<D, T>& source, bool growing, Executor* executor) {
  if (!forest_.reserve_keys(source.size(), source.survey.has_boxes(), executor) ||
      !forest_.reserve_nodes(forced_nodes(forest_.rules()))) {
    return false;
  }
  store_.reset(source);
  forest_.reset(1);
  forest_.plant(0, root_cell(forest_.rules().bounds, source.survey.centers, growing), source,
                executor);
  return true;
}

template <int D, class T>
void SingleTree<D, T>::collect(const Probe<D, T>& probe, RunBatch& batch) const {
  RegionGuide<D, T> guide{probe, batch};
  descend_to_region(forest_, 0, guide);
}

template <int D, class T>
void SingleTree<D, T>::seek(NearestSearch<D, T>& search) const {
  NearestGuide<D, T> guide{search};
  descend_to_nearest(forest_, 0, guide);
}

template <int D, class T>
void SingleTree<D, T>::cast(Caster<D, T>& caster) const {
  RayGuide<D, T> guide{caster};
  descend(forest_, 0, guide);
}

template <int D, class T>
Box<D, T> SingleTree<D, T>::ring_bounds(const Point<D, T>& at, std::uint32_t rings) const {
  const Box<D, T> leaf = this->cell_for(box_at(at));
  Box<D, T> block = leaf;
  enclose(block, box_at(at));
  Point<D, T> margin;
  for (int axis = 0; axis < D; ++axis)
    margin[axis] = (leaf.max[axis] - leaf.min[axis]) * static_cast<T>(rings);
  return inflate(block, margin);
}

#define NINECELL_STAMP(D, T) template class SingleTree<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
