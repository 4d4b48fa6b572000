#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>

#include "ninecell/callback.h"
#include "ninecell/inspect.h"
#include "ninecell/results.h"
#include "shapes/shapes.h"
#include "shapes/sweep.h"
#include "storage/cell_window.h"
#include "storage/mask_filter.h"
#include "storage/sibling_bounds.h"
#include "storage/source.h"

namespace ninecell::detail {

/// The most entries that `rank` takes.
inline constexpr std::size_t kMaxRanked = 96;
/// The room for the entries that `narrow` takes.
inline constexpr std::size_t kMaxMeasured = kMaxRanked + kBatchSlots + 2 * kMaxLanes;
/// What a kernel returns in place of a count, if the job does not suit it.
inline constexpr std::size_t kDeclined = SIZE_MAX;
/// The key of a shape that is not in the window, or is too large for it.
inline constexpr std::uint32_t kNoKey = UINT32_MAX;

using IdSort = void (*)(Id* ids, std::size_t count);

/// A few items that lie close together, and look for their neighbours together.
template <int D, class T>
struct Group {
  static constexpr std::uint32_t kMaxSize = 64;

  Columns<D, T> items;
  Run slots;
  std::uint64_t members;  ///< A bit for each slot whose neighbours are still to be found.

  /// Up to `count` of its slots, fewer than 64, from the one at `first`.
  [[nodiscard]] Group part(std::uint32_t first, std::uint32_t count) const {
    return {items.from(first),
            {slots.begin + first, std::min(slots.begin + first + count, slots.end)},
            members >> first & ((std::uint64_t{1} << count) - 1)};
  }
};

/// The slots of a group that share a pack in a window. It is fixed, so that the order of answers
/// does not depend on the width of a vector.
inline constexpr std::uint32_t kTileSize = 16;

/// A dense copy of everything near a group. Packing once spares each member the walk through the
/// structure, the half-empty vectors at the ends of runs, and the masks.
template <int D, class T>
struct Pack {
  Columns<D, T> items;     ///< Its masks are unused. Two vectors of holes follow the last.
  std::uint32_t capacity;  ///< Without those.
  std::uint32_t size;
  std::uint32_t group_size;  ///< It starts with the group's own slots, unless this is 0.

  /// The ids that a kernel may write for one member.
  [[nodiscard]] std::size_t room_for_row() const { return size + 2 * kMaxLanes; }
};

/// Who is a member's neighbour.
template <class T>
struct Neighborhood {
  T margin;
  T limit;  ///< On the squared distance.
  MaskFilter mask;
  bool same_items;  ///< The members are among the items searched, and are not their own neighbours.
  bool later_only;  ///< Then only what comes after a member counts, which finds each pair once.
};

/// Where a kernel writes neighbour lists. It takes from the front of `ids`, and moves `rows` on.
/// With no rows it writes pairs, and `ids` must be among the neighbours of a `PairOutput`.
struct ListOutput {
  std::span<Id> ids;
  Row<Id>* rows;
};

/// Where a kernel writes pairs, as two arrays.
struct PairOutput {
  static constexpr std::size_t kRoom = 3072;
  /// From a pair's neighbour to its member.
  static constexpr std::size_t kToMember = kRoom + 3 * kMaxLanes;

  alignas(64) std::array<Id, 2 * kToMember> ids;
  std::size_t count = 0;

  Id* neighbors() { return ids.data(); }
  Id* members() { return ids.data() + kToMember; }
};

/// Where a kernel writes the squared distances of its hits, which are those within `limit`.
template <class T>
struct Measures {
  T limit;
  T* squares;
};

/// What a candidate for the nearest must be within.
template <class T>
struct NearestLimit {
  T square;
  // Past this square, only an id below that one can do.
  T untied_square = kInfinity<T>;
  Id tied_id = kNoId;
};

template <int D, class T, class Test>
struct RegionKernels {
  /// Writes the ids of the items that pass, and returns how many there are.
  std::size_t (*filter)(const Arenas<D, T>&, Runs, const Test&, MaskFilter, Id* ids);
  /// Returns a bit for each sibling that may hold an item that passes.
  std::uint32_t (*filter_nodes)(const SiblingBounds<D, T>&, const Test&, MaskFilter);
};

template <int D, class T, class Test>
struct CountKernels {
  /// Counts the items that are near all of a group, and appends to the pack the others that are
  /// near some of it. The core of `near_all` runs from the greatest minimum to the least maximum.
  std::size_t (*pack_fringe)(const Arenas<D, T>&, Runs, const Test& near_some, const Test& near_all,
                             MaskFilter, Pack<D, T>&);
  /// How many pairs of a member and an item of the pack are within the test's limit.
  std::size_t (*count_in_pack)(const Group<D, T>&, const Pack<D, T>&, const Test&);
};

template <int D, class T, class... Tests>
std::tuple<RegionKernels<D, T, Tests>...> region_kernels_for(std::tuple<Tests...>*);

/// The vector loops, for one instruction set. Each keeps the order of its input, so results do not
/// depend on the width of a vector. Every output array needs `kMaxLanes` elements to spare.
template <int D, class T>
struct Kernels {
  InstructionSet instruction_set;

