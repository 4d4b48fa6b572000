// The broad phase of collision detection: which bodies' boxes overlap, in each frame of a fall.

#include <ninecell/ninecell.h>

#include <cstdio>
#include <vector>

constexpr ninecell::Mask kMoving = 1;
constexpr ninecell::Mask kFixed = 2;

int main() {
  std::vector<ninecell::Box3f> boxes = {
      {{-50, -1, -50}, {50, 0, 50}},  // the floor
      {{9, -1, -50}, {10, 5, 50}},    // a wall, set into the floor
      {{0, 3, 0}, {1, 4, 1}},         // a crate
      {{20, 9, 0}, {21, 10, 1}},      // a crate further up
  };
  const std::vector<ninecell::Mask> masks = {kFixed, kFixed, kMoving, kMoving};

  const auto bodies = ninecell::make_grid<3, float>().value();
  ninecell::Pairs contacts;
  int frame = 0;
  while (contacts.empty() && frame < 100) {
    ++frame;
    for (ninecell::Id id = 0; id < boxes.size(); ++id) {
      if (masks[id] != kMoving) continue;
      boxes[id].min.y -= 0.5F;
      boxes[id].max.y -= 0.5F;
    }
    bodies->assign(boxes, {.masks = masks}).check();
    // Radius 0 means overlap. One of each pair must be moving, which leaves out wall and floor.
    bodies->pairs(0, contacts, {.mask = kMoving}).check();
  }

  for (const auto [a, b] : contacts) std::printf("frame %d: %u touches %u\n", frame, a, b);
  return frame == 6 && contacts.size() == 1 && contacts[0] == ninecell::Pair{0, 2} ? 0 : 1;
}
