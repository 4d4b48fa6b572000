// The broad phase of collision detection, with a trigger: two crates fall, one through a sensor.

#include <ninecell/world.h>

#include <cstdio>
#include <string>
#include <vector>

using ninecell::Box3f;
using ninecell::Id;
using ninecell::Mask;

constexpr Mask kFixed = 1;
constexpr Mask kFalling = 2;
constexpr Mask kTrigger = 4;

struct Body {
  std::string name;
  Box3f box;
  Mask mask;
  bool is_awake = false;
};

int main() {
  std::vector<Body> bodies = {
      {"the floor", {{-50, -1, -50}, {50, 0, 50}}, kFixed},
      {"the wall", {{9, -1, -50}, {10, 5, 50}}, kFixed},
      {"the sensor", {{9, 4, -5}, {25, 5, 5}}, kTrigger},
      {"the low crate", {{0, 3, 0}, {1, 4, 1}}, kFalling, true},
      {"the high crate", {{20, 9, 0}, {21, 10, 1}}, kFalling, true},
  };
  const auto world = ninecell::make_grid<3, float>().value();
  for (Id id = 0; id < bodies.size(); ++id)
    world->insert(id, bodies[id].box, bodies[id].mask).check();

  // The wall is set into the floor, and the sensor into the wall. Neither is a contact.
  ninecell::Contacts<3, float> contacts;
  contacts.set_meeting(kFixed | kTrigger, kFixed | kTrigger, false);

  std::string story;
  for (int frame = 1; frame <= 30; ++frame) {
    // Only what is awake is moved, and only what is moved costs time.
    for (Id id = 0; id < bodies.size(); ++id) {
      if (!bodies[id].is_awake) continue;
      bodies[id].box.min.y -= 0.5F;
      bodies[id].box.max.y -= 0.5F;
      world->move(id, bodies[id].box).check();
    }
    contacts.update(*world).check();

    const auto tell = [&](Id crate, const char* verb, Id other) {
      story += std::to_string(frame) + ": " + bodies[crate].name + verb + bodies[other].name + "\n";
    };
    // In a pair a < b, and here the crates have the highest ids.
    for (const auto [other, crate] : contacts.ends()) tell(crate, " leaves ", other);
    for (const auto [other, crate] : contacts.begins()) {
      const bool is_solid = bodies[other].mask != kTrigger;
      tell(crate, is_solid ? " lands on " : " enters ", other);
      if (is_solid) bodies[crate].is_awake = false;
    }
  }

  std::fputs(story.c_str(), stdout);
  const bool is_right = story ==
                        "6: the low crate lands on the floor\n"
                        "8: the high crate enters the sensor\n"
                        "13: the high crate leaves the sensor\n"
                        "18: the high crate lands on the floor\n";
  return is_right && contacts.size() == 2 ? 0 : 1;
}
