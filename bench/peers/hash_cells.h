#pragma once

#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "scenes/shapes.h"

namespace ninecell::bench {

/// The spatial hash that people write for themselves: an `unordered_map` of vectors.
template <int D, class Entry>
class HashCells {
 public:
  using Key = std::uint64_t;
  using Map = std::unordered_map<Key, std::vector<Entry>>;

  explicit HashCells(float cell_size = 1) : scale_(1 / cell_size) {}

  /// Empties the cells. Those that were in use keep their memory for the next tick.
  void clear() {
    std::erase_if(map_, [](const auto& cell) { return cell.second.empty(); });
    for (auto& [key, entries] : map_) entries.clear();
  }

  /// Keys ascend along rows, so sorted keys are in spatial order.
  [[nodiscard]] Key key_of(const PointF<D>& point) const {
    Key key = 0;
    for (int axis = 0; axis < D; ++axis) key += part(cell_of(point[axis]), axis);
    return key;
  }

  template <class Visit>
  void for_each_key(const BoxF<D>& box, Visit visit) const {
    for_each_key<D - 1>(box, 0, visit);
  }

  /// Calls `visit(key, entries)` for the cells that exist in `box`.
  template <class Visit>
  void for_each_cell(const BoxF<D>& box, Visit visit) const {
    for_each_key(box, [&](Key key) {
      if (const auto cell = map_.find(key); cell != map_.end()) visit(key, cell->second);
    });
  }

  Map& map() { return map_; }

 private:
  static constexpr int kBits = 63 / D;

  static Key part(std::int64_t cell, int axis) { return static_cast<Key>(cell) << (kBits * axis); }
  [[nodiscard]] std::int64_t cell_of(float coordinate) const {
    return static_cast<std::int64_t>(std::floor(coordinate * scale_));
  }

  template <int kAxis, class Visit>
  void for_each_key(const BoxF<D>& box, Key key, Visit& visit) const {
    const std::int64_t last = cell_of(box.max[kAxis]);
    for (std::int64_t cell = cell_of(box.min[kAxis]); cell <= last; ++cell) {
      if constexpr (kAxis == 0) {
        visit(key + part(cell, 0));
      } else {
        for_each_key<kAxis - 1>(box, key + part(cell, kAxis), visit);
      }
    }
  }

  float scale_;
  Map map_;
};

}  // namespace ninecell::bench
