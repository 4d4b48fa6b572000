#include "tree/tree_builder.h"

#include <algorithm>

#include "base/stamp.h"
#include "base/tasks.h"
#include "tree/path_keys.h"

namespace ninecell::detail {

template <int D, class T>
bool TreeBuilder<D, T>::reserve_sort(std::size_t items, bool boxes, Executor* executor) {
  const std::size_t keys = PathKeys<D, T>::count(PathKeys<D, T>::levels_for(items));
  return store_.sorter().reserve_rows(items) && store_.reserve_sort(keys, boxes, executor);
}

template <int D, class T>
bool TreeBuilder<D, T>::reserve(const Source<D, T>& source, Executor* executor) {
  return reserve_sort(source.size(), source.survey.has_boxes(), executor) && tree_.reserve_nodes(1);
}

template <int D, class T>
void TreeBuilder<D, T>::build(const Source<D, T>& source, const Box<D, T>& root_cell,
                              Executor* executor) {
  tree_.reset(root_cell);
  if (source.size() > 0) sort_below(kRoot, 0, source, 0, executor);
  split_crowded(kRoot, 0);
}

template <int D, class T>
void TreeBuilder<D, T>::adopt(Run items) {
  tree_.reset({});
  if (items.size() == 0) return;
  give(kRoot, items);
  store_.list(items, tree_.kFirstCell + kRoot);
  tree_[kRoot].total = items.size();
  tree_[kRoot].cell = tree_.rules().root_cell(tree_.bounds(kRoot), false);
  split_crowded(kRoot, 0);
}

template <int D, class T>
void TreeBuilder<D, T>::split_crowded(NodeIndex index, int depth) {
  const bool is_crowded = tree_[index].total > tree_.rules().capacity(tree_[index]);
  if (tree_[index].is_leaf() && (is_crowded || tree_.rules().must_split(tree_[index], depth))) {
    split(index, depth);
  }
  for (std::uint32_t i = 0; !tree_[index].is_leaf() && i < kChildren<D>; ++i) {
    const NodeIndex child = tree_[index].children + i;
    split_crowded(child, depth + 1);
    tree_[index].height = std::max<int>(tree_[index].height, tree_[child].height + 1);
  }
}

template <int D, class T>
void TreeBuilder<D, T>::split(NodeIndex index, int depth) {
  const SplitRules<D, T>& rules = tree_.rules();
  TreeNode<D, T>& node = tree_[index];
  const Block block = node.block;
  if (block.size() == 0) {
    tree_.add_children(index, center(node.cell));
    return;
  }
  tree_.measure(index);
  if (index != kRoot || !rules.has_bounds())
    node.cell = rules.tightened(node.cell, tree_.bounds(index));
  if (is_point(tree_.bounds(index)) && !rules.must_split(node, depth)) return make_heap(index);
  node.is_heap = false;
  if (!rules.wants_split(node, depth) || !stage(block.run()) ||
      !reserve_sort(block.size(), store_.has_boxes(), nullptr)) {
    return;
  }
  store_.release({block.end, block.limit});
  sort_below(index, depth, Source<D, T>::of(store_.staged()), block.begin, nullptr);
}

/// A sorted array is a heap.
template <int D, class T>
void TreeBuilder<D, T>::make_heap(NodeIndex index) {
  const Run run = tree_[index].block.run();
  if (run.size() <= tree_.rules().capacity(tree_[index])) return;
  if (!std::ranges::is_sorted(store_.ids_of(run))) {
    if (!stage(run)) return;
    std::ranges::sort(store_.staged(), {}, &Item<D, T>::id);
    for (std::size_t i = 0; i < run.size(); ++i)
      store_.at(run.begin).set_item(i, store_.staged()[i]);
  }
  store_.list(run, tree_.kFirstCell + index);
  tree_[index].is_heap = true;
}

template <int D, class T>
bool TreeBuilder<D, T>::stage(Run items) {
  Buffer<Item<D, T>>& staged = store_.staged();
  staged.clear();
  if (!staged.resize(items.size())) return false;
  const Columns<D, T> columns = store_.at(items.begin);
  for (std::size_t i = 0; i < items.size(); ++i) staged[i] = columns.item(i);
  return true;
}

/// Sorts `source` into the slots from `first`, and hangs as many levels below the leaf as one sort
/// can tell apart.
template <int D, class T>
void TreeBuilder<D, T>::sort_below(NodeIndex index, int depth, const Source<D, T>& source,
                                   Slot first, Executor* executor) {
  const int levels = PathKeys<D, T>::levels_for(source.size());
  const PathKeys<D, T> paths(tree_[index].cell, levels, tree_.rules().config.looseness);
  std::uint32_t* keys = store_.sorter().keys().data();
  for_each_share(
      executor, task_count(executor, source.size(), kBuildGrain), source.size(), [&](Share rows) {
        const Shapes<D, T> shapes = source.shapes;
        if (source.survey.has_boxes()) {
          for (std::size_t row = rows.begin; row < rows.end; ++row)
            keys[row] = paths.key_of(shapes[row]);
        } else {
          for_each_chunk(shapes.min(), rows,
                         [&](const Chunk<D, T>& points) { paths.write_keys(points, keys); });
        }
      });
  store_.fill(source, first, tree_.kFirstCell, executor);
  hang(index, depth, store_.sorter().starts().data(), levels, first);
}

/// `starts` begins at this node's key.
template <int D, class T>
void TreeBuilder<D, T>::hang(NodeIndex index, int depth, const std::uint32_t* starts, int levels,
                             Slot first) {
  const Run all{first + starts[0], first + starts[PathKeys<D, T>::count(levels)]};
  tree_[index].total = all.size();
  if (levels == 0 || !tree_.rules().wants_split(tree_[index], depth) ||
      !tree_.add_children(index, center(tree_[index].cell))) {
    return give(index, all);
  }

  give(index, {all.begin, first + starts[1]});
  Box<D, T> around = tree_.bounds(index);
  Mask masks = tree_.mask(index);
  const NodeIndex children = tree_[index].children;
  for (std::uint32_t i = 0; i < kChildren<D>; ++i) {
    hang(children + i, depth + 1, starts + 1 + i * PathKeys<D, T>::count(levels - 1), levels - 1,
         first);
    enclose(around, tree_.bounds(children + i));
    masks |= tree_.mask(children + i);
  }
  tree_.set_bounds(index, around, masks);
  if (is_point(around) && !tree_.rules().must_split(tree_[index], depth)) {
    tree_.drop_children(index);  // they all turned out to share one position
    tree_[index].block = {all.begin, all.end, all.end};
  }
}

/// Makes `items` the node's own, and all that its bounds hold.
template <int D, class T>
void TreeBuilder<D, T>::give(NodeIndex index, Run items) {
  tree_[index].block = items.size() == 0 ? Block{} : Block{items.begin, items.end, items.end};
  tree_.measure(index);
}

NINECELL_STAMP_CLASS(TreeBuilder)

}  // namespace ninecell::detail
