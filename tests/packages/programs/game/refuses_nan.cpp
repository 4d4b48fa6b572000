#include <ninecell/ninecell.h>

#include <cstdlib>
#include <iostream>
#include <vector>

// Prints how many of five bad calls were refused as such.
int main() {
  // Made at run time, since fast maths lets this file's compiler assume that there are none.
  const double nan = std::strtod("nan", nullptr);
  const double infinity = std::strtod("inf", nullptr);
  const auto index = ninecell::make_auto<2, double>().value();
  const std::vector<ninecell::Point2d> points(100, {0, nan});
  ninecell::Buffer<ninecell::Id> ids;
  int refused = 0;
  for (const ninecell::Status status :
       {index->insert(0, {nan, 0}), index->insert(1, {infinity, 0}), index->assign(points),
        index->query(ninecell::Sphere2d{{0, 0}, nan}, ids),
        index->query(ninecell::Box2d{{0, 0}, {1, nan}}, ids)}) {
    if (status.code() == ninecell::Code::kInvalidArgument) ++refused;
  }
  std::cout << refused << '\n';
}
