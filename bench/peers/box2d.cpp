#include <box2d/b2_dynamic_tree.h>

#include <algorithm>
#include <cstdint>

#include "peers/broad_phase.h"
#include "peers/contact_peer.h"
#include "peers/peers.h"

namespace ninecell::bench {
namespace {

b2Vec2 to_box2d(const Point2f& point) { return {point.x, point.y}; }
b2AABB to_box2d(const Box2f& box) { return {to_box2d(box.min), to_box2d(box.max)}; }

// NOLINTBEGIN(readability-identifier-naming): Box2D's names
template <class Function>
struct Box2dCallback {
  Function function;

  bool QueryCallback(int32 proxy) {
    function(proxy);
    return true;
  }
  float RayCastCallback(const b2RayCastInput& /*input*/, int32 proxy) { return function(proxy); }
};
// NOLINTEND(readability-identifier-naming)

class Box2dTree : public BroadPhase<2, Box2dTree> {
 public:
  static constexpr float kRayPiece = 32;  // Measured best of 16 to the whole ray.

  explicit Box2dTree(const Setup& /*setup*/) {}

  // Inserting in spatial order measured twice as fast to query as in order of id.
  void build(std::span<const Box2f> boxes, std::span<const Id> order) {
    proxies_.resize(boxes.size());
    for (const Id id : order) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): how Box2D's users store an id
      void* data = reinterpret_cast<void*>(std::uintptr_t{id});
      proxies_[id] = tree_.CreateProxy(to_box2d(boxes[id]), data);
    }
  }

  bool move(Id id, const Box2f& box, const Point2f& displacement) {
    return tree_.MoveProxy(proxies_[id], to_box2d(box), to_box2d(displacement));
  }

  void put(Id id, const Box2f& box) { move(id, box, {}); }

  template <class Visit>
  void for_each_near(Id id, Visit visit) const {
    query(tree_.GetFatAABB(proxies_[id]), visit);
  }

  template <class Visit>
  void touching(const Box2f& box, Visit visit) const {
    query(to_box2d(box), [&](Id id) { visit(id, box_of(id)); });
  }

  template <class Visit>
  void along(const Ray2f& ray, float from, float to, Visit visit) const {
    // The fraction of the segment that is still of interest. Box2D stops at 0.
    const auto clip = [&](int32 proxy) {
      const Id id = id_of(proxy);
      return std::clamp((visit(id, box_of(id)) - from) / (to - from), 0.0F, 1.0F);
    };
    Box2dCallback<decltype(clip)> callback{clip};
    tree_.RayCast(&callback, {to_box2d(point_at(ray, from)), to_box2d(point_at(ray, to)), 1});
  }

 private:
  [[nodiscard]] Id id_of(int32 proxy) const {
    return static_cast<Id>(reinterpret_cast<std::uintptr_t>(tree_.GetUserData(proxy)));
  }

  template <class Visit>
  void query(const b2AABB& box, Visit visit) const {
    const auto found = [&](int32 proxy) { visit(id_of(proxy)); };
    Box2dCallback<decltype(found)> callback{found};
    tree_.Query(&callback, box);
  }

  b2DynamicTree tree_;
  std::vector<int32> proxies_;
};

}  // namespace

std::unique_ptr<BoxIndex<2>> make_box2d(const Setup& setup) {
  return std::make_unique<BoxPeer<2, Box2dTree>>(setup);
}

std::unique_ptr<ContactTracker<2>> make_box2d_contacts(std::span<const Box2f> boxes, Id lookahead) {
  return std::make_unique<ContactPeer<2, Box2dTree>>(boxes, lookahead);
}

std::string box2d_version() { return NINECELL_BENCH_BOX2D; }

}  // namespace ninecell::bench
