#include "draw/scene/framing.h"

#include <tuple>

namespace ninecell::draw {
namespace {

void keep_fullest_of_each_stack(std::vector<FlatCell>& cells) {
  const auto place = [](const FlatCell& cell) { return corners_of(cell.bounds); };
  std::ranges::sort(cells, {}, [&](const FlatCell& cell) {
    return std::tuple(place(cell), SIZE_MAX - cell.items, cell.is_leaf);
  });
  cells.erase(std::ranges::unique(cells, {}, place).begin(), cells.end());
}

}  // namespace

template <int D, class T>
std::vector<FlatCell> flat_cells(const Index<D, T>& index, const Projection& project) {
  // Counted first, since a visitor must not throw and so must not allocate.
  std::size_t count = 0;
  index.for_each_cell([&](const Cell<D, T>& /*cell*/) { return ++count > 0; });
  std::vector<FlatCell> cells;
  cells.reserve(count);
  index.for_each_cell([&](const Cell<D, T>& cell) {
    cells.push_back({project(cell.bounds), cell.items.size(), cell.is_leaf});
    return true;
  });
  if (D == 3) keep_fullest_of_each_stack(cells);
  return cells;
}

template std::vector<FlatCell> flat_cells(const Index2f&, const Projection&);
template std::vector<FlatCell> flat_cells(const Index3f&, const Projection&);
template std::vector<FlatCell> flat_cells(const Index2d&, const Projection&);
template std::vector<FlatCell> flat_cells(const Index3d&, const Projection&);

std::vector<FlatCell> largest_cells(std::span<const FlatCell> cells, const Box2d& view,
                                    double smallest, std::size_t limit) {
  const auto size = [](const FlatCell& cell) { return longest_side(cell.bounds); };
  std::vector<FlatCell> kept;
  for (const FlatCell& cell : cells) {
    if (size(cell) >= smallest && meet(cell.bounds, view)) kept.push_back(cell);
  }
  std::ranges::stable_sort(kept, std::ranges::greater(), size);
  if (kept.size() > limit) {
    const double too_small = 1.25 * size(kept[limit]);  // Cells of one level differ by rounding.
    std::erase_if(kept, [&](const FlatCell& cell) { return size(cell) <= too_small; });
  }
  return kept;
}

bool can_be_magnified(const Box2d& view) {
  const Point2d center = center_of(view);
  return longest_side(view) >
         std::max({1e-13 * std::abs(center.x), 1e-13 * std::abs(center.y), 1e-290});
}

Box2d whole_view(Box2d items, const Outline& shape, std::span<const FlatCell> cells) {
  if (shape.origin) items = enclosing(items, {*shape.origin, *shape.origin});
  if (is_empty(items) || !can_be_magnified(items)) items = enclosing(items, shape.bounds());
  if (is_empty(items)) items = {};
  if (!can_be_magnified(items)) {
    items =
        grown(items, std::max({1.0, 1e-6 * std::abs(items.min.x), 1e-6 * std::abs(items.min.y)}));
  }

  Box2d view = enclosing(items, overlap(shape.bounds(), grown(items, longest_side(items) / 2)));
  const Box2d near = grown(items, longest_side(items) / 8);
  for (const FlatCell& cell : cells) {
    if (overlap(cell.bounds, near) == cell.bounds) view = enclosing(view, cell.bounds);
  }
  return grown(view, longest_side(view) / 40);
}

std::optional<Box2d> close_view(const Box2d& whole, const Outline& shape, const Box2d& searched) {
  Box2d focus = shape.bounds();
  if (is_empty(focus)) return std::nullopt;
  // One vast cell should not shrink the shape to a dot again.
  const Box2d near = can_be_magnified(focus) ? grown(focus, 1.5 * longest_side(focus)) : whole;
  focus = enclosing(focus, overlap(searched, near));
  const double side = longest_side(focus);
  if (!can_be_magnified(focus) || side > longest_side(whole) / 4 || !meet(focus, whole)) {
    return std::nullopt;
  }
  return grown(focus, side / 6);
}

Box2d with_aspect(const Box2d& view, double least, double greatest) {
  const double more_height = std::max(0.0, least * width_of(view) - height_of(view)) / 2;
  const double more_width = std::max(0.0, height_of(view) / greatest - width_of(view)) / 2;
  return {{view.min.x - more_width, view.min.y - more_height},
          {view.max.x + more_width, view.max.y + more_height}};
}

}  // namespace ninecell::draw
