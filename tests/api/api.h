#pragma once

#include <cstdio>
#include <cstdlib>
#include <source_location>
#include <type_traits>

namespace ninecell::api {

/// Takes a `bool` or a `Status`, and ends the program unless it is true.
template <class Outcome>
void expect(const Outcome& outcome, std::source_location at = std::source_location::current()) {
  if (outcome) return;
  std::fprintf(stderr, "%s:%u: failed in %s\n", at.file_name(), at.line(), at.function_name());
  std::exit(1);
}

/// Compiles only if `value` has exactly this type.
template <class Type, class Actual>
Type as(Actual value) {
  static_assert(std::is_same_v<Type, Actual>);
  return value;
}

void use_values();
void use_indexes();
void use_saving();
void use_game_shapes();
void use_worlds();
void use_interest_for_servers();
void use_contacts();
void use_region_trees();
void use_drawing();
void use_analyses();

}  // namespace ninecell::api
