#pragma once

#include <span>
#include <vector>

#include "peers/box_peer.h"
#include "scenes/points.h"

namespace ninecell::bench {

/// Uses a tree of enlarged boxes as Box2D and Bullet themselves do. Pairs whose enlarged boxes
/// overlap are kept from tick to tick, and only a box that left its own is looked up again.
///
/// `Derived` has `build(boxes, spatial_order)`, `for_each_near(id, visit)`, and
/// `move(id, box, displacement)`, which returns whether the box was put back in the tree.
template <int D, class Derived>
class BroadPhase {
 public:
  void place(std::span<const BoxF<D>> boxes) {
    if (boxes_.empty()) return start(boxes);
    for (const Id id : order_) {
      PointF<D> displacement;
      for (int axis = 0; axis < D; ++axis) {
        displacement[axis] = boxes[id].min[axis] - boxes_[id].min[axis];
      }
      boxes_[id] = boxes[id];
      if (tree().move(id, boxes[id], displacement)) moved_[id] = true;
    }
  }

  void find_pairs(IdPairs& pairs) {
    std::erase_if(near_,
                  [&](const auto& pair) { return moved_[pair.first] || moved_[pair.second]; });
    for (const Id id : order_) {
      if (!moved_[id]) continue;
      tree().for_each_near(id, [&](Id other) {
        if (other < id || !moved_[other]) near_.emplace_back(id, other);
      });
    }
    moved_.assign(moved_.size(), false);
    for (const auto& [a, b] : near_) {
      if (overlap(boxes_[a], boxes_[b])) pairs.emplace_back(a, b);
    }
  }

 protected:
  [[nodiscard]] const BoxF<D>& box_of(Id id) const { return boxes_[id]; }

 private:
  friend Derived;
  BroadPhase() = default;

  Derived& tree() { return static_cast<Derived&>(*this); }

  void start(std::span<const BoxF<D>> boxes) {
    boxes_.assign(boxes.begin(), boxes.end());
    moved_.assign(boxes.size(), true);
    Points<D> corners;
    for (const BoxF<D>& box : boxes) corners.push_back(box.min);
    order_ = spatial_order<D>(corners);
    tree().build(boxes, order_);
  }

  Boxes<D> boxes_;
  std::vector<Id> order_;
  std::vector<bool> moved_;
  IdPairs near_;
};

}  // namespace ninecell::bench
