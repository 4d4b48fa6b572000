#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>
#include <vector>

#include "ninecell/item.h"
#include "ninecell/options.h"
#include "ninecell/ray.h"
#include "ninecell/results.h"
#include "ninecell/sight.h"

namespace ninecell::test {

/// The right answers, from plain loops over the formulas in docs/semantics.md. It uses the
/// library's value types and none of its code. Ids and pairs come out in ascending order.
template <int D, class T>
class Scan {
 public:
  /// Inserts the item, or replaces the one with its id.
  void put(const Item<D, T>& item);
  void remove(Id id);
  void clear() { items_.clear(); }
  [[nodiscard]] std::optional<Item<D, T>> find(Id id) const;
  /// In order of id.
  [[nodiscard]] const std::vector<Item<D, T>>& items() const { return items_; }

  static T distance(const Box<D, T>& a, const Box<D, T>& b);

  [[nodiscard]] std::vector<Id> query(const Box<D, T>& box, Mask mask = kAllMasks) const;
  [[nodiscard]] std::vector<Id> query(const Sphere<D, T>& sphere, Mask mask = kAllMasks) const;
  [[nodiscard]] std::vector<Id> query(const Frustum<D, T>& frustum, Mask mask = kAllMasks) const;
  [[nodiscard]] std::vector<Neighbor<T>> nearest(const Point<D, T>& at, std::size_t k,
                                                 const NearestOptions<D, T>& options = {}) const;
  /// For a ray or a box sweep, by (t, id).
  [[nodiscard]] std::vector<Hit<T>> hits(const Sweep<D, T>& sweep, Mask mask = kAllMasks) const;
  [[nodiscard]] std::vector<Pair> pairs(T radius, Mask mask = kAllMasks,
                                        Mask other_mask = kAllMasks) const;
  [[nodiscard]] std::vector<Pair> join(const Scan& other, T radius, Mask mask = kAllMasks,
                                       Mask other_mask = kAllMasks) const;

 private:
  std::vector<Item<D, T>> items_;
};

/// The shapes, with ids from 0.
template <int D, class T>
Scan<D, T> scan_of(const std::type_identity_t<Shapes<D, T>>& shapes) {
  Scan<D, T> scan;
  for (Id id = 0; id < shapes.size(); ++id) scan.put({id, shapes[id]});
  return scan;
}

}  // namespace ninecell::test