  // Regions.

  decltype(region_kernels_for<D, T>(static_cast<RegionTests<D, T>*>(nullptr))) regions;
  /// `list_runs` and `filter` in one call, for the most common query. It declines an invalid
  /// sphere, and any that `list_runs` would, or that has over `kBatchSlots` hits.
  std::size_t (*filter_window)(const CellWindow<D, T>&, const Arenas<D, T>&, const Sphere<D, T>&,
                               const MaskFilter&, Id* ids);

  // The nearest items.

  /// Writes the ids and squared distances of the items whose squares are within `limit`.
  std::size_t (*measure)(const Arenas<D, T>&, Runs, const Point<D, T>& from, T limit, MaskFilter,
                         Id* ids, T* squares);
  /// `filter_window`, which measures its hits. The sphere must hold all within their limit.
  std::size_t (*measure_window)(const CellWindow<D, T>&, const Arenas<D, T>&, const Sphere<D, T>&,
                                const MaskFilter&, Id* ids, const Measures<T>&);
  /// Returns a bit for each sibling within `limit`, and writes the squared distances of all.
  std::uint32_t (*measure_nodes)(const SiblingBounds<D, T>&, const Point<D, T>& from, T limit,
                                 MaskFilter, T* squares);
  /// Of at least `k` entries, drops most that cannot be among the `k` nearest, and lowers `limit`.
  std::size_t (*narrow)(Id* ids, T* squares, std::size_t count, std::size_t k,
                        NearestLimit<T>& limit);
  /// Takes the roots of some entries, and writes at least the first `k` by (distance, id) to
  /// `sorted`, which has room for all. Quadratic in `count`.
  void (*rank)(const Id* ids, T* squares, std::size_t count, std::size_t k, Neighbor<T>* sorted);

  // Rays and sweeps.

  /// Writes the slots of the items that may be hit `within` a stretch.
  std::size_t (*sweep)(const Arenas<D, T>&, Runs, const SweepTest<D, T>&, Stretch<T> within,
                       MaskFilter, Slot* slots);
  /// Returns a bit for each sibling that may be, and writes the least t of each.
  std::uint32_t (*sweep_nodes)(const SiblingBounds<D, T>&, const SweepTest<D, T>&,
                               Stretch<T> within, MaskFilter, T* ts);

  // Neighbour lists and pairs. A kernel clears the bit of each member that it has served.

  /// A bit for each of the slots of a group that holds an item that `mask` admits.
  std::uint64_t (*select)(const Group<D, T>&, MaskFilter);
  /// The box around the members.
  Box<D, T> (*bounds_of)(const Group<D, T>&);
  /// Empties the pack, and starts it with the group if that is among the items searched.
  void (*open_pack)(const Group<D, T>&, const Neighborhood<T>&, Pack<D, T>&);
  /// Appends the items that pass to the pack.
  void (*pack)(const Arenas<D, T>&, Runs, const NearTest<D, T>&, MaskFilter, Pack<D, T>&);
  /// Makes a pack in `memory` for each tile that sees few items in few rows of the window, and
  /// passes it to `match` until that returns false. Later means row by row, then by slot.
  void (*pack_tiles)(Group<D, T>&, const CellWindow<D, T>&, const Arenas<D, T>&,
                     const Neighborhood<T>&, const Pack<D, T>& memory,
                     Callback<bool(Group<D, T>&, const Pack<D, T>&)> match);
  /// Writes the neighbours of each member, until the room for ids might be too small.
  void (*list_in_pack)(Group<D, T>&, const Pack<D, T>&, const Neighborhood<T>&, ListOutput&);
  /// With `ordered`, the lesser id of each pair comes first.
  void (*interleave)(const Id* a, const Id* b, std::size_t count, bool ordered, Pair* out);

  // Counts of very many pairs, in plain and in periodic space.

  std::tuple<CountKernels<D, T, NearTest<D, T>>, CountKernels<D, T, WrappedTest<D, T>>> counts;

  // Sorted answers.

  /// It leaves the elements to spare as they were.
  IdSort sort;

  // Bulk builds, on some rows of their input.

  /// False if a coordinate is NaN or a box is inside out.
  bool (*survey)(const Shapes<D, T>&, std::size_t first, std::size_t last, Survey<D, T>&);
  /// Writes to `keys[row]` the key of each shape's centre, or `kNoKey`. False if any has none.
  bool (*write_keys)(const Shapes<D, T>&, std::size_t first, std::size_t last,
                     const CellWindow<D, T>&, T longest_side, std::uint32_t* keys);

  template <class Test>
  [[nodiscard]] const RegionKernels<D, T, Test>& of(const Test& /*test*/) const {
    return std::get<RegionKernels<D, T, Test>>(regions);
  }
};

/// The kernels of one instruction set for every space. Null for a space left out of the build.
using KernelSet = std::tuple<const Kernels<2, float>*, const Kernels<3, float>*,
                             const Kernels<2, double>*, const Kernels<3, double>*>;

/// Null if the build or the processor lacks the set.
const KernelSet* find_kernels(InstructionSet set);
/// `Kernels::sort`, for a caller that has no index at hand.
IdSort best_id_sort();

}  // namespace ninecell::detail
