#include "tree/tree_search.h"

#include "base/stamp.h"
#include "tree/descent.h"

namespace ninecell::detail {
namespace {

template <int D, class T>
struct CollectItems : RegionGuide<D, T> {
  const Orthtree<D, T>& tree;
  RunBatch& batch;

  [[nodiscard]] bool skips(NodeIndex index) const {
    return this->probe.take_whole && this->probe.take_whole(tree.bounds(index), tree[index].total);
  }
  bool take(const TreeNode<D, T>& node) {
    return batch.add(node.block.run()) && (this->observer == nullptr || batch.flush());
  }
};

template <int D, class T>
struct SeekItems : NearestGuide<D, T> {
  const Store<D, T>& store;

  bool take(const TreeNode<D, T>& node) {
    if (!node.is_heap) return take_now(this->search, node.block.run());
    const Run heap = node.block.run();
    const T square = this->search.square_of(store.item(heap.begin));
    return take_now(this->search, {heap.begin, heap.begin + 1}) && take_below(heap, 0, square);
  }

  /// All are equally far, so only the least ids can be wanted.
  bool take_below(Run heap, std::size_t parent, T square) {
    const std::size_t first = kHeapFanOut * parent + 1;
    if (first >= heap.size() || !this->search.wants_after(square, store.ids_of(heap)[parent]))
      return true;
    const std::size_t last = std::min<std::size_t>(first + kHeapFanOut, heap.size());
    bool going = take_now(this->search, {static_cast<Slot>(heap.begin + first),
                                         static_cast<Slot>(heap.begin + last)});
    for (std::size_t i = first; going && i < last; ++i) going = take_below(heap, i, square);
    return going;
  }
};

template <int D, class T>
struct CastAtItems : RayGuide<D, T> {
  bool take(const TreeNode<D, T>& node) { return take_now(this->caster, node.block.run()); }
};

template <int D, class T>
T distance_to_split(const TreeNode<D, T>& node, const Point<D, T>& at) {
  T least = kInfinity<T>;
  for (int axis = 0; axis < D; ++axis)
    least = std::min(least, std::abs(at[axis] - node.split[axis]));
  return least;
}

}  // namespace

/// The deepest node below which all of a node's points in `box` lie.
template <int D, class T>
NINECELL_INLINE NodeIndex TreeSearch<D, T>::deepest_around(const Box<D, T>& box,
                                                           NodeIndex index) const {
  for (const TreeNode<D, T>* node = &tree_[index]; !node->is_leaf(); node = &tree_[index]) {
    const std::uint32_t child = node->child_at(box.min);
    if (child != node->child_at(box.max)) break;
    index = node->children + child;
  }
  return index;
}

template <int D, class T>
void TreeSearch<D, T>::collect(const Probe<D, T>& probe, RunBatch& batch) const {
  if (probe.after.size() > 0) batch.leave_out({0, probe.after.end});
  CollectItems<D, T> guide{{probe, probe.observer}, tree_, batch};
  if (tree_.store().has_boxes() || probe.take_whole)
    return static_cast<void>(descend(tree_, guide));
  if (!overlaps(tree_.bounds(kRoot), probe.bounds) && probe.observer == nullptr) return;

  std::array<NodeIndex, kChildren<D>> starts{kRoot};
  const std::size_t count =
      jumps_ == nullptr ? 1 : jumps_->nodes_around(probe.bounds, starts.data());
  for (const NodeIndex start : std::span(starts).first(count)) {
    const NodeIndex index = deepest_around(probe.bounds, start);
    if (probe.observer != nullptr) report_way_to(index, *probe.observer, true);
    const TreeNode<D, T>& node = tree_[index];
    const bool going = node.is_leaf()
                           ? !overlaps(tree_.bounds(index), probe.bounds) || guide.take(node)
                           : descend(tree_, node.children, SiblingBounds<D, T>::kAll, 0, guide);
    if (!going) return;
  }
}

/// Among points: straight down to the query's leaf, then back up, looking at the siblings only
/// where a split is within the limit.
template <int D, class T>
void TreeSearch<D, T>::seek(NearestSearch<D, T>& search) const {
  SeekItems<D, T> guide{{search, search.observer()}, tree_.store()};
  const Point<D, T> at = search.at();
  if (tree_.store().has_boxes() || !contains(tree_.bounds(kRoot), at)) {
    return static_cast<void>(descend(tree_, guide));
  }
  NodeIndex index =
      deepest_around(box_at(at), jumps_ == nullptr ? kRoot : jumps_->node_around(box_at(at)));
  if (guide.observer != nullptr) report_way_to(index, *guide.observer, false);
  NINECELL_PREFETCH(&tree_.group_of(index).bounds);
  if (!guide.take(tree_[index])) return;

  for (; index != kRoot; index = tree_.parent_of(index)) {
    const T gap = distance_to_split(tree_[tree_.parent_of(index)], at);
    const std::uint32_t home = index % kChildren<D>;
    if (guide.still_wants(gap * gap)) {
      if (!descend(tree_, index - home, SiblingBounds<D, T>::kAll ^ 1U << home, home, guide))
        return;
    } else if (guide.observer != nullptr) {
      report_siblings_pruned(index, *guide.observer);
    }
  }
}

template <int D, class T>
void TreeSearch<D, T>::cast(Caster<D, T>& caster) const {
  CastAtItems<D, T> guide{{caster, caster.observer()}};
  descend(tree_, guide);
}

template <int D, class T>
void TreeSearch<D, T>::report_way_to(NodeIndex index, Observer<D, T>& observer, bool prunes) const {
  const bool is_jumped_to = jumps_ != nullptr && index != kRoot &&
                            tree_.rules().is_above_grid(tree_[tree_.parent_of(index)].cell);
  if (index != kRoot && !is_jumped_to) {
    report_way_to(tree_.parent_of(index), observer, prunes);
    if (prunes) report_siblings_pruned(index, observer);
  }
  observer.entered(tree_[index].cell);
}

template <int D, class T>
void TreeSearch<D, T>::report_siblings_pruned(NodeIndex index, Observer<D, T>& observer) const {
  for (const TreeNode<D, T>& sibling : tree_.group_of(index).nodes) {
    if (&sibling != &tree_[index] && sibling.total > 0) observer.pruned(sibling.cell);
  }
}

NINECELL_STAMP_CLASS(TreeSearch)

}  // namespace ninecell::detail
