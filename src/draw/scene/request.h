#pragma once

#include <variant>

#include "ninecell/draw.h"

namespace ninecell::draw {

/// A `DrawnQuery` whose region is borrowed, and may have any shape.
template <int D, class T>
using Request = std::variant<std::monostate, Region<D, T>, NearestQuery<D, T>, Ray<D, T>>;

template <int D, class T>
Request<D, T> request_of(const DrawnQuery<D, T>& query) {
  return std::visit([](const auto& asked) { return Request<D, T>(asked); }, query);
}

}  // namespace ninecell::draw
