#include "api.h"

int main() {
  using namespace ninecell::api;
  use_values();
  use_indexes();
  use_saving();
  use_game_shapes();
  use_worlds();
  use_interest_for_servers();
  use_contacts();
  use_region_trees();
  use_drawing();
  use_analyses();
  std::puts("The C++ interface is whole.");
}
