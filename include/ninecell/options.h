#pragma once

#include "ninecell/callback.h"
#include "ninecell/executor.h"
#include "ninecell/inspect.h"
#include "ninecell/item.h"

namespace ninecell {

// Fill these with designated initialisers, as in `{.mask = kEnemy}`: new fields may be added.
// Only batch calls use the `executor`.

struct BulkOptions {
  Strided<Id> ids{};      ///< One for each shape. By default 0, 1, 2, ...
  Strided<Mask> masks{};  ///< One for each shape. By default `assign` gives `kDefaultMask`, and
                          ///< `move` keeps what the items have.
  Executor* executor = nullptr;
};

template <int D, class T>
struct QueryOptions {
  Mask mask = kAllMasks;
  bool sorted = false;  ///< Put stored ids in ascending order. Visitors ignore it.
  Executor* executor = nullptr;
  Observer<D, T>* observer = nullptr;
};

template <int D, class T>
struct NearestOptions {
  Mask mask = kAllMasks;
  T max_distance = kInfinity<T>;
  /// Keeps the items it returns true for, before k applies. It may be asked twice about one.
  Callback<bool(Id)> filter{};
  Executor* executor = nullptr;
  Observer<D, T>* observer = nullptr;
};

/// A pair counts if one of its items matches `mask` and the other matches `other_mask`. In a join,
/// `mask` is for this index. In neighbour lists, it says who gets a row.
template <int D, class T>
struct PairOptions {
  Mask mask = kAllMasks;
  Mask other_mask = kAllMasks;
  bool sorted = false;  ///< Order stored pairs by (a, b), and the ids within each neighbour list.
  bool rows_by_id = false;  ///< Order neighbour lists by subject rather than by place.
  Executor* executor = nullptr;
  Observer<D, T>* observer = nullptr;
};

}  // namespace ninecell
