#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>

#include "geometry/region_tests.h"
#include "geometry/sweep_test.h"
#include "ninecell/inspect.h"
#include "ninecell/results.h"
#include "storage/cell_table.h"
#include "storage/family.h"

namespace ninecell::detail {

using Runs = std::span<const Run>;

/// The most items that are matched against one pack; each has a bit in a 64-bit word.
inline constexpr std::uint32_t kMaxGroup = 64;
/// The most rows that one call writes when it finds pairs.
inline constexpr std::size_t kMaxMatchRows = 500;
/// The most entries that `rank` takes.
inline constexpr std::size_t kMaxRanked = 96;

/// Which of the pack's first items, which are the group itself, a member is matched against.
enum class Siblings : std::uint8_t {
  kAbsent,  ///< The pack is from another index and does not start with the group.
  kOthers,
  kLater,
};

/// A few items that lie close together, and a packed copy of everything near them.
template <int D, class T>
struct Match {
  const Columns<D, T>* members;
  Run group;
  Columns<D, T> pack;  ///< Its masks are unused.
  std::uint32_t pack_size;
  T limit;  ///< On the squared distance. Finite.
  Siblings siblings;
  std::uint64_t hidden;  ///< Members that the other mask does not admit as partners.
};

/// A few items, and a table of cells in which to look for their partners.
template <int D, class T>
struct CellMatch {
  const Columns<D, T>* members;
  Run group;
  const Columns<D, T>* partners;
  const CellTable<D, T>* table;
  T reach;
  T limit;
  Siblings siblings;
  Mask mask;
  Mask other_mask;
};

/// The vector loops, for one instruction set. Each keeps the order of its input, so results do not
/// depend on the width of a vector. Every output array needs `kMaxLanes` elements to spare.
template <int D, class T>
struct Kernels {
  /// Writes the ids of the items that pass, and returns how many there are.
  template <class Test>
  using Filter = std::size_t (*)(const Columns<D, T>&, Runs, const Test&, Mask, Id* ids);

  std::tuple<Filter<BoxTest<D, T>>, Filter<NearTest<D, T>>, Filter<FrustumTest<D, T>>,
             Filter<ConeTest<D, T>>>
      filters;

  /// Writes the ids and squared distances of the items whose squares are within `limit`.
  std::size_t (*measure)(const Columns<D, T>&, Runs, const Point<D, T>& from, T limit, Mask,
                         Id* ids, T* squares);
  /// Of at least `k` entries, drops most that cannot be among the `k` nearest, and lowers `limit`.
  std::size_t (*narrow)(Id* ids, T* squares, std::size_t count, std::size_t k, T& limit);
  /// Takes the roots of some entries, and writes at least the first `k` by (distance, id) to
  /// `sorted`, which has room for all. Quadratic in `count`.
  void (*rank)(const Id* ids, T* squares, std::size_t count, std::size_t k, Neighbor<T>* sorted);

  /// Writes the slots that the sweep's hull touches by `max_t`, and when it first does.
  std::size_t (*sweep)(const Columns<D, T>&, Runs, const SweepTest<D, T>&, T max_t, Mask,
                       Slot* slots, T* ts);

  /// Returns a bit for each sibling that may hold an item that passes.
  template <class Test>
  using Sift = std::uint32_t (*)(const Family<D, T>&, const Test&, Mask);

  std::tuple<Sift<BoxTest<D, T>>, Sift<NearTest<D, T>>, Sift<FrustumTest<D, T>>> sifts;
  /// These also write, for every sibling, the least square or t that an item in it can have.
  std::uint32_t (*sift_by_distance)(const Family<D, T>&, const Point<D, T>& from, T limit, Mask,
                                    T* squares);
  std::uint32_t (*sift_by_time)(const Family<D, T>&, const SweepTest<D, T>&, Stretch<T> within,
                                Mask, T* ts);

  /// Returns the box around the group and, unless siblings are absent, starts the pack with it.
  Box<D, T> (*open_pack)(Match<D, T>&);
  /// Appends the items that pass to the pack.
  void (*pack)(const Columns<D, T>&, Runs, const NearTest<D, T>&, Mask, Match<D, T>&);
  /// Writes a row for each member from `next` that `mask` admits, taking ids from the front of
  /// `room`. Stops early when `room` could be too small. Returns the number of rows.
  std::size_t (*match)(const Match<D, T>&, Mask, Slot& next, std::span<Id>& room, Row<Id>* rows);

  /// The same without a pack. Does nothing for a group that sees too many rows or partners.
  /// For later siblings, a row may name the later item of its pairs, and an item may get several.
  std::size_t (*match_cells)(const CellMatch<D, T>&, Slot& next, std::span<Id>& room,
                             Row<Id>* rows);

  InstructionSet instruction_set;

  template <class Test>
  std::size_t filter(const Columns<D, T>& columns, Runs runs, const Test& test, Mask mask,
                     Id* ids) const {
    return std::get<Filter<Test>>(filters)(columns, runs, test, mask, ids);
  }

  template <class Test>
  [[nodiscard]] std::uint32_t sift(const Family<D, T>& family, const Test& test, Mask mask) const {
    return std::get<Sift<Test>>(sifts)(family, test, mask);
  }

  /// A cone's exact test may pass a box yet fail one around it, so it cannot judge nodes.
  [[nodiscard]] std::uint32_t sift(const Family<D, T>& family, const ConeTest<D, T>& test,
                                   Mask mask) const {
    std::uint32_t passed = sift(family, test.range, mask);
    for (std::uint32_t sibling = 0; sibling < family.kSize; ++sibling) {
      if ((passed >> sibling & 1) != 0 && !test.may_touch(family.box(sibling)))
        passed ^= 1U << sibling;
    }
    return passed;
  }
};

/// The kernels of one instruction set for every space.
using KernelSet =
    std::tuple<Kernels<2, float>, Kernels<3, float>, Kernels<2, double>, Kernels<3, double>>;

/// Null if the build or the processor lacks the set.
const KernelSet* find_kernels(InstructionSet set);

}  // namespace ninecell::detail
