#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "draw/scene/plane.h"

namespace ninecell::draw {

/// One thing that an index told its observer during a query.
struct Event {
  enum class Kind : std::uint8_t {
    kOpened,    ///< Entered a node that has children.
    kSearched,  ///< Entered a leaf, or a stretch of cells.
    kPruned,
    kTested,
  };

  Kind kind = Kind::kSearched;
  Box2d cells{};
  std::size_t candidates_so_far = 0;
};

/// All that one query did.
struct Trace {
  Buffer<Event> events;
  Buffer<Id> candidates;  ///< In the order they were tested.
  std::vector<Id> hits;   ///< Near to far if the query ranks them, or else ascending.
  double farthest = 0;    ///< The distance of a nearest query's last hit.

  [[nodiscard]] std::vector<Box2d> cells(Event::Kind kind) const;
  [[nodiscard]] Box2d searched_bounds() const;
};

template <int D, class T>
Result<Trace> trace_query(const Index<D, T>& index, const DrawnQuery<D, T>& query, Mask mask,
                          const Projection& project);

}  // namespace ninecell::draw
