#pragma once

#include <memory>
#include <span>

#include "ninecell/interest.h"
#include "scenes/shapes.h"

namespace ninecell::bench {

/// Interest management as a server's own code does it: a plain hash, and a difference of sorted
/// sets for each observer. Every point is an observer.
class HashInterest {
 public:
  virtual ~HashInterest() = default;

  virtual void update(std::span<const PointF<2>> points) = 0;
  // In any order.
  [[nodiscard]] virtual std::span<const InterestEvent> leaves() const = 0;
  [[nodiscard]] virtual std::span<const InterestEvent> enters() const = 0;
};

/// `views` has one for each point, and only their radii count.
std::unique_ptr<HashInterest> make_hash_interest(std::span<const ninecell::View<float>> views,
                                                 float cell_size);

}  // namespace ninecell::bench
