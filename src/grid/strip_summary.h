#pragma once

#include <cstddef>
#include <cstdint>

#include "tree/tree_builder.h"
#include "tree/tree_partition.h"

namespace ninecell::detail {

/// A small tree whose items are the occupied strips of a table, by number. With it a search leaps
/// over empty space, however wide.
template <int D, class T>
class StripSummary {
 public:
  explicit StripSummary(Allocator* allocator) : strips_(allocator, kRules), listed_(allocator) {}

  [[nodiscard]] const Orthtree<D, T>& tree() const { return strips_.nodes(); }

  /// Empties it. False if memory ran out.
  [[nodiscard]] bool reset() { return strips_.open(); }

  /// Adds a strip, or changes its box. False if memory ran out.
  [[nodiscard]] bool set(std::uint32_t strip, const Box<D, T>& bounds) {
    Store<D, T>& store = strips_.store();
    if (!store.reserve_id(strip) || !store.reserve(1, true)) return false;
    if (store.contains(strip)) {
      strips_.move(strip, bounds, nullptr);
    } else {
      strips_.insert({strip, bounds, kAllMasks}, nullptr);
    }
    store.maintain(1);
    return true;
  }

  /// The same for a box that has shrunk, as the nodes above it then do.
  [[nodiscard]] bool narrow(std::uint32_t strip, const Box<D, T>& bounds) {
    if (!set(strip, bounds)) return false;
    Orthtree<D, T>& nodes = strips_.nodes();
    nodes.tighten(nodes.home_of(strips_.store().locate(strip)));
    return true;
  }

  void erase(std::uint32_t strip) { strips_.erase(strip, nullptr); }

  // In bulk: reserve, list each occupied strip, and build.

  [[nodiscard]] bool reserve(std::size_t strips) {
    const Strided<Point<D, T>> any(nullptr, strips, 0);
    const Source<D, T> most{{any, any}, {}, {}, {.longest_side = 1}};
    listed_.clear();
    return listed_.reserve(strips) && strips_.store().reserve(most) && strips_.reserve_build(most);
  }
  void list(std::uint32_t strip, const Box<D, T>& bounds) {
    static_cast<void>(listed_.push_back({strip, bounds, kAllMasks}));  // reserved
  }
  void build() {
    [[maybe_unused]] const bool built = strips_.build(Source<D, T>::of(listed_), nullptr);
    assert(built);
  }

  void copy(const StripSummary& from, Copier& copier) { strips_.copy(from.strips_, copier); }

  [[nodiscard]] std::size_t bytes() const {
    return tree().bytes() + tree().store().bytes() + tree().store().scratch_bytes() +
           listed_.capacity() * sizeof(Item<D, T>);
  }

 private:
  /// Strips are long, but lie side by side, so each goes by its centre alone.
  static constexpr SplitRules<D, T> kRules{{.leaf_capacity = 16, .looseness = 1 << 30}, {}};

  TreePartition<D, T> strips_;
  Buffer<Item<D, T>> listed_;
};

}  // namespace ninecell::detail
