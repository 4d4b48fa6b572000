#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "contenders/contact_tracker.h"
#include "contenders/interface.h"
#include "scenes/points.h"

namespace ninecell::bench {

/// Begins and ends from a tree of enlarged boxes, as an engine finds them. Each pair whose enlarged
/// boxes overlap is kept, in one array and in a linked list for each of its bodies. So a body that
/// sleeps costs nothing, and only one that leaves its enlarged box touches the tree.
///
/// `Tree` has `build(boxes, spatial_order)`, `put(id, box)` and `for_each_near(id, visit)`.
template <int D, class Tree>
class ContactPeer final : public ContactTracker<D> {
 public:
  /// A box is enlarged by its motion in `lookahead` ticks.
  ContactPeer(std::span<const BoxF<D>> boxes, Id lookahead)
      : lookahead_(lookahead), tree_(Setup()), bodies_(boxes.size()) {
    Points<D> corners;
    for (const BoxF<D>& box : boxes) corners.push_back(box.min);
    const std::vector<Id> order = spatial_order<D>(corners);
    tree_.build(boxes, order);
    for (Id rank = 0; rank < order.size(); ++rank) {
      const Id id = order[rank];
      bodies_[id] = {.box = boxes[id], .fat = boxes[id], .rank = rank};
    }
    for (const Id id : order) add_pairs_of(id);
    ContactLog ignored;
    test_all(ignored);
  }

  void tick(std::span<const BoxF<D>> awake, ContactLog& log) override {
    escaped_.clear();
    for (Id id = 0; id < awake.size(); ++id) {
      if (move(id, awake[id])) escaped_.push_back(std::uint64_t{bodies_[id].rank} << 32 | id);
    }
    std::ranges::sort(escaped_);  // Near ones together, for the cache.
    for (const std::uint64_t key : escaped_)
      tree_.put(static_cast<Id>(key), bodies_[static_cast<Id>(key)].fat);
    for (const std::uint64_t key : escaped_) add_pairs_of(static_cast<Id>(key));

    if (awake.size() > bodies_.size() / 4) return test_all(log);
    for (Id id = 0; id < awake.size(); ++id) {
      for (std::uint32_t edge = bodies_[id].first_edge; edge != kNone;) {
        const std::uint32_t next = edge_at(edge).next;
        test(edge / 2, log);
        edge = next;
      }
    }
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  static constexpr float kMargin = 0.05F;

  struct Body {
    BoxF<D> box;
    BoxF<D> fat;
    std::uint32_t first_edge = kNone;  ///< Twice the pair's number, plus its side.
    Id rank = 0;                       ///< In spatial order.
    bool has_moved = false;
  };
  struct Edge {
    Id body = kNone;
    std::uint32_t previous = kNone;
    std::uint32_t next = kNone;
  };
  struct NearPair {
    std::array<Edge, 2> edges;
    bool touches = false;
  };

  Edge& edge_at(std::uint32_t edge) { return pairs_[edge / 2].edges[edge % 2]; }

  /// Whether the body left its enlarged box, and has a new one.
  bool move(Id id, const BoxF<D>& box) {
    Body& body = bodies_[id];
    const PointF<D> from = std::exchange(body.box, box).min;
    bool is_inside = true;
    for (int axis = 0; axis < D; ++axis) {
      is_inside &= body.fat.min[axis] <= box.min[axis] && box.max[axis] <= body.fat.max[axis];
    }
    if (is_inside) return false;
    // The first enlargements differ, or all would be outgrown in the same tick.
    const Id ticks = std::exchange(body.has_moved, true) ? lookahead_ : 1 + id % lookahead_;
    body.fat = grown(box, kMargin);
    for (int axis = 0; axis < D; ++axis) {
      const float ahead = (box.min[axis] - from[axis]) * static_cast<float>(ticks);
      (ahead < 0 ? body.fat.min : body.fat.max)[axis] += ahead;
    }
    return true;
  }

  void add_pairs_of(Id id) {
    known_.assign(1, id);
    for (std::uint32_t edge = bodies_[id].first_edge; edge != kNone; edge = edge_at(edge).next) {
      known_.push_back(edge_at(edge ^ 1).body);
    }
    tree_.for_each_near(id, [&](Id other) {
      if (std::ranges::find(known_, other) == known_.end() &&
          overlap(bodies_[id].fat, bodies_[other].fat)) {
        add(std::min(id, other), std::max(id, other));
      }
    });
  }

  void add(Id a, Id b) {
    if (unused_.empty()) {
      unused_.push_back(static_cast<std::uint32_t>(pairs_.size()));
      pairs_.emplace_back();
    }
    std::uint32_t edge = 2 * unused_.back();
    unused_.pop_back();
    for (const Id id : {a, b}) {
      const std::uint32_t next = std::exchange(bodies_[id].first_edge, edge);
      if (next != kNone) edge_at(next).previous = edge;
      edge_at(edge++) = {id, kNone, next};
    }
  }

  void test_all(ContactLog& log) {
    for (std::uint32_t number = 0; number < pairs_.size(); ++number) {
      if (pairs_[number].edges[0].body != kNone) test(number, log);
    }
  }

  void test(std::uint32_t number, ContactLog& log) {
    NearPair& pair = pairs_[number];
    const Pair ids{pair.edges[0].body, pair.edges[1].body};
    const bool touches = overlap(bodies_[ids.a].box, bodies_[ids.b].box);
    if (touches != std::exchange(pair.touches, touches))
      (touches ? log.begins : log.ends).push_back(ids);
    if (touches || overlap(bodies_[ids.a].fat, bodies_[ids.b].fat)) return;
    for (const auto [body, previous, next] : pair.edges) {
      (previous == kNone ? bodies_[body].first_edge : edge_at(previous).next) = next;
      if (next != kNone) edge_at(next).previous = previous;
    }
    pair = {};
    unused_.push_back(number);
  }

  Id lookahead_;
  Tree tree_;
  std::vector<Body> bodies_;
  std::vector<NearPair> pairs_;
  std::vector<std::uint32_t> unused_;
  std::vector<std::uint64_t> escaped_;
  std::vector<Id> known_;
};

}  // namespace ninecell::bench
