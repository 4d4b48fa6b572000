#include "tree/tree_editor.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/stamp.h"
#include "tree/tree_builder.h"

namespace ninecell::detail {
namespace {

/// A node keeps at least so many boxes before it hands any down.
constexpr std::uint32_t kFewBoxes = 32;

template <int D, class T>
Box<D, T> part_in(const Box<D, T>& box, const Box<D, T>& cell) {
  return {clamp(box.min, cell), clamp(box.max, cell)};
}

}  // namespace

// Going down.

/// The child that an inner node hands a box to, if any.
template <int D, class T>
NINECELL_INLINE std::uint32_t TreeEditor<D, T>::route(const TreeNode<D, T>& node,
                                                      const Box<D, T>& box) const {
  std::uint32_t child = node.child_at(center(box));
  if (is_point(box) || fits(box, node.orthant(child), tree_.rules().config.looseness)) return child;
  if (!node.passes_thin_boxes || !is_thin(box)) return kStays;
  // Thin boxes are told apart only across their width. Along their length they all go one way,
  // or each would have to be sought in every node that it passes.
  bool is_narrow = false;
  for (int axis = 0; axis < D; ++axis) {
    const bool is_long =
        2 * (box.max[axis] - box.min[axis]) >= node.cell.max[axis] - node.cell.min[axis];
    child &= ~(std::uint32_t{is_long} << axis);
    is_narrow |= !is_long;
  }
  return is_narrow ? child : kStays;
}

template <int D, class T>
void TreeEditor<D, T>::insert(const Item<D, T>& item) {
  place(kRoot, 0, box_at(center(item.box)), item);
}

/// Adds an item in or below a node, whose cell must come to hold `target`.
template <int D, class T>
void TreeEditor<D, T>::place(NodeIndex index, int depth, Box<D, T> target, const Item<D, T>& item) {
  for (;; ++depth) {
    if (!contains(tree_[index].cell, target)) [[unlikely]]
      enlarge(index, depth, target);
    if (tree_[index].is_heap && !part_from_heap(index, depth, item.box)) [[unlikely]]
      tree_[index].is_heap = item.box == tree_.bounds(index);
    TreeNode<D, T>& node = tree_[index];
    ++node.total;
    node.pruned = false;
    const std::uint32_t child = node.is_leaf() ? kStays : route(node, item.box);
    if (child == kStays) break;
    if (!is_point(item.box)) target = part_in(item.box, node.orthant(child));
    index = node.children + child;
  }
  append(index, item);
  tree_.widen(index, item.box, item.mask);
  const TreeNode<D, T>& home = tree_[index];
  if (observer_ != nullptr) observer_->placed(item.id, home.cell);
  if (!home.is_leaf()) return empty_thin_boxes(index, depth);
  if (tree_.rules().wants_split(home, depth)) split(index, depth);
}

/// Makes the cell of a root, or of a node that skipped levels, hold more. No item moves.
template <int D, class T>
void TreeEditor<D, T>::enlarge(NodeIndex index, int depth, const Box<D, T>& target) {
  const SplitRules<D, T>& rules = tree_.rules();
  TreeNode<D, T>& node = tree_[index];
  const Box<D, T> share = index == kRoot
                              ? doubled_around(node.cell, target)
                              : tree_[tree_.parent_of(index)].orthant(index % kChildren<D>);
  if (node.is_leaf()) {
    Box<D, T> items = tree_.bounds(index);
    enclose(items, target);
    node.cell = index == kRoot ? rules.root_cell(items, true) : share;
    return;
  }
  Box<D, T> both = box_at(center(node.cell));
  enclose(both, target);
  Box<D, T> cell =
      index == kRoot ? share : halved_around(share, both, T{1.5} * longest_side(node.cell));
  enclose(cell, node.cell);
  // A parent that is barely larger would part nothing, and would need one of its own in turn.
  const bool is_larger = index == kRoot || longest_side(cell) > T{1.25} * longest_side(node.cell);
  if (is_larger && depth + node.height < rules.max_height() && push_down(index, cell)) {
    tree_.update_heights(index);
  } else {  // it stretches, and keeps its split
    tree_[index].cell = cell;
  }
}

/// Puts a new parent with `cell` in the node's place. False if memory ran out.
template <int D, class T>
bool TreeEditor<D, T>::push_down(NodeIndex index, const Box<D, T>& cell) {
  const TreeNode<D, T> old = tree_[index];
  // The split must leave all of the old cell on one side, the points on its far faces too.
  const Box<D, T> items = tree_.bounds(index);
  Point<D, T> split = center(cell);
  for (int axis = 0; axis < D; ++axis) {
    const T low = old.cell.min[axis];
    const T high = old.cell.max[axis];
    if (split[axis] <= low || split[axis] > high) continue;
    const T past = items.max[axis] < high ? high : std::nextafter(high, kInfinity<T>);
    split[axis] = split[axis] > midpoint(low, high) && past <= cell.max[axis] ? past : low;
  }

  tree_[index].cell = cell;
  if (!tree_.add_children(index, split)) return false;
  const TreeNode<D, T> parent{.children = tree_[index].children,
                              .block = {},
                              .split = split,
                              .total = old.total,
                              .cell = cell};
  tree_[index] = old;
  tree_.move_node(index, parent.children + side_of(split, old.cell.min));
  tree_[index] = parent;
  return true;
}

/// Splits a heap's leaf for a box that does not belong in it, and hands the block down whole.
template <int D, class T>
bool TreeEditor<D, T>::part_from_heap(NodeIndex index, int depth, const Box<D, T>& box) {
  const SplitRules<D, T>& rules = tree_.rules();
  const Box<D, T> heap = tree_.bounds(index);
  if (box == heap) return false;
  Box<D, T> both = heap;
  enclose(both, box);
  const Box<D, T> cell = index == kRoot && rules.has_bounds()
                             ? tree_[index].cell
                             : rules.tightened(tree_[index].cell, both);
  if (!rules.may_split(cell, depth)) return false;
  const Box<D, T> old_cell = std::exchange(tree_[index].cell, cell);
  if (!tree_.add_children(index, center(cell))) {
    tree_[index].cell = old_cell;
    return false;
  }
  TreeNode<D, T>& node = tree_[index];
  const NodeIndex child = node.children + node.child_at(heap.min);
  tree_[child].block = std::exchange(node.block, {});
  tree_[child].total = node.total;
  tree_[child].is_heap = std::exchange(node.is_heap, false);
  tree_.set_bounds(child, heap, tree_.mask(index));
  tree_.update_heights(index);
  if (observer_ != nullptr) observer_->split(cell);
  return true;
}

template <int D, class T>
void TreeEditor<D, T>::append(NodeIndex index, const Item<D, T>& item) {
  Block& block = tree_[index].block;
  const bool is_old = block.size() > 0 && store_.is_old(block.begin);
  if (block.end == block.limit && block.size() > 0 && !is_old) {
    block.limit = store_.extend(block.limit, block.size());
  }
  if (block.end == block.limit || is_old) {
    // Leaves are small and grow fast, so they get more room than the store would give.
    const std::size_t items = block.size() + 1 + std::min(block.size() / 4, 16U);
    tree_.move_block(index, store_.allocate(items, block.size()));
  }
  std::uint32_t i = block.end++ - block.begin;
  if (tree_[index].is_heap) {
    const Id* ids = store_.at(block.begin).ids;
    for (; i > 0 && ids[(i - 1) / kHeapFanOut] > item.id; i = (i - 1) / kHeapFanOut) {
      store_.shift(block.begin + (i - 1) / kHeapFanOut, block.begin + i);
    }
  }
  store_.put(block.begin + i, item, tree_.kFirstCell + index);
}

template <int D, class T>
void TreeEditor<D, T>::split(NodeIndex index, int depth) {
  TreeBuilder<D, T>(tree_).split_crowded(index, depth);
  tree_.update_heights(index);
  if (observer_ != nullptr) report_splits(index);
  pass_thin_boxes(index, depth);
}

template <int D, class T>
void TreeEditor<D, T>::report_splits(NodeIndex index) const {
  const TreeNode<D, T>& node = tree_[index];
  if (node.is_leaf()) return;
  if (!tree_.rules().is_above_grid(node.cell)) observer_->split(node.cell);
  for (std::uint32_t i = 0; i < kChildren<D>; ++i) report_splits(node.children + i);
}

template <int D, class T>
void TreeEditor<D, T>::pass_thin_boxes(NodeIndex index, int depth) {
  if (!store_.has_boxes() || tree_[index].is_leaf() || tree_[index].total <= kFewBoxes) return;
  for (std::uint32_t i = 0; i < kChildren<D>; ++i) {
    pass_thin_boxes(tree_[index].children + i, depth + 1);
  }
  empty_thin_boxes(index, depth);
}

template <int D, class T>
void TreeEditor<D, T>::empty_thin_boxes(NodeIndex index, int depth) {
  const std::uint32_t own = tree_[index].block.size();
  if (tree_[index].passes_thin_boxes ||
      own <= std::max(tree_.rules().capacity(tree_[index]), kFewBoxes) ||
      !store_.reserve(0, true)) {
    return;
  }
  tree_[index].passes_thin_boxes = true;
  TreeEditor unobserved(tree_);
  for (std::uint32_t i = own; i-- > 0;) {
    const TreeNode<D, T> node = tree_[index];
    const Item<D, T> item = store_.item(node.block.begin + i);
    const std::uint32_t child = route(node, item.box);
    if (child == kStays) continue;
    take_out(index, node.block.begin + i);
    unobserved.place(node.children + child, depth + 1, part_in(item.box, node.orthant(child)),
                     item);
  }
}

// Moving.

template <int D, class T>
bool TreeEditor<D, T>::move_within_node(Id id, const Box<D, T>& to) {
  const IdEntry entry = store_.locate(id);
  const NodeIndex index = tree_.home_of(entry);
  store_.entry(id)->cell = tree_.kFirstCell + index;
  const TreeNode<D, T>& node = tree_[index];
  if (node.is_heap || !store_.can_hold(entry.slot, to)) return false;
  const Point<D, T> at = center(to);
  for (int axis = 0; axis < D; ++axis) {
    if (at[axis] < node.cell.min[axis] || at[axis] >= node.cell.max[axis]) return false;
  }
  if (!fits(to, node.cell, tree_.rules().config.looseness) && index != kRoot) return false;
  if (!node.is_leaf() && route(node, to) != kStays) return false;
  store_.at(entry.slot).set_box(0, to);
  tree_.widen(index, to, 0);
  return true;
}

template <int D, class T>
void TreeEditor<D, T>::move(Id id, const Box<D, T>& to) {
  if (move_within_node(id, to)) return;
  const Mask mask = *store_.at(store_.entry(id)->slot).masks();
  erase(id);
  insert({id, to, mask});
}

template <int D, class T>
void TreeEditor<D, T>::set_mask(Id id, Mask mask) {
  const IdEntry entry = store_.locate(id);
  const Columns<D, T> item = store_.at(entry.slot);
  *item.masks() = mask;
  tree_.widen(tree_.home_of(entry), item.box(0), mask);
}

// Going up.

template <int D, class T>
void TreeEditor<D, T>::erase(Id id) {
  const IdEntry entry = store_.locate(id);
  NodeIndex index = tree_.home_of(entry);
  const bool is_first = entry.slot == tree_[index].block.begin;
  take_out(index, entry.slot);
  if (is_first) tree_.tighten(index);
  std::optional<NodeIndex> thinned;
  for (;; index = tree_.parent_of(index)) {
    TreeNode<D, T>& node = tree_[index];
    if (--node.total == 0) tree_.set_bounds(index, SiblingBounds<D, T>::kEmpty, 0);
    if (tree_.rules().wants_merge(node)) thinned = index;
    if (index == kRoot) break;
  }
  if (thinned) merge(*thinned);
  shrink_root();
}

/// Removes an item from a node's block, and leaves the counts.
template <int D, class T>
void TreeEditor<D, T>::take_out(NodeIndex index, Slot slot) {
  TreeNode<D, T>& node = tree_[index];
  Block& block = node.block;
  store_.forget(*store_.at(slot).ids, slot);
  const Slot last = --block.end;
  if (node.is_heap && slot != last) {  // the hole goes up or down to where the last item fits
    const std::span<const Id> ids = store_.ids_of(block.run());
    const Id moved = *store_.at(last).ids;
    for (std::size_t i = slot - block.begin;; slot = static_cast<Slot>(block.begin + i)) {
      const auto below = ids.subspan(std::min(kHeapFanOut * i + 1, ids.size()));
      const auto least = std::min_element(
          below.begin(), below.begin() + std::min<std::size_t>(kHeapFanOut, below.size()));
      if (i > 0 && ids[(i - 1) / kHeapFanOut] > moved) {
        i = (i - 1) / kHeapFanOut;
      } else if (!below.empty() && *least < moved) {
        i = static_cast<std::size_t>(&*least - ids.data());
      } else {
        break;
      }
      store_.shift(static_cast<Slot>(block.begin + i), slot);
    }
  }
  if (slot != last) store_.shift(last, slot);
  store_.vacate(last);
  if (node.is_heap) node.is_heap = block.size() > tree_.rules().capacity(node);
  if (block.size() > 0) return;
  store_.release({block.begin, block.limit});
  block = {};
}

template <int D, class T>
void TreeEditor<D, T>::merge(NodeIndex index) {
  TreeNode<D, T>& node = tree_[index];
  if (node.total > node.block.size()) {
    const Run room = store_.allocate(node.total, 0);
    if (room.size() == 0) return;
    tree_.move_block(index, room);
    pull_up(index, node.block, index);
  }
  tree_.drop_children(index);
  tree_.update_heights(index);
  if (observer_ != nullptr && !tree_.rules().is_above_grid(node.cell)) observer_->merged(node.cell);
}

template <int D, class T>
void TreeEditor<D, T>::pull_up(NodeIndex from, Block& into, NodeIndex owner) {
  for (std::uint32_t i = 0; !tree_[from].is_leaf() && i < kChildren<D>; ++i) {
    const NodeIndex child = tree_[from].children + i;
    const Block block = tree_[child].block;
    store_.transfer(block.run(), into.end);
    store_.release({block.begin, block.limit});
    store_.list({into.end, into.end + block.size()}, tree_.kFirstCell + owner);
    into.end += block.size();
    pull_up(child, into, owner);
  }
}

/// Undoes growth that is no longer needed, so that a wandering item does not deepen the tree.
template <int D, class T>
void TreeEditor<D, T>::shrink_root() {
  const SplitRules<D, T>& rules = tree_.rules();
  while (!tree_[kRoot].is_leaf() && rules.config.merge &&
         rules.config.build != TreeBuild::kComplete) {
    TreeNode<D, T> root = tree_[kRoot];
    NodeIndex heir = root.children;
    while (heir + 1 < root.children + kChildren<D> && tree_[heir].total == 0) ++heir;
    if (tree_[heir].total < root.total || root.total == 0 ||
        (rules.has_bounds() && !contains(tree_[heir].cell, rules.bounds))) {
      return;
    }
    const Box<D, T> bounds = tree_.bounds(heir);
    const Mask masks = tree_.mask(heir);
    root = std::exchange(tree_[heir], {});
    tree_.drop_children(kRoot);
    tree_[kRoot] = root;
    tree_.set_bounds(kRoot, bounds, masks);
    if (!root.is_leaf()) tree_.group_of(root.children).parent = kRoot;
  }
}

template <int D, class T>
void TreeEditor<D, T>::prune(NodeIndex index) {
  TreeNode<D, T>& node = tree_[index];
  node.pruned = node.total == 0;
  if (node.total == node.block.size()) {
    tree_.drop_children(index);
    return tree_.update_heights(index);
  }
  for (std::uint32_t i = 0; i < kChildren<D>; ++i) prune(node.children + i);
}

NINECELL_STAMP_CLASS(TreeEditor)

}  // namespace ninecell::detail
