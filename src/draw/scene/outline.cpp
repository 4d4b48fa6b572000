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

template <class T>
Point3d turned(Point3d point, const Quaternion<T>& turn) {
  const double length = std::hypot(norm({turn.x, turn.y, turn.z}), double{turn.w});
  const Point3d axis{turn.x / length, turn.y / length, turn.z / length};
  return point + 2 * cross(axis, cross(axis, point) + turn.w / length * point);
}

Point3d turned(Point3d point, double degrees) {
  const double half_angle = std::remainder(degrees, 360) * std::numbers::pi / 360;
  return turned(point, Quaternion<double>{.z = std::sin(half_angle), .w = std::cos(half_angle)});
}

/// Two half circles. The shadow of a capsule is a capsule.
std::vector<Point2d> capsule_polygon(Point2d a, Point2d b, double radius) {
  constexpr int kSteps = 48;
  double start = std::atan2(b.y - a.y, b.x - a.x) + std::numbers::pi / 2;
  std::vector<Point2d> points;
  for (const Point2d end : {a, b}) {
    for (int step = 0; step <= kSteps; ++step) {
      const double angle = start + std::numbers::pi * step / kSteps;
      points.push_back({end.x + radius * std::cos(angle), end.y + radius * std::sin(angle)});
    }
    start += std::numbers::pi;
  }
  return points;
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

  Outline operator()(Region<D, T> region) const { return detail::visit_shape(region, *this); }

  Outline operator()(const Box<D, T>& box) const {
    const Box2d flat = overlap(project(box), grown({project(center), project(center)}, beyond));
    if (is_empty(flat)) return {};
    return {.polygons = {{flat.min, {flat.max.x, flat.min.y}, flat.max, {flat.min.x, flat.max.y}}}};
  }

  Outline operator()(const Sphere<D, T>& sphere) const {
    return {project(sphere.center), limited(sphere.radius, sphere.center)};
  }

  Outline operator()(const Ring<D, T>& ring) const {
    return {project(ring.center), limited(ring.outer, ring.center),
            limited(ring.inner, ring.center)};
  }

  Outline operator()(const Capsule<D, T>& capsule) const {
    return {.polygons = {capsule_polygon(project(capsule.a), project(capsule.b), capsule.radius)}};
  }

  Outline operator()(const OrientedBox<D, T>& box) const {
    std::vector<Point2d> corners;
    for (int signs = 0; signs < 1 << D; ++signs) {
      Point3d corner = in_space(box.half_extents);
      for (int axis = 0; axis < D; ++axis) corner[axis] *= (signs >> axis & 1) != 0 ? 1 : -1;
      corners.push_back(project(in_space(box.center) + turned(corner, box.rotation)));
    }
    return {.polygons = {convex_hull(corners)}};
  }

  Outline operator()(const Polygon<T>& polygon) const {
    Outline outline{.polygons = {{}}};
    for (std::size_t i = 0; i < polygon.vertices.size(); ++i) {
      if (std::ranges::binary_search(polygon.ends, i)) outline.polygons.emplace_back();
      outline.polygons.back().push_back(project(polygon.vertices[i]));
    }
    return outline;
  }

  Outline operator()(const NearestQuery<D, T>& query) const {
    return {project(query.at), farthest};
  }

  Outline operator()(const Ray<D, T>& ray) const {
    const Point3d direction = in_space(ray.direction);
    if (norm(direction) == 0) return {.origin = project(ray.origin)};
    const double length = limited(ray.max_t * norm(direction), ray.origin);
    const Point3d end = in_space(ray.origin) + length * unit(direction);
    return {.origin = project(ray.origin), .polygons = {{project(ray.origin), project(end)}}};
  }

  Outline operator()(const Cone<D, T>& cone) const {
    const Cone3d finite{in_space(cone.apex), in_space(cone.direction), cone.half_angle_degrees,
                        limited(cone.range, cone.apex)};
    return {.origin = project(cone.apex), .polygons = {cone_polygon(finite, D, project)}};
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
    return {.polygons = {solid_polygon(planes, 1e-9 * (beyond + norm(center)), project)}};
  }
};

}  // namespace

Box2d Outline::bounds() const {
  Box2d around = origin ? grown({*origin, *origin}, radius.value_or(0)) : kNowhere;
  for (const std::vector<Point2d>& polygon : polygons) {
    for (const Point2d corner : polygon) around = enclosing(around, {corner, corner});
  }
  return around;
}

template <int D, class T>
Outline outline_of(const Request<D, T>& query, double farthest, const Box<D, T>& world,
                   const Projection& project) {
  const Point3d center = 0.5 * (in_space(world.min) + in_space(world.max));
  const double diagonal = norm(in_space(world.max) + -1 * in_space(world.min));
  const double beyond = 16 * (diagonal > 0 ? diagonal : 1 + norm(center));
  return std::visit(OutlineMaker<D, T>{center, beyond, farthest, project}, query);
}

template Outline outline_of(const Request<2, float>&, double, const Box2f&, const Projection&);
template Outline outline_of(const Request<3, float>&, double, const Box3f&, const Projection&);
template Outline outline_of(const Request<2, double>&, double, const Box2d&, const Projection&);
template Outline outline_of(const Request<3, double>&, double, const Box3d&, const Projection&);

}  // namespace ninecell::draw
