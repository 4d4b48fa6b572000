// The boxes that a camera sees, one camera at a time.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "contenders/field.h"
#include "scenes/boxes.h"

namespace ninecell::bench {
namespace {

// The slopes of the sides: 90 degrees across and 60 high.
constexpr float kHalfWidth = 1;
constexpr float kHalfHeight = 0.577F;
constexpr float kNearPlane = 1;

/// A level camera, which looks along `yaw` in the xy plane.
template <int D>
View<D> make_view(const PointF<D>& eye, float yaw, float depth) {
  const auto to_world = [&](float ahead, float left, float up) {
    PointF<D> vector;
    vector.x = ahead * std::cos(yaw) - left * std::sin(yaw);
    vector.y = ahead * std::sin(yaw) + left * std::cos(yaw);
    if constexpr (D == 3) vector.z = up;
    return vector;
  };
  const auto plane = [&](const PointF<D>& normal, float offset) {
    for (int axis = 0; axis < D; ++axis) offset -= normal[axis] * eye[axis];
    return Plane<D, float>{normal, offset};
  };

  View<D> view{.frustum = {}, .bounds = {eye, eye}};
  view.frustum.planes = {plane(to_world(kHalfWidth, 1, 0), 0),
                         plane(to_world(kHalfWidth, -1, 0), 0), plane(to_world(-1, 0, 0), depth),
                         plane(to_world(1, 0, 0), -kNearPlane)};
  if constexpr (D == 3) {
    view.frustum.planes[4] = plane(to_world(kHalfHeight, 0, 1), 0);
    view.frustum.planes[5] = plane(to_world(kHalfHeight, 0, -1), 0);
  }
  for (const float side : {-1.0F, 1.0F}) {
    const PointF<D> corner = to_world(1, side * kHalfWidth, side * kHalfHeight);
    extend(view.bounds, point_at<D>({eye, corner}, depth));
  }
  return view;
}

/// Whether libraries may fairly differ on a box: it grazes a plane, or it is inside every plane
/// and yet outside the box around the frustum, which some peers search instead.
template <int D>
bool is_doubtful(const View<D>& view, const BoxF<D>& box) {
  constexpr float kRounding = 0.01F;
  float least = kInfinity<float>;
  for (std::size_t side = 0; side < std::size_t{2} * D; ++side) {
    least = std::min(least, reach_inside(view.frustum.planes[side], box));
  }
  return least > -kRounding && (least < kRounding || !overlap(view.bounds, box));
}

template <int D>
void race_views(Session& session, const char* topic, float depth, std::size_t count,
                std::size_t n) {
  const Case of{"frustum", fmt::format("mixed-{}d-fov90-depth{:g}", D, depth),
                n,         {{"", 2, 0, kBoxCount}},
                "",        topic};
  if (!session.wants(of)) return;

  const Boxes<D> boxes = make_boxes<D>(n);
  Random random(8);
  std::vector<View<D>> views;
  for (const PointF<D>& eye : make_queries<D>(Spread::kUniform, n, session.scaled(count))) {
    views.push_back(make_view(eye, random.between(0, 2 * std::numbers::pi_v<float>), depth));
  }
  BoxField<D> field(session, of, {.use = Use::kViews});
  field.for_each([&](BoxIndex<D>& index) { index.place(boxes); });
  const auto run = [&](BoxIndex<D>& index) { index.cull(views, {}); };
  const auto check = [&](BoxIndex<D>& index) {
    Digest digest;
    index.cull(views, [&](Id view, std::span<const Id> seen) {
      for (const Id id : seen) {
        if (!is_doubtful(views[view], boxes[id])) digest.add(view, id);
      }
    });
    return digest;
  };
  session.run(of, {.contenders = field.contenders(run, check), .operations = views.size()});
}

}  // namespace

void run_frustum(Session& session) {
  for (const std::size_t n : session.sizes({10'000, kBoxCount})) {
    race_views<2>(session, "short view", 100, 2000, n);
    race_views<2>(session, "long view", 1000, 100, n);
    race_views<3>(session, "short view", 60, 2000, n);
    race_views<3>(session, "long view", 250, 100, n);
  }
}

}  // namespace ninecell::bench
