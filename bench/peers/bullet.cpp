#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <array>
#include <cmath>

#include "peers/broad_phase.h"
#include "peers/contact_peer.h"
#include "peers/peers.h"

namespace ninecell::bench {
namespace {

btVector3 to_bullet(const Point2f& point) { return {point.x, point.y, 0}; }
btVector3 to_bullet(const Point3f& point) { return {point.x, point.y, point.z}; }

/// A 2D box gets a thickness, because Bullet's ray test misses a flat one.
template <int D>
btDbvtVolume to_bullet(const BoxF<D>& box) {
  const btVector3 thickness(0, 0, D == 2 ? 1 : 0);
  return btDbvtVolume::FromMM(to_bullet(box.min) - thickness, to_bullet(box.max) + thickness);
}

template <class Visit>
class LeafVisitor final : public btDbvt::ICollide {
 public:
  explicit LeafVisitor(Visit visit) : visit_(visit) {}

  using ICollide::Process;
  void Process(const btDbvtNode* leaf) override { visit_(static_cast<Id>(leaf->dataAsInt), *leaf); }

 private:
  Visit visit_;
};

template <int D>
class Dbvt : public BroadPhase<D, Dbvt<D>> {
 public:
  static constexpr float kRayPiece = 32;  // Measured best of 16 to 64.

  // Measured from 4 to 32: the gain levels off at 16.
  explicit Dbvt(const Setup& setup)
      : lookahead_(static_cast<Id>(std::ceil(setup.peer_setting.value_or(16)))) {}

  // Inserting in spatial order and then rebuilding from the top measured best for queries.
  void build(std::span<const BoxF<D>> boxes, std::span<const Id> order) {
    leaves_.resize(boxes.size());
    for (const Id id : order) {
      leaves_[id] = tree_.insert(to_bullet(boxes[id]), nullptr);
      leaves_[id]->dataAsInt = static_cast<int>(id);
    }
    tree_.optimizeTopDown(kBottomUpSize);
  }

  bool move(Id id, const BoxF<D>& box, const PointF<D>& displacement) {
    // The first enlargements differ. Otherwise all boxes would outgrow theirs in the same tick, and
    // a median would never see it.
    const Id ticks = moves_++ < leaves_.size() ? 1 + id % lookahead_ : lookahead_;
    btDbvtVolume volume = to_bullet(box);
    return tree_.update(leaves_[id], volume, to_bullet(displacement) * static_cast<float>(ticks),
                        kMargin);
  }

  void put(Id id, const BoxF<D>& box) {
    btDbvtVolume volume = to_bullet(box);
    tree_.update(leaves_[id], volume);
  }

  template <class Visit>
  void for_each_near(Id id, Visit visit) {
    LeafVisitor visitor([&](Id other, const btDbvtNode& /*leaf*/) { visit(other); });
    tree_.collideTVNoStackAlloc(tree_.m_root, leaves_[id]->volume, stack_, visitor);
  }

  template <class Visit>
  void along(const RayF<D>& ray, float from, float to, Visit visit) {
    btVector3 inverse(BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
    std::array<unsigned, 3> signs{};
    for (int axis = 0; axis < D; ++axis) {
      inverse[axis] = 1 / ray.direction[axis];
      signs[static_cast<std::size_t>(axis)] = ray.direction[axis] < 0 ? 1 : 0;
    }
    const btVector3 zero(0, 0, 0);
    LeafVisitor visitor([&](Id id, const btDbvtNode& leaf) { visit(id, box_in(leaf)); });
    tree_.rayTestInternal(tree_.m_root, to_bullet(point_at(ray, from)),
                          to_bullet(point_at(ray, to)), inverse, signs.data(), to - from, zero,
                          zero, stack_, visitor);
  }

  template <class Visit>
  void cull(const Frustum<D, float>& frustum, Visit visit) const {
    std::array<btVector3, std::size_t{2} * D> normals;
    std::array<btScalar, std::size_t{2} * D> offsets{};
    for (std::size_t side = 0; side < normals.size(); ++side) {
      normals[side] = to_bullet(frustum.planes[side].normal);
      offsets[side] = frustum.planes[side].offset;
    }
    LeafVisitor visitor([&](Id id, const btDbvtNode& /*leaf*/) { visit(id); });
    btDbvt::collideKDOP(tree_.m_root, normals.data(), offsets.data(), 2 * D, visitor);
  }

 private:
  static constexpr int kBottomUpSize = 8;
  static constexpr float kMargin = 0.05F;  // As in btDbvtBroadphase.

  /// Exact until the box first moves, which in the scenes for rays it never does.
  static BoxF<D> box_in(const btDbvtNode& leaf) {
    BoxF<D> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = leaf.volume.Mins()[axis];
      box.max[axis] = leaf.volume.Maxs()[axis];
    }
    return box;
  }

  Id lookahead_;  ///< For how many ticks of motion a box is enlarged.
  std::size_t moves_ = 0;
  btDbvt tree_;
  btNodeStack stack_;
  std::vector<btDbvtNode*> leaves_;
};

}  // namespace

template <int D>
std::unique_ptr<BoxIndex<D>> make_bullet(const Setup& setup) {
  return std::make_unique<BoxPeer<D, Dbvt<D>>>(setup);
}

template std::unique_ptr<BoxIndex<2>> make_bullet(const Setup&);
template std::unique_ptr<BoxIndex<3>> make_bullet(const Setup&);

template <int D>
std::unique_ptr<ContactTracker<D>> make_bullet_contacts(std::span<const BoxF<D>> boxes,
                                                        Id lookahead) {
  return std::make_unique<ContactPeer<D, Dbvt<D>>>(boxes, lookahead);
}

template std::unique_ptr<ContactTracker<2>> make_bullet_contacts(std::span<const BoxF<2>>, Id);
template std::unique_ptr<ContactTracker<3>> make_bullet_contacts(std::span<const BoxF<3>>, Id);

std::string bullet_version() {
  return std::to_string(btGetVersion() / 100) + "." + std::to_string(btGetVersion() % 100);
}

}  // namespace ninecell::bench
