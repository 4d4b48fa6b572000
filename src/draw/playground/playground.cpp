#include "draw/playground/playground.h"

#include <algorithm>

#include "draw/explain/story.h"

namespace ninecell::draw {
namespace {

constexpr Box2d kWorld{{0, 0}, {1000, 1000}};

void append(std::vector<double>& numbers, const Box2d& box) {
  for (const double side : corners_of(box)) numbers.push_back(side);
}

}  // namespace

Status Playground::configure(Structure structure, double cell_size, std::uint32_t leaf_capacity) {
  const Config<2, double> config{.bounds = kWorld,
                                 .cell_size = cell_size,
                                 .tree = {.leaf_capacity = leaf_capacity},
                                 .crowd_threshold = leaf_capacity};
  Result<IndexPtr<2, double>> made = make_index(structure, config);
  if (!made.ok()) return made.status();
  index_ = std::move(made).value();
  structure_ = structure;
  config_ = config;
  return {};
}

Shapes<2, double> Playground::shapes() const {
  const Shapes<2, double> boxes(items);
  const bool are_points =
      std::ranges::all_of(items, [](const Box2d& box) { return box.min == box.max; });
  return are_points ? Shapes<2, double>(boxes.min()) : boxes;
}

Status Playground::place() { return index_->assign(shapes()); }

Status Playground::prepare_scan() { return scan_->assign(shapes()); }

void Playground::choose(Shape shape) {
  const auto point = [&](std::size_t i) { return Point2d{numbers[i], numbers[i + 1]}; };
  switch (shape) {
    case Shape::kCircle:
      query_ = Sphere2d{point(0), numbers[2]};
      break;
    case Shape::kBox:
      query_ = Box2d{point(0), point(2)};
      break;
    case Shape::kNearest:
      query_ = NearestQuery<2, double>{point(0), static_cast<std::size_t>(numbers[2])};
      break;
    case Shape::kRay:
      query_ = Ray2d{point(0), point(2), numbers[4]};
      break;
    case Shape::kCone:
      query_ = Cone2d{point(0), point(2), numbers[4], numbers[5]};
      break;
    case Shape::kCapsule:
      query_ = Capsule2d{point(0), point(2), numbers[4]};
      break;
    case Shape::kOrientedBox:
      query_ = OrientedBox2d{point(0), point(2), numbers[4]};
      break;
    case Shape::kRing:
      query_ = Ring2d{point(0), numbers[2], numbers[3]};
      break;
    case Shape::kPolygon:
      vertices_.clear();
      for (std::size_t i = 0; i < numbers.size(); i += 2) vertices_.push_back(point(i));
      query_ = Polygon<double>{vertices_};
      break;
    case Shape::kFrustum:
      Frustum2d& frustum = query_.emplace<Frustum2d>();
      for (std::size_t i = 0; i < numbers.size(); i += 3)
        frustum.planes[i / 3] = {point(i), numbers[i + 2]};
      break;
  }
}

Request<2, double> Playground::request() const {
  return std::visit([](const auto& query) { return Request<2, double>(query); }, query_);
}

Status Playground::trace() {
  const Projection project(2, Axis::kZ);
  const Result<Trace> traced = trace_query(*index_, request(), project, {});
  if (!traced.ok()) return traced.status();
  const Trace& trace = traced.value();

  for (std::vector<double>& part : parts_) part.clear();
  auto& [cells, searched, pruned, candidates, hits, visited, circle, polygon] = parts_;
  for (const FlatCell& cell : flat_cells(*index_, project)) append(cells, cell.bounds);
  visited = {0};
  for (const Event& event : trace.events) {
    if (event.kind == Event::Kind::kSearched) append(searched, event.cells);
    if (event.kind == Event::Kind::kPruned) append(pruned, event.cells);
    visited[0] += static_cast<double>(event.cell_count);
  }
  candidates.assign(trace.candidates.begin(), trace.candidates.end());
  hits.assign(trace.hits.begin(), trace.hits.end());
  const Outline outline = outline_of(request(), trace.farthest, kWorld, project);
  circle = {outline.radius.value_or(0), outline.inner_radius};
  for (const std::vector<Point2d>& corners : outline.polygons) {
    for (const Point2d corner : corners) polygon.insert(polygon.end(), {corner.x, corner.y});
  }
  return {};
}

std::size_t Playground::ask(bool by_scan) {
  const Index2d& index = by_scan ? *scan_ : *index_;
  const auto run = [&]<class Query>(const Query& query) {
    if constexpr (std::is_same_v<Query, NearestQuery<2, double>>) {
      return index.nearest(query.at, query.k, neighbors_).ok() ? neighbors_.size() : 0;
    } else if constexpr (std::is_same_v<Query, Ray2d>) {
      return index.all_hits(query, hits_).ok() ? hits_.size() : 0;
    } else {
      return index.query(query, ids_).ok() ? ids_.size() : 0;
    }
  };
  return std::visit(run, query_);
}

Id Playground::pick(Point2d at, double reach) {
  const Status status = index_->nearest(at, 1, neighbors_, {.max_distance = reach});
  return status.ok() && !neighbors_.empty() ? neighbors_[0].id : kNoId;
}

Result<std::string> Playground::story() const {
  const Result<Story> told = tell<2>({
      .title = "Your query, step by step",
      .summary = "The items as they were when you paused. Each tab answers the same query with "
                 "another structure.",
      .items = shapes(),
      .label = [](Id id) { return std::to_string(id); },
      .query = request(),
      .config = config_,
      .first_tab = structure_,
  });
  if (!told.ok()) return told.status();
  return to_json({&told.value(), 1});
}

}  // namespace ninecell::draw
