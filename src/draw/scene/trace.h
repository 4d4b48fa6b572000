#pragma once

#include <cstdint>
#include <vector>

#include "draw/scene/plane.h"
#include "draw/scene/request.h"

namespace ninecell::draw {

/// One thing that an index told its observer during a query.
struct Event {
  enum class Kind : std::uint8_t {
    kOpened,    ///< Entered a node that has children.
    kSearched,  ///< Entered a leaf, or a stretch of cells.
    kPruned,
  };

  Kind kind = Kind::kSearched;
  Box2d cells{};
  std::size_t candidates = 0;    ///< How many more of the trace's it found.
  std::size_t cell_count = 0;    ///< The cells or nodes that it entered.
  Box2d item_bounds = kNowhere;  ///< Around the items in what it pruned, if that was asked for.
};

/// All that one query did.
struct Trace {
  std::vector<Event> events;
  std::vector<Id> candidates;  ///< Each once, in the order they were first tested.
  std::vector<Id> hits;        ///< Near to far if the query ranks them, or else ascending.
  double farthest = 0;         ///< The distance of a nearest query's last hit.

  [[nodiscard]] std::vector<Box2d> cells(Event::Kind kind) const;
  [[nodiscard]] Box2d searched_bounds() const;
};

struct TraceOptions {
  Mask mask = kAllMasks;
  bool with_item_bounds = false;  ///< This looks at every item.
};

template <int D, class T>
Result<Trace> trace_query(const Index<D, T>& index, const Request<D, T>& query,
                          const Projection& project, TraceOptions options);

}  // namespace ninecell::draw
