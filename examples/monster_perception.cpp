// A monster sees the players in its vision cone, unless a wall is in the way.

#include <ninecell/ninecell.h>

#include <cstdio>
#include <vector>

constexpr ninecell::Mask kPlayer = 1;
constexpr ninecell::Mask kWall = 2;

int main() {
  const auto level = ninecell::make_tree<2, float>().value();
  level->insert(0, {10, 3}, kPlayer).check();   // in plain view
  level->insert(1, {10, -4}, kPlayer).check();  // behind the wall
  level->insert(2, {-2, 0}, kPlayer).check();   // behind the monster
  level->insert(3, {40, 0}, kPlayer).check();   // too far
  level->insert(4, ninecell::Box2f{{5, -6}, {6, -1}}, kWall).check();

  const ninecell::Point2f eye{0, 0};
  const ninecell::Cone2f view{
      .apex = eye, .direction = {1, 0}, .half_angle_degrees = 60, .range = 20};
  ninecell::Buffer<ninecell::Id> in_view;
  level->query(view, in_view, {.mask = kPlayer}).check();

  std::vector<ninecell::Id> seen;
  for (const ninecell::Id id : in_view) {
    const ninecell::Point2f at = level->position(id).value();
    const ninecell::Ray2f line_of_sight{eye, {at.x - eye.x, at.y - eye.y}, 1};
    if (level->first_hit(line_of_sight, {.mask = kWall}).value()) continue;
    std::printf("the monster sees player %u\n", id);
    seen.push_back(id);
  }
  return in_view.size() == 2 && seen == std::vector<ninecell::Id>{0} ? 0 : 1;
}
