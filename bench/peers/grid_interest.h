#pragma once

#include <memory>
#include <span>

#include "ninecell/interest.h"
#include "scenes/shapes.h"

namespace ninecell::bench {

/// Interest management written by hand for a world where few things move: a grid over known bounds,
/// and a set for each observer that only the moves around it touch. Every point is an observer.
class GridInterest {
 public:
  virtual ~GridInterest() = default;

  /// Only the points of `movers`, each named once, have changed.
  virtual void update(std::span<const Id> movers, std::span<const PointF<2>> points) = 0;
  // In any order.
  [[nodiscard]] virtual std::span<const InterestEvent> leaves() const = 0;
  [[nodiscard]] virtual std::span<const InterestEvent> enters() const = 0;
};

/// `views` has one for each point, and only their radii count. It starts with all views filled.
std::unique_ptr<GridInterest> make_grid_interest(std::span<const ninecell::View<float>> views,
                                                 std::span<const PointF<2>> points,
                                                 float cell_size);

}  // namespace ninecell::bench
