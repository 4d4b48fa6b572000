#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "ninecell/allocator.h"
#include "ninecell/index.h"

namespace ninecell {

/// The most cells a grid may declare, with each row rounded up to a multiple of 16.
inline constexpr std::uint64_t kMaxGridCells = std::uint64_t{1} << 30;
/// The most cells a hybrid may declare, and the most nodes a tree may be told to keep.
inline constexpr std::uint64_t kMaxFixedNodes = std::uint64_t{1} << 24;
/// The greatest `Config::id_limit`, and so the most items in one index.
inline constexpr Id kMaxIdLimit = Id{1} << 30;
inline constexpr int kMaxTreeDepth = 200;
/// The radius of the sphere that a geographic index measures on, in metres.
inline constexpr double kEarthRadius = 6371008.8;

enum class TreeBuild : std::uint8_t {
  kAdaptive,    ///< Split where crowded.
  kComplete,    ///< Every leaf is at `max_depth`, whatever the items.
  kOnePerLeaf,  ///< Split until each leaf holds one position, and prune the empty leaves.
};

/// For the quadtree and octree, and the trees in a hybrid's cells.
template <class T>
struct TreeConfig {
  TreeBuild build = TreeBuild::kAdaptive;  ///< A hybrid is always adaptive.
  /// A leaf with more items splits, unless a limit below stops it or they share one position.
  std::uint32_t leaf_capacity = 96;
  int max_depth = 64;
  T min_node_size = 0;  ///< No split makes a node whose longest side is shorter.
  /// A node whose longest side is longer splits even if empty. Not in a hybrid.
  T max_node_size = kInfinity<T>;
  /// A node takes boxes that fit in its bounds scaled by this, from 1 to 4. At 1, a box that
  /// straddles a split stays in the smallest node that contains it.
  T looseness = 2;
  /// Whether children merge when their items fall to half the capacity. If not, the tree only
  /// splits, until `Tree::prune` or `Tree::rebuild`.
  bool merge = true;
};

/// How to set up an index. Only `period` and `geographic` change an answer, and each structure
/// ignores what it has no use for. Fill it with designated initialisers: new fields may be added.
template <int D, class T>
struct Config {
  /// Where most items will be. Items outside are still found. By default it follows the data.
  Box<D, T> bounds{};
  /// By default it is chosen from the data and `radius`, and again when the data changes much.
  /// With `bounds`, a size that makes too many cells is refused. Without them, any size serves,
  /// so a far item cannot make an update fail.
  std::optional<T> cell_size{};
  /// The radius you usually ask about, if you know it.
  T radius = 0;
  /// The length after which each axis wraps around; 0 for an axis that does not. Points are wrapped
  /// into [0, period), and so is the minimum of a box that lies wholly outside. Distance is to the
  /// nearest image. Frusta, polygons and `candidates` are unsupported.
  Point<D, T> period{};
  /// Points are (longitude, latitude) in degrees, and all lengths are great-circle metres. A query
  /// box whose `min.x` exceeds its `max.x` crosses the antimeridian. For `<2, double>` and points
  /// only; `bounds` is ignored. The shapes are box, sphere and ring; there are no rays, sweeps or
  /// `candidates`.
  bool geographic = false;
  TreeConfig<T> tree{};
  /// A hybrid's cell with more items grows a tree, and drops it at half as many.
  std::uint32_t crowd_threshold = 48;
  /// Ids must be below this, so that a stray one is an error rather than a vast table.
  Id id_limit = Id{1} << 26;
  InstructionSet instruction_set = InstructionSet::kBest;
  Allocator* allocator = nullptr;
  Observer<D, T>* observer = nullptr;  ///< Told of single updates.
};

template <int D, class T>
using IndexPtr = std::unique_ptr<Index<D, T>>;

/// For when the structure is chosen at run time.
template <int D, class T>
NINECELL_API Result<IndexPtr<D, T>> make_index(Structure structure,
                                               const Config<D, T>& config = {});

/// A dense grid around the data, or over `Config::bounds`: for worlds with many movers.
template <int D, class T>
Result<IndexPtr<D, T>> make_grid(const Config<D, T>& config = {}) {
  return make_index(Structure::kGrid, config);
}

/// A grid that ignores `Config::bounds`, and hashes its occupied cells where the data is too
/// scattered for an array: for unbounded or sparse worlds.
template <int D, class T>
Result<IndexPtr<D, T>> make_hash(const Config<D, T>& config = {}) {
  return make_index(Structure::kHash, config);
}

/// A quadtree in 2D or an octree in 3D: for uneven density, and for static or sized objects.
template <int D, class T>
Result<IndexPtr<D, T>> make_tree(const Config<D, T>& config = {}) {
  return make_index(Structure::kTree, config);
}

/// A coarse grid whose crowded cells grow trees: for big worlds with hot spots.
template <int D, class T>
Result<IndexPtr<D, T>> make_hybrid(const Config<D, T>& config = {}) {
  return make_index(Structure::kHybrid, config);
}

/// Picks a grid, a hash or a tree from the data and `Config::radius`, and picks again when an
/// update shows that they have drifted. It decides from counts alone, so a run repeats exactly.
template <int D, class T>
Result<IndexPtr<D, T>> make_auto(const Config<D, T>& config = {}) {
  return make_index(Structure::kAuto, config);
}

}  // namespace ninecell
