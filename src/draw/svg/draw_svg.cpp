#include <fmt/format.h>

#include "draw/scene/trace.h"
#include "draw/scene/words.h"
#include "draw/svg/scene.h"
#include "ninecell/draw.h"

namespace ninecell {
namespace draw {
namespace {

template <int D, class T>
Status check_options(const DrawOptions<D, T>& options) {
  if (options.width < 320 || options.width > 8192) {
    return {Code::kOutOfRange, "a picture's width must be from 320 to 8192 pixels"};
  }
  if (!options.view) return {};
  const auto [min, max] = *options.view;
  for (int axis = 0; axis < D; ++axis) {
    if (!(-kMaxCoordinate<T> <= min[axis] && min[axis] <= max[axis] &&
          max[axis] <= kMaxCoordinate<T>)) {
      return {Code::kInvalidArgument, "the view must be a finite box, minima first"};
    }
  }
  if (!can_be_magnified(Projection(D, options.along)(*options.view))) {
    return {Code::kInvalidArgument, "the view is too small to show"};
  }
  return {};
}

template <int D, class T>
std::string summarize(const Stats<D, T>& stats, Axis along) {
  std::string text = fmt::format(
      "{}: {} in {}", title_of(stats.structure, D), counted(stats.items, "item"),
      counted(stats.occupied_cells, stats.structure == Structure::kTree ? "node" : "cell"));
  if (stats.items > 0) text += fmt::format(", at most {} in one", with_commas(stats.fullest_cell));
  if (stats.cell_size > 0) text += fmt::format("; cell size {:.4g}", stats.cell_size);
  if (stats.depth > 0) text += fmt::format("; depth {}", stats.depth);
  if (D == 3) text += fmt::format("; seen along {}", "xyz"[static_cast<int>(along)]);
  return text;
}

template <int D, class T>
Marks all_items(const Index<D, T>& index, const Projection& project) {
  Marks marks;
  marks.reserve(index.size());
  index.for_each([&](const Item<D, T>& item) {
    marks.push_back(project(item));
    return true;
  });
  return marks;
}

template <int D, class T>
Marks some_items(const Index<D, T>& index, std::span<const Id> ids, const Projection& project) {
  Marks marks;
  marks.reserve(ids.size());
  for (const Id id : ids) marks.push_back(project(*index.find(id)));
  return marks;
}

template <int D, class T>
Box<D, T> around_both(Box<D, T> a, const Box<D, T>& b) {
  for (int axis = 0; axis < D; ++axis) {
    a.min[axis] = std::min(a.min[axis], b.min[axis]);
    a.max[axis] = std::max(a.max[axis], b.max[axis]);
  }
  return a;
}

template <int D, class T>
Result<std::string> picture_of(const Index<D, T>& index, const Request<D, T>& query,
                               const DrawOptions<D, T>& options) {
  if (const Status status = check_options(options); !status.ok()) return status;
  const Projection project(D, options.along);
  const Result<Trace> traced = trace_query(index, query, project, {.mask = options.mask});
  if (!traced.ok()) return traced.status();
  const Trace& trace = traced.value();
  const Stats<D, T> stats = index.stats();

  Scene scene;
  scene.title = options.title;
  scene.summary = summarize(stats, options.along);
  scene.axis_names = {project.across_name(), project.up_name()};
  scene.label = options.label;
  scene.cells = flat_cells(index, project);
  scene.items = all_items(index, project);
  if (options.cluster) {
    for (const Mark& item : scene.items) scene.clusters.push_back(options.cluster(item.id));
  }

  scene.has_query = !std::holds_alternative<std::monostate>(query);
  const Box<D, T> world = around_both(stats.bounds, options.view.value_or(stats.bounds));
  scene.shape = outline_of(query, trace.farthest, world, project);
  scene.opened = trace.cells(Event::Kind::kOpened);
  scene.searched = trace.cells(Event::Kind::kSearched);
  scene.pruned = trace.cells(Event::Kind::kPruned);
  scene.candidates = some_items(index, trace.candidates, project);
  scene.hits = some_items(index, trace.hits, project);

  const Box2d items = index.empty() ? kNowhere : project(stats.bounds);
  scene.view = options.view ? project(*options.view) : whole_view(items, scene.shape, scene.cells);
  if (!options.view) scene.close_up = close_view(scene.view, scene.shape, trace.searched_bounds());
  if (scene.close_up) scene.close_up = with_aspect(*scene.close_up, 0.6, 0.6);
  return write_document(scene, options.width);
}

}  // namespace
}  // namespace draw

template <int D, class T>
Result<std::string> draw_svg(const Index<D, T>& index, const DrawOptions<D, T>& options) {
  return draw::picture_of(index, draw::request_of(options.query), options);
}

template <int D, class T>
Result<std::string> draw_svg(const Index<D, T>& index, typename Index<D, T>::Region region,
                             const DrawOptions<D, T>& options) {
  if (std::holds_alternative<std::monostate>(options.query))
    return draw::picture_of<D, T>(index, region, options);
  return Status(Code::kInvalidArgument,
                "a picture shows one query, but was given a region and a query");
}

template Result<std::string> draw_svg(const Index2f&, const DrawOptions<2, float>&);
template Result<std::string> draw_svg(const Index3f&, const DrawOptions<3, float>&);
template Result<std::string> draw_svg(const Index2d&, const DrawOptions<2, double>&);
template Result<std::string> draw_svg(const Index3d&, const DrawOptions<3, double>&);
template Result<std::string> draw_svg(const Index2f&, Region<2, float>,
                                      const DrawOptions<2, float>&);
template Result<std::string> draw_svg(const Index3f&, Region<3, float>,
                                      const DrawOptions<3, float>&);
template Result<std::string> draw_svg(const Index2d&, Region<2, double>,
                                      const DrawOptions<2, double>&);
template Result<std::string> draw_svg(const Index3d&, Region<3, double>,
                                      const DrawOptions<3, double>&);

}  // namespace ninecell
