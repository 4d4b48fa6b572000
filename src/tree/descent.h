#pragma once

// The one walk that answers every query on a tree, and the guide that steers it for each kind.

#include <span>

#include "query/caster.h"
#include "query/nearest_search.h"
#include "tree/node.h"

namespace ninecell::detail {

template <class Guide, class Node>
NINECELL_INLINE bool admits(Guide& guide, const Node& node) {
  if ((node.mask & guide.mask) != 0 && guide.may_touch(node.reach)) return true;
  if (guide.observer != nullptr && node.total > 0) [[unlikely]]
    guide.observer->pruned(node.cell);
  return false;
}

template <int D, class T, class Guide>
bool enter(const TreeNode<D, T>* nodes, const TreeNode<D, T>& node, Guide& guide) {
  if (guide.observer != nullptr) [[unlikely]]
    guide.observer->entered(node.cell);
  if (node.block.size() > 0 && !guide.take(node.block.run())) return false;
  if (node.is_leaf()) return true;
  // Flipping the bits of the first child's number goes from near to far.
  const std::uint32_t first = guide.first_child(node);
  for (std::uint32_t i = 0; i < kChildren<D>; ++i) {
    const TreeNode<D, T>& child = nodes[node.children + (first ^ i)];
    if (admits(guide, child) && !enter(nodes, child, guide)) return false;
  }
  return true;
}

/// Gives `guide` the items of every node that it admits. False if it stopped the walk.
template <int D, class T, class Guide>
bool descend(std::span<const TreeNode<D, T>> nodes, NodeIndex root, Guide& guide) {
  return !admits(guide, nodes[root]) || enter(nodes.data(), nodes[root], guide);
}

/// Passes a run on at once, so that the bound shrinks before the next node is judged.
template <class Taker>
bool take_now(Taker& taker, Run run) {
  for (; run.begin < run.end; run.begin += std::min(run.size(), kBatchSlots)) {
    const Run part{run.begin, run.begin + std::min(run.size(), kBatchSlots)};
    if (!taker.take({&part, 1})) return false;
  }
  return true;
}

template <int D, class T>
struct RegionGuide {
  const Probe<D, T>& probe;
  RunBatch& batch;
  Mask mask = probe.mask;
  Observer<D, T>* observer = probe.observer;

  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    // A box that holds the whole probe touches it, so the upper levels skip the finer test.
    return overlaps(probe.bounds, items) &&
           (!probe.may_touch || contains(items, probe.bounds) || probe.may_touch(items));
  }
  [[nodiscard]] std::uint32_t first_child(const TreeNode<D, T>& /*node*/) const { return 0; }
  bool take(Run run) { return batch.add(run) && (observer == nullptr || batch.flush()); }
};

template <int D, class T>
struct NearestGuide {
  NearestSearch<D, T>& search;
  Mask mask = search.options().mask;
  Observer<D, T>* observer = search.options().observer;

  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    return search.bound().may_touch(items);
  }
  [[nodiscard]] std::uint32_t first_child(const TreeNode<D, T>& node) const {
    return node.child_at(search.at());
  }
  bool take(Run run) { return take_now(search, run); }
};

template <int D, class T>
struct RayGuide {
  Caster<D, T>& caster;
  Mask mask = caster.options().mask;
  Observer<D, T>* observer = caster.options().observer;

  [[nodiscard]] bool may_touch(const Box<D, T>& items) const { return caster.may_touch(items); }
  [[nodiscard]] std::uint32_t first_child(const TreeNode<D, T>& /*node*/) const {
    std::uint32_t child = 0;
    for (int axis = 0; axis < D; ++axis)
      child |= std::uint32_t{caster.direction()[axis] < 0} << axis;
    return child;
  }
  bool take(Run run) { return take_now(caster, run); }
};

}  // namespace ninecell::detail
