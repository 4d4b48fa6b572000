#pragma once

// The one walk that answers every query on a tree, and the guide that steers it for each kind.

#include <array>
#include <bit>

#include "query/caster.h"
#include "query/nearest_search.h"
#include "tree/forest.h"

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

/// Gives `guide` the items of every node that it admits, in and below some `siblings` of the family
/// at `eldest`. It starts with sibling `first`. False if the guide stopped the walk.
template <int D, class T, class Guide>
bool descend(const Forest<D, T>& forest, NodeIndex eldest, std::uint32_t siblings,
             std::uint32_t first, Guide& guide) {
  const TreeNode<D, T>* nodes = &forest.nodes()[eldest];
  NINECELL_PREFETCH(nodes + first);
  std::array<T, kChildren<D>> scores;
  const std::uint32_t admitted = guide.sift(forest.family_of(eldest), scores.data()) & siblings;
  Observer<D, T>* const observer = guide.observer;

  std::uint32_t left = kReordered<D>[first][observer == nullptr ? admitted : siblings];
  for (; left != 0; left &= left - 1) {
    const std::uint32_t sibling = std::countr_zero(left) ^ first;
    const TreeNode<D, T>& node = nodes[sibling];
    if (observer != nullptr) [[unlikely]] {
      if ((admitted >> sibling & 1) == 0 || !guide.still_wants(scores[sibling])) {
        if (node.total > 0) observer->pruned(node.cell);
        continue;
      }
      observer->entered(node.cell);
    }
    if (!guide.still_wants(scores[sibling])) continue;
    if (node.block.size() > 0 && !guide.take(node.block.run())) return false;
    if (!node.is_leaf() &&
        !descend(forest, node.children, Family<D, T>::kAll, guide.first_child(node), guide)) {
      return false;
    }
  }
  return true;
}

/// The same, in and below one node.
template <int D, class T, class Guide>
bool descend(const Forest<D, T>& forest, NodeIndex index, Guide& guide) {
  const std::uint32_t sibling = index % kChildren<D>;
  return descend(forest, index - sibling, 1U << sibling, sibling, guide);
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
  Observer<D, T>* observer = probe.observer;

  std::uint32_t sift(const Family<D, T>& family, T* /*scores*/) const { return probe.sift(family); }
  [[nodiscard]] bool still_wants(const T& /*score*/) const { return true; }
  [[nodiscard]] std::uint32_t first_child(const TreeNode<D, T>& /*node*/) const { return 0; }
  bool take(Run run) { return batch.add(run) && (observer == nullptr || batch.flush()); }
};

template <int D, class T>
struct NearestGuide {
  NearestSearch<D, T>& search;
  Observer<D, T>* observer = search.options().observer;

  std::uint32_t sift(const Family<D, T>& family, T* squares) const {
    return search.sift(family, squares);
  }
  [[nodiscard]] bool still_wants(T square) const { return square <= search.limit(); }
  [[nodiscard]] std::uint32_t first_child(const TreeNode<D, T>& node) const {
    return node.child_at(search.at());
  }
  bool take(Run run) { return take_now(search, run); }
};

template <int D, class T>
struct RayGuide {
  Caster<D, T>& caster;
  Observer<D, T>* observer = caster.options().observer;
  std::uint32_t first = TreeNode<D, T>::first_child_along(caster.direction());

  std::uint32_t sift(const Family<D, T>& family, T* ts) const { return caster.sift(family, ts); }
  [[nodiscard]] bool still_wants(T t) const { return t <= caster.until(); }
  [[nodiscard]] std::uint32_t first_child(const TreeNode<D, T>& /*node*/) const { return first; }
  bool take(Run run) { return take_now(caster, run); }
};

}  // namespace ninecell::detail
