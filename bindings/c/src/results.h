#pragma once

#include <variant>

#include "index.h"

struct ninecell_results {
  explicit ninecell_results(const ninecell_allocator* given) : allocator(given) {}

  /// The answer, as the type that the next call fills. Its memory is kept if it has that type.
  template <class Answer>
  Answer& as() {
    if (!std::holds_alternative<Answer>(answer)) answer.emplace<Answer>(allocator.get());
    return std::get<Answer>(answer);
  }

  ninecell::c::AllocatorAdapter allocator;
  std::variant<ninecell::Rows<ninecell::Id>, ninecell::Rows<ninecell::Neighbor<float>>,
               ninecell::Rows<ninecell::Neighbor<double>>, ninecell::Rows<ninecell::Hit<float>>,
               ninecell::Rows<ninecell::Hit<double>>, ninecell::Pairs>
      answer{std::in_place_index<0>, allocator.get()};
  bool filled = false;
  ninecell::Buffer<std::byte> shapes{allocator.get()};
  ninecell::Buffer<std::uint64_t> counts{allocator.get()};
  ninecell::Buffer<bool> found{allocator.get()};
};

namespace ninecell::c {

/// Calls `fill(index, space, options)`, and shows `results` only if that succeeds.
template <class Fill>
ninecell_status fill_results(const ninecell_index* index, const ninecell_options* options,
                             ninecell_results* results, const Fill& fill) {
  if (results == nullptr) return to_c(kNull);
  const ninecell_status status = with_index(index, options, fill);
  results->filled = status.code == NINECELL_OK;
  return status;
}

}  // namespace ninecell::c
