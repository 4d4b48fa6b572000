#pragma once

#include <optional>
#include <span>
#include <vector>

#include "draw/scene/outline.h"

namespace ninecell::draw {

/// A cell or node as it appears in the plane.
struct FlatCell {
  Box2d bounds;
  std::size_t items = 0;
  bool is_leaf = true;
};

/// The index's cells. Where several in 3D lie behind one another, the fullest stands for them.
template <int D, class T>
std::vector<FlatCell> flat_cells(const Index<D, T>& index, const Projection& project);

/// The cells that meet `view` and are no narrower than `smallest`, largest first. If there are over
/// `limit`, the smaller sizes are left out, each as a whole.
std::vector<FlatCell> largest_cells(std::span<const FlatCell> cells, const Box2d& view,
                                    double smallest, std::size_t limit);

/// A view of all the items and the query's origin, with as much of its shape and of the cells as
/// does not make the items tiny. It has some width and height.
Box2d whole_view(Box2d items, const Outline& shape, std::span<const FlatCell> cells);

/// A view of the shape and the cells searched, if they would be hard to make out in `whole`.
std::optional<Box2d> close_view(const Box2d& whole, const Outline& shape, const Box2d& searched);

/// The same view, widened on one axis until height / width is within the limits.
Box2d with_aspect(const Box2d& view, double least, double greatest);

/// Whether a side can be scaled to a picture without losing every digit.
bool can_be_magnified(const Box2d& view);

}  // namespace ninecell::draw
