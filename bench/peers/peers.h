#pragma once

#include <memory>
#include <string>

#include "contenders/interface.h"

// Each peer is compiled in a file of its own, for this machine's processor.

namespace ninecell::bench {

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

std::string nanoflann_version();
std::string boost_version();
std::string box2d_version();
std::string bullet_version();

}  // namespace ninecell::bench
