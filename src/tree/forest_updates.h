#pragma once

#include "tree/forest.h"

namespace ninecell::detail {

/// Calls `visit(index)` for each node from the root to the home of `box`, and returns that home.
template <int D, class T>
template <class Visit>
NINECELL_INLINE NodeIndex Forest<D, T>::follow(NodeIndex root, const Box<D, T>& box,
                                               const Visit& visit) const {
  const Point<D, T> at = center(box);
  const bool point = is_point(box);
  for (NodeIndex index = root;;) {
    visit(index);
    const Node& node = nodes_[index];
    if (node.is_leaf()) return index;
    const NodeIndex child = node.children + node.child_at(at);
    if (!point && !fits(box, nodes_[child].cell, rules_.config.looseness)) return index;
    index = child;
  }
}

template <int D, class T>
NodeIndex Forest<D, T>::home_of(NodeIndex root, const Box<D, T>& box) const {
  return follow(root, box, [](NodeIndex) {});
}

template <int D, class T>
NINECELL_INLINE auto Forest<D, T>::path_to(NodeIndex root, const Box<D, T>& box) const -> Path {
  Path path;
  std::size_t length = 0;
  follow(root, box, [&](NodeIndex index) { path.nodes[length++] = index; });
  path.length = length;
  return path;
}

template <int D, class T>
void Forest<D, T>::widen(NodeIndex root, const Box<D, T>& box, Mask categories) {
  widen(path_to(root, box), box, categories);
}

/// From the bottom up, since what a node covers, those above it cover too.
template <int D, class T>
void Forest<D, T>::widen(const Path& path, const Box<D, T>& box, Mask categories) {
  for (std::size_t step = path.length; step-- > 0;) {
    const NodeIndex index = path.nodes[step];
    if (contains(reach(index), box) && (categories & ~mask(index)) == 0) return;
    include(index, box, categories);
  }
}

template <int D, class T>
bool Forest<D, T>::make_room(Block& block, std::size_t extra) {
  return block.limit - block.end >= extra ||
         store_.make_room(block, extra, [&](Callback<void(Block&)> visit) {
           for (Node& node : nodes_) visit(node.block);
         });
}

template <int D, class T>
bool Forest<D, T>::add(NodeIndex root, const Item<D, T>& item) {
  const Path path = path_to(root, item.box);
  const NodeIndex home = path.home();
  Block& block = nodes_[home].block;
  if (!make_room(block, 1)) return false;
  store_.add(block.end++, item);
  for (const NodeIndex index : std::span(path.nodes).first(path.length)) {
    nodes_[index].pruned = false;
    ++nodes_[index].total;
  }
  widen(path, item.box, item.mask);
  if (nodes_[home].is_leaf() && wants_split(home))
    static_cast<void>(unsettled_.push_back({root, item.box}));
  return true;
}

template <int D, class T>
void Forest<D, T>::erase(NodeIndex root, Slot slot) {
  const Box<D, T> box = store_.columns().box(slot);
  bool thinned = false;
  const NodeIndex home = follow(root, box, [&](NodeIndex index) {
    if (--nodes_[index].total == 0) set_reach(index, nowhere<D, T>(), 0);
    thinned |= rules_.wants_merge(nodes_[index]);
  });
  Block& block = nodes_[home].block;
  store_.forget(slot);
  if (slot != --block.end) store_.transfer(block.end, slot);
  if (thinned) static_cast<void>(unsettled_.push_back({root, box}));
}

template <int D, class T>
bool Forest<D, T>::overwrite(NodeIndex root, Slot slot, const Box<D, T>& box) {
  const Path path = path_to(root, box);
  const NodeIndex home = path.home();
  const Node& node = nodes_[home];
  if (!node.block.run().holds(slot)) return false;
  if (!contains(reach(home), box)) {
    // A crowd at one position cannot split, but may once one of it moves; adding will see to that.
    if (node.is_leaf() && node.total > rules_.capacity(node) && is_point(reach(home))) return false;
    widen(path, box, 0);
  }
  store_.columns().set_box(slot, box);
  return true;
}

template <int D, class T>
void Forest<D, T>::settle() {
  for (const auto& [root, box] : unsettled_) {
    const NodeIndex home = follow(root, box, [&](NodeIndex index) {
      if (rules_.wants_merge(nodes_[index])) merge(index);
    });
    if (!nodes_[home].is_leaf()) continue;
    split_crowded(home);
    if (observer_ != nullptr) report_splits(home);
  }
  unsettled_.clear();
}

template <int D, class T>
void Forest<D, T>::report_splits(NodeIndex index) const {
  if (nodes_[index].is_leaf()) return;
  observer_->split(nodes_[index].cell);
  for (std::uint32_t child = 0; child < kChildren<D>; ++child)
    report_splits(nodes_[index].children + child);
}

template <int D, class T>
void Forest<D, T>::merge(NodeIndex index) {
  Node& node = nodes_[index];
  if (!make_room(node.block, node.total - node.block.size())) return;
  pull_up(index, node.block);
  drop_children(index);
  if (observer_ != nullptr) observer_->merged(node.cell);
}

template <int D, class T>
void Forest<D, T>::pull_up(NodeIndex from, Block& into) {
  if (nodes_[from].is_leaf()) return;
  for (std::uint32_t child = 0; child < kChildren<D>; ++child) {
    const Run items = nodes_[nodes_[from].children + child].block.run();
    for (Slot slot = items.begin; slot < items.end; ++slot) store_.transfer(slot, into.end++);
    pull_up(nodes_[from].children + child, into);
  }
}

template <int D, class T>
void Forest<D, T>::prune(NodeIndex index) {
  Node& node = nodes_[index];
  node.pruned = node.total == 0;
  if (node.total == node.block.size()) return drop_children(index);
  for (std::uint32_t child = 0; child < kChildren<D>; ++child) prune(node.children + child);
}

template <int D, class T>
const char* Forest<D, T>::find_fault(NodeIndex root, NodeIndex index) const {
  const Node& node = nodes_[index];
  if (!store_.owns(node.block)) return "a node's slots are out of order";
  for (Slot slot = node.block.begin; slot < node.block.end; ++slot) {
    const Item<D, T> item = store_.columns().item(slot);
    if (home_of(root, item.box) != index) return "an item is in the wrong node";
    if (!contains(reach(index), item.box) || (item.mask & ~mask(index)) != 0)
      return "a node does not cover its items";
  }
  std::size_t total = node.block.size();
  for (std::uint32_t child = 0; !node.is_leaf() && child < kChildren<D>; ++child) {
    const Node& below = nodes_[node.children + child];
    if (below.cell != node.cell_of(child) || below.depth != node.depth + 1)
      return "a child is not its share of its parent";
    if (below.total > 0 && (below.pruned || !contains(reach(index), reach(node.children + child)) ||
                            (mask(node.children + child) & ~mask(index)) != 0)) {
      return "a node does not cover its children";
    }
    if (const char* fault = find_fault(root, node.children + child)) return fault;
    total += below.total;
  }
  return total == node.total ? nullptr : "a node's count of items is wrong";
}

}  // namespace ninecell::detail
