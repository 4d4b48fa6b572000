// A player walks through a world without bounds and picks up the coins within reach.

#include <ninecell/ninecell.h>

#include <cstdio>

int main() {
  const auto coins = ninecell::make_hash<2, float>({.cell_size = 4}).value();
  coins->insert(0, {-7, 1}).check();
  coins->insert(1, {0, -1.5}).check();
  coins->insert(2, {3, 2}).check();  // just out of reach
  coins->insert(3, {250'000, -90'000}).check();

  // The index must not change during a query, so collect first and remove afterwards.
  ninecell::Buffer<ninecell::Id> in_reach;
  for (int step = -10; step <= 10; ++step) {
    const ninecell::Point2f player{static_cast<float>(step), 0};
    coins->query(ninecell::Sphere2f{player, 1.5}, in_reach).check();
    for (const ninecell::Id coin : in_reach) {
      coins->remove(coin).check();
      std::printf("picked up coin %u at x = %g\n", coin, player.x);
    }
  }
  return coins->size() == 2 && coins->contains(2) && coins->contains(3) ? 0 : 1;
}
