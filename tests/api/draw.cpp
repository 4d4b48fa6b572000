#include <ninecell/draw.h>
#include <ninecell/ninecell.h>

#include <string>

#include "api.h"

namespace ninecell::api {
namespace {

template <int D, class T>
void use_draw_svg() {
  const auto index = make_grid<D, T>().value();
  expect(index->insert(0, Point<D, T>()));
  expect(as<std::string>(draw_svg(*index).value()).starts_with("<svg"));

  // The options own their label, so they outlive the lambda.
  DrawOptions<D, T> options{.query = NearestQuery<D, T>{.at = {}, .k = 1},
                            .mask = 1,
                            .view = std::optional<Box<D, T>>(),
                            .along = Axis::kZ,
                            .width = 400,
                            .title = "Title",
                            .label = [name = std::string("scout")](Id) { return name; }};
  expect(draw_svg(*index, options).value().find(">scout<") != std::string::npos);
  for (const DrawnQuery<D, T>& query :
       std::initializer_list<DrawnQuery<D, T>>{Box<D, T>(), Sphere<D, T>(), Ray<D, T>{{}, {1, 0}},
                                               Cone<D, T>{{}, {1, 0}}, Frustum<D, T>()}) {
    options.query = query;
    options.along = options.along == Axis::kX ? Axis::kY : Axis::kX;
    expect(draw_svg(*index, options).ok());
  }
}

}  // namespace

void use_drawing() {
  use_draw_svg<2, float>();
  use_draw_svg<3, float>();
  use_draw_svg<2, double>();
  use_draw_svg<3, double>();
}

}  // namespace ninecell::api
