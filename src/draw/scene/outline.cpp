#include "draw/scene/outline.h"

#include <numbers>
#include <span>
#include <tuple>

namespace ninecell::draw {
namespace {

template <int D, class T>
Point3d in_space(const Point<D, T>& p) {
  return {p.x, p.y, D == 3 ? static_cast<double>(p[D - 1]) : 0};
}

Point3d operator+(Point3d a, Point3d b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Point3d operator*(double k, Point3d a) { return {k * a.x, k * a.y, k * a.z}; }
double dot(Point3d a, Point3d b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
double norm(Point3d a) { return std::hypot(a.x, a.y, a.z); }
Point3d unit(Point3d a) { return {a.x / norm(a), a.y / norm(a), a.z / norm(a)}; }
Point3d cross(Point3d a, Point3d b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Andrew's monotone chain.
std::vector<Point2d> convex_hull(std::vector<Point2d> points) {
  std::ranges::sort(points, {}, [](Point2d p) { return std::tuple(p.x, p.y); });
  std::vector<Point2d> hull;
  for (int half = 0; half < 2 && !points.empty(); ++half) {
    const std::size_t start = hull.size();
    for (const Point2d c : points) {
      while (hull.size() >= start + 2) {
        const Point2d a = hull[hull.size() - 2];
        const Point2d b = hull.back();
        if ((b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)) break;
        hull.pop_back();
      }
      hull.push_back(c);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

/// A sector in 2D. In 3D, the shadow of a cone with a round end is convex at any angle.
std::vector<Point2d> cone_polygon(const Cone3d& cone, int dimensions, const Projection& project) {
  constexpr int kSteps = 48;
  const Point3d axis = unit(cone.direction);
  const Point3d side =
      unit(cross(std::abs(axis.z) < 0.9 ? Point3d{0, 0, 1} : Point3d{1, 0, 0}, axis));
  const double half_angle = cone.half_angle_degrees * std::numbers::pi / 180;
  std::vector<Point2d> points{project(cone.apex)};
  for (int turn = 0; turn < (dimensions == 2 ? 1 : kSteps); ++turn) {
    const double roll = std::numbers::pi * turn / kSteps;
    const Point3d outward = std::cos(roll) * side + std::sin(roll) * cross(axis, side);
    for (int step = -kSteps; step <= kSteps; ++step) {
      const double angle = half_angle * step / kSteps;
      points.push_back(
          project(cone.apex + cone.range * (std::cos(angle) * axis + std::sin(angle) * outward)));
    }
  }
  return dimensions == 2 ? points : convex_hull(points);
}

/// The shadow of what lies inside all the planes, whose normals are unit vectors. Its corners are
/// among the points where three planes meet.
std::vector<Point2d> solid_polygon(std::span<const Plane<3, double>> planes, double slack,
                                   const Projection& project) {
  std::vector<Point2d> corners;
  for (auto a = planes.begin(); a != planes.end(); ++a) {
    for (auto b = a + 1; b != planes.end(); ++b) {
      for (auto c = b + 1; c != planes.end(); ++c) {
        const double volume = dot(a->normal, cross(b->normal, c->normal));
        if (std::abs(volume) < 1e-9) continue;
        const Point3d corner =
            -1 / volume *
            (a->offset * cross(b->normal, c->normal) + b->offset * cross(c->normal, a->normal) +
             c->offset * cross(a->normal, b->normal));
        const auto admits = [&](const Plane<3, double>& plane) {
          return dot(plane.normal, corner) + plane.offset >= -slack;
        };
        if (std::ranges::all_of(planes, admits)) corners.push_back(project(corner));
      }
    }
  }
  return convex_hull(corners);
}

template <int D, class T>
struct OutlineMaker {
  Point3d center;
  double beyond;  ///< This far from the centre is well outside any picture.
  double farthest;
  const Projection& project;

  [[nodiscard]] double limited(double length, const Point<D, T>& from) const {
    return std::min(length, beyond + 2 * norm(in_space(from) + -1 * center));
  }

  Outline operator()(std::monostate /*none*/) const { return {}; }

  Outline operator()(const Box<D, T>& box) const {
    const Box2d flat = overlap(project(box), grown({project(center), project(center)}, beyond));
    if (is_empty(flat)) return {};
    return {.polygon = {flat.min, {flat.max.x, flat.min.y}, flat.max, {flat.min.x, flat.max.y}}};
  }

  Outline operator()(const Sphere<D, T>& sphere) const {
    return {project(sphere.center), limited(sphere.radius, sphere.center)};
  }

  Outline operator()(const NearestQuery<D, T>& query) const {
    return {project(query.at), farthest};
  }

  Outline operator()(const Ray<D, T>& ray) const {
    const Point3d direction = in_space(ray.direction);
    const double length = limited(ray.max_t * norm(direction), ray.origin);
    const Point3d end = in_space(ray.origin) + length * unit(direction);
    return {.origin = project(ray.origin), .polygon = {project(ray.origin), project(end)}};
  }

  Outline operator()(const Cone<D, T>& cone) const {
    const Cone3d finite{in_space(cone.apex), in_space(cone.direction), cone.half_angle_degrees,
                        limited(cone.range, cone.apex)};
    return {.origin = project(cone.apex), .polygon = cone_polygon(finite, D, project)};
  }

  Outline operator()(const Frustum<D, T>& frustum) const {
    std::vector<Plane<3, double>> planes;
    for (const Point3d axis : {Point3d{1, 0, 0}, Point3d{0, 1, 0}, Point3d{0, 0, 1}}) {
      planes.push_back({axis, beyond - dot(axis, center)});
      planes.push_back({-1 * axis, beyond + dot(axis, center)});
    }
    for (const Plane<D, T>& plane : frustum.planes) {
      const Point3d normal = in_space(plane.normal);
      if (norm(normal) > 0) planes.push_back({unit(normal), plane.offset / norm(normal)});
    }
    return {.polygon = solid_polygon(planes, 1e-9 * (beyond + norm(center)), project)};
  }
};

}  // namespace

Box2d Outline::bounds() const {
  Box2d around = origin ? grown({*origin, *origin}, radius.value_or(0)) : kNowhere;
  for (const Point2d corner : polygon) around = enclosing(around, {corner, corner});
  return around;
}

template <int D, class T>
Outline outline_of(const DrawnQuery<D, T>& query, double farthest, const Box<D, T>& world,
                   const Projection& project) {
  const Point3d center = 0.5 * (in_space(world.min) + in_space(world.max));
  const double diagonal = norm(in_space(world.max) + -1 * in_space(world.min));
  const double beyond = 16 * (diagonal > 0 ? diagonal : 1 + norm(center));
  return std::visit(OutlineMaker<D, T>{center, beyond, farthest, project}, query);
}

template Outline outline_of(const DrawnQuery<2, float>&, double, const Box2f&, const Projection&);
template Outline outline_of(const DrawnQuery<3, float>&, double, const Box3f&, const Projection&);
template Outline outline_of(const DrawnQuery<2, double>&, double, const Box2d&, const Projection&);
template Outline outline_of(const DrawnQuery<3, double>&, double, const Box3d&, const Projection&);

}  // namespace ninecell::draw
