#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "contenders/interface.h"

namespace ninecell::bench {

using IdPairs = std::vector<std::pair<Id, Id>>;

template <int D>
BoxF<D> segment_bounds(const RayF<D>& ray, float from, float to) {
  BoxF<D> bounds(point_at(ray, from), point_at(ray, from));
  extend(bounds, point_at(ray, to));
  return bounds;
}

/// The loops of every workload, around a `Tree` that has:
///   place(boxes)
///   find_pairs(pairs)            appends each overlapping pair
///   along(ray, from, to, visit)  calls visit(id, box) for the boxes that may be on that part of
///                                the ray; visit returns the least t so far
///   kRayPiece                    the best length for such a part
/// and one of:
///   cull(frustum, visit)         calls visit(id) for each box in the frustum
///   touching(box, visit)         calls visit(id, box) for each box that may touch
template <int D, class Tree>
class BoxPeer final : public BoxIndex<D> {
 public:
  explicit BoxPeer(const Setup& setup)
      : tree_(setup), ray_piece_(setup.peer_setting.value_or(Tree::kRayPiece)) {}

  void place(std::span<const BoxF<D>> boxes) override { tree_.place(boxes); }

  void find_pairs() override {
    pairs_.clear();
    tree_.find_pairs(pairs_);
  }

  void report(RowSink sink) const override {
    for (const auto& [a, b] : pairs_) sink(a, {&b, 1});
  }

  void first_hits(std::span<const RayF<D>> rays, RowSink sink) override {
    for (Id i = 0; i < rays.size(); ++i) {
      const bool found = first_hit(rays[i]);
      if (sink && found) sink(i, {&first_, 1});
    }
  }

  void cull(std::span<const View<D>> views, RowSink sink) override {
    for (Id i = 0; i < views.size(); ++i) {
      hits_.clear();
      cull(views[i], [&](Id id) { hits_.push_back(id); });
      if (sink) sink(i, hits_);
    }
  }

 private:
  // No peer walks from near to far, so each is asked about one piece of the ray at a time. That
  // spares it all that lies behind the first hit.
  bool first_hit(const RayF<D>& ray) {
    float least = kInfinity<float>;
    float from = 0;
    while (from < ray.max_t && least > from) {
      const float to = std::min(from + ray_piece_, ray.max_t);
      tree_.along(ray, from, to, [&](Id id, const BoxF<D>& box) {
        const float t = entry(ray, box);
        if (t < least) {
          least = t;
          first_ = id;
        }
        return least;
      });
      from = to;
    }
    return least <= ray.max_t;
  }

  template <class Visit>
  void cull(const View<D>& view, Visit visit) {
    if constexpr (requires { tree_.cull(view.frustum, visit); }) {
      tree_.cull(view.frustum, visit);
    } else {
      tree_.touching(view.bounds, [&](Id id, const BoxF<D>& box) {
        for (std::size_t side = 0; side < std::size_t{2} * D; ++side) {
          if (reach_inside(view.frustum.planes[side], box) < 0) return;
        }
        visit(id);
      });
    }
  }

  Tree tree_;
  float ray_piece_;
  IdPairs pairs_;
  std::vector<Id> hits_;
  Id first_ = 0;
};

}  // namespace ninecell::bench
