#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "ninecell/detail/export.h"
#include "ninecell/geometry.h"
#include "ninecell/item.h"

namespace ninecell {

enum class Structure : std::uint8_t { kGrid, kHash, kTree, kHybrid, kAuto };

/// The vector instructions an index uses. They change its speed, never its answers.
enum class InstructionSet : std::uint8_t { kBest, kScalar, kSse4, kAvx2, kAvx512, kNeon, kWasm };

/// "grid", "hash", "tree", "hybrid" or "auto".
[[nodiscard]] NINECELL_API const char* name_of(Structure structure);
/// "scalar", "SSE4", "AVX2", "AVX-512", "NEON", "WebAssembly SIMD" or "best".
[[nodiscard]] NINECELL_API const char* name_of(InstructionSet set);
/// Whether this build and this processor both have the set.
[[nodiscard]] NINECELL_API bool is_supported(InstructionSet set);

template <int D, class T>
struct Stats {
  Structure structure = Structure::kGrid;  ///< Never `kAuto`: that reports what it chose.
  InstructionSet instruction_set = InstructionSet::kScalar;
  std::uint64_t items = 0;
  std::uint64_t occupied_cells = 0;  ///< Cells or nodes that hold an item themselves.
  std::uint64_t fullest_cell = 0;    ///< The most items in one of them.
  std::uint64_t bytes = 0;           ///< Held for the items and the structure.
  std::uint64_t scratch_bytes = 0;   ///< Also held, so that later updates need not allocate.
  int depth = 0;                     ///< Of the deepest node; 0 in a grid with no crowded cell.
  T cell_size = 0;                   ///< As given or as chosen; 0 in a tree.
  Box<D, T> bounds;                  ///< Around the items; all zero if there are none.
};

/// A cell of a grid or a node of a tree.
template <int D, class T>
struct Cell {
  Box<D, T> bounds;           ///< Its share of space. Its items may reach outside.
  int depth = 0;              ///< In a tree, from the root. In a grid, negative for the coarser
                              ///< cells that hold large boxes.
  bool is_leaf = true;        ///< False for a node with children.
  std::span<const Id> items;  ///< Those it holds itself. Valid until the index changes.
};

/// Watches an index work, for debugging and teaching. Override what you need. Give it to a query
/// in its options, or to `Config` for updates. An observed batch runs on the calling thread.
template <int D, class T>
class Observer {
 public:
  virtual ~Observer() = default;

  /// A query looks into a node, or into a stretch of cells in one row of a grid.
  virtual void entered(const Box<D, T>& /*cells*/) {}
  /// A query rules out a node or a block of cells, with all that is in it.
  virtual void pruned(const Box<D, T>& /*cells*/) {}
  /// A query gives these items, from what it last entered, the exact test. In a grid, `nearest`
  /// and rays may come back to an item. Neighbour lists and pairs call it once for each member.
  virtual void tested(std::span<const Id> /*candidates*/) {}

  /// A single insert or move put an item into a cell.
  virtual void placed(Id /*id*/, const Box<D, T>& /*cell*/) {}
  /// A single update made a node grow children.
  virtual void split(const Box<D, T>& /*node*/) {}
  /// A single update made a node take back its children's items.
  virtual void merged(const Box<D, T>& /*node*/) {}
};

}  // namespace ninecell
