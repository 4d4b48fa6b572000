#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "ninecell/buffer.h"
#include "ninecell/callback.h"
#include "ninecell/item.h"
#include "ninecell/status.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

/// Counter-clockwise, with y pointing up.
enum class Quadrant : std::uint8_t { kUpperRight, kUpperLeft, kLowerLeft, kLowerRight };

/// The four quadrants on the side of greater z (front), then the four on the other.
enum class Octant : std::uint8_t {
  kFrontUpperRight,
  kFrontUpperLeft,
  kFrontLowerLeft,
  kFrontLowerRight,
  kBackUpperRight,
  kBackUpperLeft,
  kBackLowerLeft,
  kBackLowerRight,
};

enum class WalkOrder : std::uint8_t {
  kPreOrder,
  kInOrder,  ///< The first half of the children, the node, then the second half.
  kPostOrder,
  kBreadthFirst,
};

namespace detail {
template <int D, class T>
class Orthtree;
template <int D, class T>
class TreeView;
}  // namespace detail

/// A read-only view of one node, valid until the index changes.
template <int D, class T>
class NINECELL_API Node {
 public:
  using Corner = std::conditional_t<D == 2, Quadrant, Octant>;

  /// The node's share of space. With looseness above 1, its boxes may reach outside.
  [[nodiscard]] Box<D, T> bounds() const;
  /// 0 for the root.
  [[nodiscard]] int depth() const;
  [[nodiscard]] bool is_leaf() const;
  /// The items it holds itself. In an inner node, these are the boxes that fit no child.
  [[nodiscard]] std::span<const Id> items() const;
  /// The number of items in it and below it.
  [[nodiscard]] std::size_t total() const;
  /// None for a leaf, or where the child was pruned.
  [[nodiscard]] std::optional<Node> child(Corner corner) const;

  friend bool operator==(const Node&, const Node&) = default;

 private:
  friend class detail::TreeView<D, T>;
  Node(const detail::Orthtree<D, T>* tree, std::uint32_t node) : tree_(tree), node_(node) {}

  const detail::Orthtree<D, T>* tree_;
  std::uint32_t node_;
};

/// What only a quadtree or octree can do. From `Index::tree`; it lives as long as the index.
template <int D, class T>
class Tree {
 public:
  [[nodiscard]] virtual Node<D, T> root() const = 0;
  /// Visits every node, with children in the order of their names.
  virtual void walk(WalkOrder order, Visitor<Node<D, T>> visitor) const = 0;
  /// The leaf whose share of space holds `at`; a position on a split belongs to the greater side.
  /// None outside the root, or where the leaf was pruned. O(depth).
  [[nodiscard]] virtual std::optional<Node<D, T>> locate(const Point<D, T>& at) const = 0;
  /// The points at exactly `at`, and the boxes centred there. O(depth).
  virtual Status items_at(const Point<D, T>& at, Buffer<Id>& found) const = 0;

  /// Drops every node that has no item in or below it, except the root.
  virtual void prune() = 0;
  /// Builds the tree afresh from its items, as `assign` would.
  virtual Status rebuild() = 0;

 protected:
  ~Tree() = default;
};

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
