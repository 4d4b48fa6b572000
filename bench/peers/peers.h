#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "contenders/contact_tracker.h"
#include "contenders/frames.h"
#include "contenders/interface.h"
#include "contenders/scene_player.h"
#include "harness/peer_class.h"

// Each peer is compiled in a file of its own, for this machine's processor.

namespace ninecell::bench {

template <class Index>
struct Peer {
  std::string name;
  std::function<std::unique_ptr<Index>(const Setup&)> make;
  std::string_view peer_class = kLibraries;
};

template <int D>
std::unique_ptr<PointIndex<D>> make_nanoflann(const Setup& setup);
template <int D>
std::unique_ptr<PointIndex<D>> make_boost_points(const Setup& setup);
template <int D>
std::unique_ptr<PointIndex<D>> make_hash_points(const Setup& setup);
template <int D>
std::unique_ptr<PointIndex<D>> make_plain_tree(const Setup& setup);

template <int D>
std::unique_ptr<BoxIndex<D>> make_boost_boxes(const Setup& setup);
template <int D>
std::unique_ptr<BoxIndex<D>> make_bullet(const Setup& setup);
template <int D>
std::unique_ptr<BoxIndex<D>> make_hash_boxes(const Setup& setup);
std::unique_ptr<BoxIndex<2>> make_box2d(const Setup& setup);
/// For rays only.
std::unique_ptr<BoxIndex<3>> make_embree(const Setup& setup);

// These enlarge a box by its motion in `lookahead` ticks.
template <int D>
std::unique_ptr<ContactTracker<D>> make_bullet_contacts(std::span<const BoxF<D>> boxes,
                                                        Id lookahead);
std::unique_ptr<ContactTracker<2>> make_box2d_contacts(std::span<const Box2f> boxes, Id lookahead);

template <int D>
std::unique_ptr<FrameIndex<D, PointF<D>>> make_hash_frames(const Setup& setup);
template <int D>
std::unique_ptr<FrameIndex<D, PointF<D>>> make_tree_frames(const Setup& setup);

/// In double it takes only points.
template <int D, class T>
std::unique_ptr<ScenePlayer> make_plain_kd(const cliffs::Scene<D, T>& scene);

// The hand-written grids, in each tuning that may be the fastest for the setup.
template <int D>
std::vector<Peer<PointIndex<D>>> flat_grids(const Setup& setup);
template <int D, class Shape>
std::vector<Peer<FrameIndex<D, Shape>>> cell_grids(const Setup& setup);

std::string nanoflann_version();
std::string boost_version();
std::string box2d_version();
std::string bullet_version();
std::string embree_version();

}  // namespace ninecell::bench
