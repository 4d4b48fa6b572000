#include "draw/explain/story.h"

#include <fmt/format.h>

#include <utility>

#include "draw/scene/words.h"

namespace ninecell::draw {
namespace {

template <int D>
std::string in_brackets(const Point<D, double>& at) {
  if (D == 2) return fmt::format("({:.9g}, {:.9g})", at.x, at.y);
  return fmt::format("({:.9g}, {:.9g}, {:.9g})", at.x, at.y, at[D - 1]);
}

template <int D>
struct QuestionMaker {
  const Lesson<D>& lesson;
  const Index<D, double>& index;

  [[nodiscard]] std::function<double(Id)> distance_from(Point<D, double> at) const {
    return [*this, at](Id id) { return index.distance({at, at}, lesson.items[id]); };
  }
  static Question about(const char* shape, const std::string& where) {
    return {fmt::format("Which items touch the {}{}?", shape, where), shape};
  }
  static std::string from_to(const Point<D, double>& from, const Point<D, double>& to) {
    return fmt::format(" from {} to {}", in_brackets(from), in_brackets(to));
  }

  Question operator()(std::monostate /*none*/) const { return {}; }
  Question operator()(Region<D, double> region) const { return detail::visit_shape(region, *this); }

  Question operator()(const Sphere<D, double>& sphere) const {
    return {.text = fmt::format("Which items are within {:.9g} of {}?", sphere.radius,
                                in_brackets(sphere.center)),
            .radius = sphere.radius,
            .distance = distance_from(sphere.center)};
  }
  Question operator()(const NearestQuery<D, double>& nearest) const {
    return {.text = fmt::format("Which {} {} nearest to {}?", counted(nearest.k, "item"),
                                nearest.k == 1 ? "is" : "are", in_brackets(nearest.at)),
            .k = nearest.k,
            .distance = distance_from(nearest.at)};
  }
  Question operator()(const Box<D, double>& box) const {
    return about("box", from_to(box.min, box.max));
  }
  Question operator()(const Capsule<D, double>& capsule) const {
    return about("capsule", from_to(capsule.a, capsule.b));
  }
  Question operator()(const Ray<D, double>& ray) const {
    return about("ray", " from " + in_brackets(ray.origin));
  }
  Question operator()(const Cone<D, double>& cone) const {
    return about("cone", " from " + in_brackets(cone.apex));
  }
  Question operator()(const Ring<D, double>& ring) const {
    return about("ring", " around " + in_brackets(ring.center));
  }
  Question operator()(const OrientedBox<D, double>& box) const {
    return about("turned box", " around " + in_brackets(box.center));
  }
  Question operator()(const Frustum<D, double>& /*frustum*/) const { return about("frustum", ""); }
  Question operator()(const Polygon<double>& /*polygon*/) const { return about("polygon", ""); }
};

/// A tree's nodes have the shape of its bounds.
template <int D>
Box<D, double> cube_from(Box<D, double> box) {
  double side = 0;
  for (int axis = 0; axis < D; ++axis) side = std::max(side, box.max[axis] - box.min[axis]);
  for (int axis = 0; axis < D; ++axis) {
    box.max[axis] = std::clamp(box.min[axis] + side, box.max[axis], kMaxCoordinate<double>);
  }
  return box;
}

/// All the items at once, to learn what the library would choose for them.
template <int D>
Result<IndexPtr<D, double>> rehearse(const Lesson<D>& lesson, Structure structure) {
  Result<IndexPtr<D, double>> index = make_index(structure, lesson.config);
  if (!index.ok()) return index;
  if (const Status status = index.value()->assign(lesson.items); !status.ok()) return status;
  return index;
}

template <int D>
Status add_tab(const Lesson<D>& lesson, Structure structure, Story& story) {
  const Projection project(D, lesson.along);
  const auto rehearsal = rehearse(lesson, structure);
  if (!rehearsal.ok()) return rehearsal.status();
  const Stats<D, double> stats = rehearsal.value()->stats();
  // Left open, these would change as the items arrive, and the cells would shift under the reader.
  Config<D, double> config = lesson.config;
  if (config.bounds == Box<D, double>()) {
    config.bounds = structure == Structure::kTree ? cube_from(stats.bounds) : stats.bounds;
  }
  if (stats.cell_size > 0) config.cell_size = stats.cell_size;

  if (story.tabs.empty()) {
    const Result<Trace> trace = trace_query(*rehearsal.value(), lesson.query, project, {});
    if (!trace.ok()) return trace.status();
    story.answer = trace.value().hits;
    story.bounds = project(config.bounds);
    story.shape = outline_of(lesson.query, trace.value().farthest, config.bounds, project);
    story.views.whole = whole_view(enclosing(story.bounds, project(stats.bounds)), story.shape,
                                   flat_cells(*rehearsal.value(), project));
    story.views.close = close_view(story.views.whole, story.shape, trace.value().searched_bounds());
  }

  Tab& tab = story.tabs.emplace_back(Tab{structure, stats.cell_size, {}});
  return tell_insertion<D>(lesson, config, story.views, tab, [&](const Index<D, double>& index) {
    const Result<Trace> trace =
        trace_query(index, lesson.query, project, {.with_item_bounds = true});
    if (trace.ok()) {
      const Question question = std::visit(QuestionMaker<D>{lesson, index}, lesson.query);
      story.question = question.text;
      tell_search(story, question, trace.value(), tab);
      tell_exact_test(story, question, trace.value(), tab);
    }
    return trace.status();
  });
}

}  // namespace

std::string name_in_caption(const std::string& label) {
  if (label.find_first_not_of("0123456789") == std::string::npos) return "Item " + label;
  return shortened(label, 60);
}

template <int D>
Result<Story> tell(const Lesson<D>& lesson) {
  const Projection project(D, lesson.along);
  Story story;
  story.title = lesson.title;
  story.summary = lesson.summary;
  story.dimensions = D;
  story.label = lesson.label;
  story.first_tab = lesson.first_tab;
  for (std::size_t id = 0; id < lesson.items.size(); ++id) {
    story.items.push_back(project(lesson.items[id]));
  }
  for (const Structure structure :
       {Structure::kGrid, Structure::kHash, Structure::kTree, Structure::kHybrid}) {
    if (const Status status = add_tab(lesson, structure, story); !status.ok()) return status;
  }
  return story;
}

template Result<Story> tell(const Lesson<2>&);
template Result<Story> tell(const Lesson<3>&);

}  // namespace ninecell::draw
