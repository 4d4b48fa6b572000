// A fireball hurts every enemy within its radius, the nearer the more, and spares allies.

#include <ninecell/ninecell.h>

#include <array>
#include <cstdio>

constexpr ninecell::Mask kAlly = 1;
constexpr ninecell::Mask kEnemy = 2;

int main() {
  const auto units =
      ninecell::make_grid<2, float>({.bounds = {{0, 0}, {100, 100}}, .cell_size = 10}).value();
  units->insert(0, {50, 50}, kEnemy).check();
  units->insert(1, {53, 54}, kEnemy).check();
  units->insert(2, {51, 50}, kAlly).check();
  units->insert(3, {80, 20}, kEnemy).check();
  std::array<float, 4> health = {100, 100, 100, 100};

  // Asking for any number of nearest items within a distance gives each one's distance too.
  constexpr float kRadius = 10;
  ninecell::Buffer<ninecell::Neighbor<float>> victims;
  units->nearest({50, 50}, SIZE_MAX, victims, {.mask = kEnemy, .max_distance = kRadius}).check();
  for (const auto [id, distance] : victims) {
    health[id] -= 80 * (1 - distance / kRadius);
    std::printf("unit %u, %g away, has %g health left\n", id, distance, health[id]);
  }
  return health == std::array<float, 4>{20, 60, 100, 100} ? 0 : 1;
}
