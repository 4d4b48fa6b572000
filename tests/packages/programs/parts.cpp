// Uses every optional library, and both headers named ninecell.h, in one file.
#include <ninecell.h>
#include <ninecell/draw.h>
#include <ninecell/ninecell.h>
#include <ninecell/tbb.h>
#include <ninecell/world.h>

#include <iostream>
#include <vector>

int main() {
  const auto threads = ninecell::make_tbb_executor();
  const auto index = ninecell::make_tree<3, float>().value();
  const std::vector<ninecell::Point3f> points = {{0, 0, 0}, {1, 0, 0}};
  index->assign(points, {.executor = threads.get()}).check();
  ninecell::Interest<3, float> interest;
  interest.watch(0, {.radius = 1}).check();
  interest.update(*index).check();
  std::cout << index->tree()->root().total() << ' ' << interest.enters().size() << ' '
            << ninecell::draw_svg(*index).value().substr(1, 3) << ' ' << ninecell_size(nullptr)
            << '\n';
}
