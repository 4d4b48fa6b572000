#include "tree/tree_view.h"

#include <array>

#include "base/stamp.h"
#include "geometry/checks.h"

namespace ninecell {

template <int D, class T>
Box<D, T> Node<D, T>::bounds() const {
  return forest_->nodes()[node_].cell;
}

template <int D, class T>
int Node<D, T>::depth() const {
  return forest_->nodes()[node_].depth;
}

template <int D, class T>
bool Node<D, T>::is_leaf() const {
  return forest_->nodes()[node_].is_leaf();
}

template <int D, class T>
std::span<const Id> Node<D, T>::items() const {
  return forest_->store().columns().ids_of(forest_->nodes()[node_].block.run());
}

template <int D, class T>
std::size_t Node<D, T>::total() const {
  return forest_->nodes()[node_].total;
}

template <int D, class T>
std::optional<Node<D, T>> Node<D, T>::child(Corner corner) const {
  constexpr std::array<std::uint32_t, 8> kNumbers{0b111, 0b110, 0b100, 0b101,
                                                  0b011, 0b010, 0b000, 0b001};
  const auto name = static_cast<std::uint32_t>(corner);
  if (is_leaf() || name >= detail::kChildren<D>) return std::nullopt;
  const detail::NodeIndex index =
      forest_->nodes()[node_].children + kNumbers[name] % detail::kChildren<D>;
  if (!forest_->shows(index)) return std::nullopt;
  return Node(forest_, index);
}

namespace detail {
namespace {

/// Visits a node after `place` of its children, and goes no deeper than `last_depth`.
template <int D, class T>
bool walk_from(const Node<D, T>& node, std::uint32_t place, int last_depth,
               Visitor<Node<D, T>> visitor) {
  for (std::uint32_t name = 0; name <= kChildren<D>; ++name) {
    if (name == place && !visitor(node)) return false;
    const auto child = node.child(static_cast<typename Node<D, T>::Corner>(name));
    if (child && node.depth() < last_depth && !walk_from(*child, place, last_depth, visitor))
      return false;
  }
  return true;
}

}  // namespace

template <int D, class T>
void TreeView<D, T>::walk(WalkOrder order, Visitor<Node<D, T>> visitor) const {
  if (order != WalkOrder::kBreadthFirst) {
    const std::uint32_t place = order == WalkOrder::kPreOrder  ? 0
                                : order == WalkOrder::kInOrder ? kChildren<D> / 2
                                                               : kChildren<D>;
    walk_from(root(), place, kMaxTreeDepth, visitor);
    return;
  }
  // One pass for each depth, which needs no queue and so cannot run out of memory.
  bool deeper = true;
  for (int depth = 0; std::exchange(deeper, false); ++depth) {
    const auto visit_layer = [&](const Node<D, T>& node) {
      if (node.depth() < depth) return true;
      deeper = true;
      return visitor(node);
    };
    if (!walk_from<D, T>(root(), 0, depth, visit_layer)) return;
  }
}

template <int D, class T>
std::optional<Node<D, T>> TreeView<D, T>::locate(const Point<D, T>& at) const {
  if (!contains(forest_.nodes()[0].cell, box_at(at))) return std::nullopt;
  const NodeIndex leaf = forest_.home_of(0, box_at(at));
  if (leaf != 0 && !forest_.shows(leaf)) return std::nullopt;
  return Node<D, T>(&forest_, leaf);
}

template <int D, class T>
Status TreeView<D, T>::items_at(const Point<D, T>& at, Buffer<Id>& found) const {
  found.clear();
  if (Status status = check_point(at); !status) return status;
  const Columns<D, T>& columns = forest_.store().columns();
  for (NodeIndex index = 0;;) {
    const TreeNode<D, T>& node = forest_.nodes()[index];
    for (Slot slot = node.block.begin; slot < node.block.end; ++slot) {
      if (center(columns.box(slot)) != at || found.push_back(columns.ids[slot])) continue;
      found.clear();
      return kOutOfMemory;
    }
    if (node.is_leaf()) return {};
    index = node.children + node.child_at(at);
  }
}

template <int D, class T>
Status TreeView<D, T>::rebuild() {
  return partition_.rebuild(false) ? Status() : kOutOfMemory;
}

}  // namespace detail

#define NINECELL_STAMP(D, T) \
  template class Node<D, T>; \
  template class detail::TreeView<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
