// The stars nearest to Sirius, read straight from an array of the program's own structs.

#include <ninecell/ninecell.h>

#include <cstdio>
#include <iterator>

struct Star {
  const char* name;
  ninecell::Point3d position;  // roughly, in light years from the Sun
};

constexpr Star kStars[] = {
    {"Sirius", {-1.6, 8.1, -2.5}},          {"Sun", {0, 0, 0}},
    {"Alpha Centauri", {-1.6, -1.4, -3.8}}, {"Barnard's Star", {-0.1, -5.9, 0.5}},
    {"Procyon", {-4.8, 10.3, 1.0}},         {"Epsilon Eridani", {6.2, 8.3, -1.7}},
    {"Tau Ceti", {10.3, 5.0, -3.3}},        {"Vega", {3.1, -19.3, 15.7}},
};

int main() {
  const auto sky = ninecell::make_tree<3, double>().value();
  sky->assign(
         ninecell::Strided<ninecell::Point3d>(&kStars[0].position, std::size(kStars), sizeof(Star)))
      .check();

  constexpr ninecell::Id kSirius = 0;
  const auto is_another = [](ninecell::Id id) { return id != kSirius; };
  ninecell::Buffer<ninecell::Neighbor<double>> nearest;
  sky->nearest(kStars[kSirius].position, 3, nearest, {.filter = is_another}).check();

  for (const auto [id, distance] : nearest)
    std::printf("%-16s %.1f light years\n", kStars[id].name, distance);
  return nearest.size() == 3 && nearest[0].id == 4 && nearest[1].id == 5 && nearest[2].id == 1 ? 0
                                                                                               : 1;
}
