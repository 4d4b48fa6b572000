#pragma once

// The one walk that answers every query on a tree. A guide steers it:
//
//   test(bounds, scores)   a bit for each sibling worth entering, and how far away each is
//   still_wants(score)     whether a sibling still is, by the time its turn comes
//   first_child(node)      the child to start with
//   kGoesByScore           whether a sibling with a lesser score goes first all the same
//   skips(index)           true if the guide has dealt with all of a node at once
//   take(node)             looks at a node's own items, and returns false to stop

#include <array>
#include <bit>

#include "query/traversal.h"
#include "tree/orthtree.h"

namespace ninecell::detail {

/// `kReordered<D>[first][siblings]` has bit `sibling ^ first` for each of the siblings. Flipping
/// the bits of the nearest child's number goes from near to far.
template <int D>
inline constexpr auto kReordered = [] {
  std::array<std::array<std::uint8_t, 1U << kChildren<D>>, kChildren<D>> table{};
  for (std::uint32_t first = 0; first < kChildren<D>; ++first) {
    for (std::uint32_t siblings = 0; siblings < table[first].size(); ++siblings) {
      for (std::uint32_t sibling = 0; sibling < kChildren<D>; ++sibling) {
        table[first][siblings] |= (siblings >> sibling & 1) << (sibling ^ first);
      }
    }
  }
  return table;
}();

/// Gives `guide` the items of every node that it admits, in and below some `siblings` of the group
/// at `eldest`. It starts with sibling `first`. False if the guide stopped the walk.
template <int D, class T, class Guide>
bool descend(const Orthtree<D, T>& tree, NodeIndex eldest, std::uint32_t siblings,
             std::uint32_t first, Guide& guide) {
  const NodeGroup<D, T>& group = tree.group_of(eldest);
  NINECELL_PREFETCH(&group.nodes[first]);
  std::array<T, kChildren<D>> scores;
  const std::uint32_t admitted = guide.test(group.bounds, scores.data()) & siblings;
  Observer<D, T>* const observer = guide.observer;

  std::uint32_t left = kReordered<D>[first][observer == nullptr ? admitted : siblings];
  while (left != 0) {
    std::uint32_t sibling = std::countr_zero(left) ^ first;
    for (std::uint32_t rest = left & (left - 1); Guide::kGoesByScore && rest != 0;
         rest &= rest - 1) {
      const std::uint32_t other = std::countr_zero(rest) ^ first;
      sibling = scores[other] < scores[sibling] ? other : sibling;
    }
    left ^= 1U << (sibling ^ first);
    const TreeNode<D, T>& node = group.nodes[sibling];
    if (observer != nullptr) [[unlikely]] {
      if ((admitted >> sibling & 1) == 0 || !guide.still_wants(scores[sibling])) {
        if (node.total > 0) observer->pruned(node.cell);
        continue;
      }
      observer->entered(node.cell);
    }
    if (Guide::kGoesByScore && !guide.still_wants(scores[sibling])) break;
    if (!guide.still_wants(scores[sibling]) || guide.skips(eldest + sibling)) continue;
    if (node.block.size() > 0 && !guide.take(node)) return false;
    if (!node.is_leaf() &&
        !descend(tree, node.children, group.bounds.kAll, guide.first_child(node), guide)) {
      return false;
    }
  }
  return true;
}

/// The same for a whole tree.
template <int D, class T, class Guide>
bool descend(const Orthtree<D, T>& tree, Guide& guide) {
  return descend(tree, kRoot, 1, 0, guide);
}

// The three ways to steer. Each leaves `take` to the guide that derives from it.

template <int D, class T>
struct RegionGuide {
  static constexpr bool kGoesByScore = false;

  const Probe<D, T>& probe;
  Observer<D, T>* observer;

  std::uint32_t test(const SiblingBounds<D, T>& bounds, T* /*scores*/) const {
    return probe.test_nodes(bounds);
  }
  static bool still_wants(const T& /*score*/) { return true; }
  static std::uint32_t first_child(const TreeNode<D, T>& /*node*/) { return 0; }
  static bool skips(NodeIndex /*index*/) { return false; }
};

template <int D, class T>
struct NearestGuide {
  static constexpr bool kGoesByScore = true;

  NearestSearch<D, T>& search;
  Observer<D, T>* observer;

  std::uint32_t test(const SiblingBounds<D, T>& bounds, T* squares) const {
    return search.test_nodes(bounds, squares);
  }
  [[nodiscard]] bool still_wants(T square) const { return square <= search.limit(); }
  [[nodiscard]] std::uint32_t first_child(const TreeNode<D, T>& node) const {
    return node.child_at(search.at());
  }
  static bool skips(NodeIndex /*index*/) { return false; }
};

template <int D, class T>
struct RayGuide {
  static constexpr bool kGoesByScore = false;

  Caster<D, T>& caster;
  Observer<D, T>* observer;
  /// The first child that a ray in this direction can meet.
  std::uint32_t first = side_of({}, caster.test().sweep.direction) ^ (kChildren<D> - 1);

  std::uint32_t test(const SiblingBounds<D, T>& bounds, T* ts) const {
    return caster.test_nodes(bounds, ts);
  }
  [[nodiscard]] bool still_wants(T t) const { return t <= caster.wanted().exit; }
  [[nodiscard]] std::uint32_t first_child(const TreeNode<D, T>& /*node*/) const { return first; }
  static bool skips(NodeIndex /*index*/) { return false; }
};

/// Passes a run on at once, so that the bound shrinks before the next node is judged.
template <class Taker>
bool take_now(Taker& taker, Run run) {
  for (; run.begin < run.end; run.begin += std::min(run.size(), kBatchSlots)) {
    const Run part{run.begin, run.begin + std::min(run.size(), kBatchSlots)};
    if (!taker.take({&part, 1})) return false;
  }
  return true;
}

}  // namespace ninecell::detail
