// Selecting in an editor: drag a box around shapes, or click on one.

#include <ninecell/ninecell.h>

#include <algorithm>
#include <cstdio>
#include <vector>

std::vector<ninecell::Id> selection(const ninecell::Index2f& shapes, ninecell::Point2f press,
                                    ninecell::Point2f release) {
  // A drag may go in any direction, but a box's minimum must not exceed its maximum.
  const ninecell::Box2f marquee{{std::min(press.x, release.x), std::min(press.y, release.y)},
                                {std::max(press.x, release.x), std::max(press.y, release.y)}};
  ninecell::Buffer<ninecell::Id> touched;
  shapes.query(marquee, touched, {.sorted = true}).check();
  return {touched.begin(), touched.end()};
}

int main() {
  const auto shapes = ninecell::make_tree<2, float>().value();
  shapes->insert(0, ninecell::Box2f{{10, 10}, {60, 40}}).check();
  shapes->insert(1, ninecell::Box2f{{50, 30}, {90, 80}}).check();
  shapes->insert(2, ninecell::Box2f{{200, 0}, {200, 300}}).check();  // a guide line
  shapes->insert(3, {120, 120}).check();                             // an anchor point

  const auto dragged = selection(*shapes, {130, 130}, {70, 70});
  const auto clicked = selection(*shapes, {55, 35}, {55, 35});
  std::printf("the drag selects %zu shapes, the click %zu\n", dragged.size(), clicked.size());
  return dragged == std::vector<ninecell::Id>{1, 3} && clicked == std::vector<ninecell::Id>{0, 1}
             ? 0
             : 1;
}
