// Filters, the shapes of shapes.h, round items, and what a cast can be asked.

#include <ninecell/draw.h>
#include <ninecell/ninecell.h>
#include <ninecell/shapes.h>

#include <array>

#include "api.h"

namespace ninecell::api {
namespace {

static_assert(std::is_same_v<std::tuple<Capsule2f, Capsule3f, Capsule2d, Capsule3d>,
                             std::tuple<Capsule<2, float>, Capsule<3, float>, Capsule<2, double>,
                                        Capsule<3, double>>>);
static_assert(std::is_same_v<std::tuple<OrientedBox2f, OrientedBox3f, OrientedBox2d, OrientedBox3d>,
                             std::tuple<OrientedBox<2, float>, OrientedBox<3, float>,
                                        OrientedBox<2, double>, OrientedBox<3, double>>>);
static_assert(
    std::is_same_v<std::tuple<Ring2f, Ring3f, Ring2d, Ring3d>,
                   std::tuple<Ring<2, float>, Ring<3, float>, Ring<2, double>, Ring<3, double>>>);
static_assert(
    std::is_same_v<std::tuple<Polygon2f, Polygon2d>, std::tuple<Polygon<float>, Polygon<double>>>);

template <int D, class T>
void use_item_fields() {
  Item<D, T> item = Item<D, T>::round(7, {{1, 0}, 2}, 4);
  expect(as<T>(item.radius) == 2 && Item<D, T>::round(7, {}).mask == kDefaultMask);
  expect(Item<D, T>{.id = 0, .box = {}, .mask = 1, .radius = 3}.radius == 3);

  auto [id, box, mask] = item;
  expect(as<Id>(id) == 7 && as<Box<D, T>>(box).min.x == 1 && as<Mask>(mask) == 4);
  auto& [own_id, own_box, own_mask] = item;
  own_mask = 8;
  const auto& [read_id, read_box, read_mask] = item;
  expect(read_mask == 8 && mask == 4);
}

/// Leaves items 0 and 1 at x = 0 and x = 4, with radius 1.
template <int D, class T>
void use_round_items(Index<D, T>& index) {
  const std::array<Sphere<D, T>, 2> spheres{{{{0, 0}, 1}, {{4, 0}, 1}}};
  expect(index.insert(0, spheres[0]) && index.insert(1, spheres[0], 2) &&
         index.move(1, spheres[1]));
  expect(index.assign(spheres) && index.move(spheres));

  const std::array<Point<D, T>, 2> centers{{{0, 0}, {4, 0}}};
  const std::array<T, 2> radii{1, 1};
  const Shapes<D, T> shapes = Shapes<D, T>(centers).with_radii(radii);
  expect(shapes.radii().size() == 2 && as<T>(shapes.radius(1)) == 1 && index.assign(shapes));
  expect(as<T>(index.distance_between(*index.find(0), *index.find(1))) == 2);
}

template <int D, class T>
void use_more_regions(const Index<D, T>& index) {
  const Capsule<D, T> capsule{.a = {0, 2}, .b = {4, 2}, .radius = 1};
  const Ring<D, T> ring{.center = {}, .inner = 2, .outer = 3};
  OrientedBox<D, T> box{.center = {}, .half_extents = {1, 3}, .rotation = {}};
  if constexpr (D == 2) {
    box.rotation = 90;
    const std::array<Point<2, T>, 3> vertices{{{0, 0}, {1, 0}, {0, 1}}};
    const std::array<std::uint32_t, 1> ends{3};
    expect(index.count(Polygon<T>{.vertices = vertices, .ends = ends}).value() == 1);
  } else {
    box.rotation = Quaternion<T>{.x = 0, .y = 0, .z = 1, .w = 1};
  }
  expect(index.count(capsule).value() == 2 && index.count(ring).value() == 1);
  expect(index.count(box).value() == 2);
  expect(draw_svg(index, ring).ok() && draw_svg(index, box, {.width = 400}).ok());
  expect(draw_svg(index, {}).ok() && std::variant_size_v<DrawnQuery<D, T>> == 7);
}

template <int D, class T>
void use_filters(const Index<D, T>& index) {
  const auto takes_item = [](Id) { return true; };
  const auto takes_pair = [](Id, Id) { return true; };
  const Ray<D, T> ray{{}, {1, 0}};
  const QueryOptions<D, T> options{
      .all = 1, .none = 2, .ignore = kNoId, .filter = takes_item, .skip_starting_overlaps = true};
  expect(index.first_hit(ray, options).value()->id == 1);
  expect(as<Result<Point<D, T>>>(index.normal(ray, 1)).value().x == -1);

  const std::array<Box<D, T>, 1> boxes{{{{0, 0}, {1, 1}}}};
  const NearestOptions<D, T> but_first{.all = 1, .none = 2, .ignore = 0};
  Buffer<Neighbor<T>> found;
  Rows<Neighbor<T>> rows;
  expect(index.nearest(boxes[0], 1, found) && index.nearest(boxes[0], 1, found, but_first));
  expect(index.nearest(boxes, 1, rows) && index.nearest(boxes, 1, rows, but_first));
  expect(found[0].distance == 2 && rows[0][0] == found[0]);

  const PairOptions<D, T> sides{
      .all = 1, .none = 2, .other_all = 1, .other_none = 2, .ignore = kNoId, .filter = takes_pair};
  expect(index.count_pairs(2, sides).value() == 1);
}

template <int D, class T>
void use_game_shapes_in() {
  const IndexPtr<D, T> index = make_grid<D, T>().value();
  use_item_fields<D, T>();
  use_round_items(*index);
  use_more_regions(*index);
  use_filters(*index);
}

}  // namespace

void use_game_shapes() {
  use_game_shapes_in<2, float>();
  use_game_shapes_in<3, float>();
  use_game_shapes_in<2, double>();
  use_game_shapes_in<3, double>();
}

}  // namespace ninecell::api
