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

/// An item counts if it passes all of `mask`, `all`, `none`, `ignore` and `filter`. They apply
/// before k, and before "first".
template <int D, class T>
struct QueryOptions {
  Mask mask = kAllMasks;  ///< It has one of these bits.
  bool sorted = false;    ///< Put stored ids in ascending order. Visitors ignore it.
  Executor* executor = nullptr;
  Observer<D, T>* observer = nullptr;
  Mask all = 0;       ///< It has every one of these bits.
  Mask none = 0;      ///< It has none of these bits.
  Id ignore = kNoId;  ///< It is not this one.
  /// Asked last, and perhaps twice, about an item that would count.
  Callback<bool(Id)> filter{};
  /// For rays and sweeps: skip an item that the shape starts in or on, unless it moves deeper.
  bool skip_starting_overlaps = false;
};

/// The filters are those of `QueryOptions`.
template <int D, class T>
struct NearestOptions {
  Mask mask = kAllMasks;
  T max_distance = kInfinity<T>;
  Callback<bool(Id)> filter{};
  Executor* executor = nullptr;
  Observer<D, T>* observer = nullptr;
  Mask all = 0;
  Mask none = 0;
  Id ignore = kNoId;
};

/// A pair counts if one of its items passes `mask`, `all` and `none`, and the other passes their
/// `other_` twins. In a join, the first three are for this index. In neighbour lists, they say who
/// gets a row.
template <int D, class T>
struct PairOptions {
  Mask mask = kAllMasks;
  Mask other_mask = kAllMasks;
  bool sorted = false;  ///< Order stored pairs by (a, b), and the ids within each neighbour list.
  bool rows_by_id = false;  ///< Order neighbour lists by subject rather than by place.
  Executor* executor = nullptr;
  Observer<D, T>* observer = nullptr;
  Mask all = 0;
  Mask none = 0;
  Mask other_all = 0;
  Mask other_none = 0;
  Id ignore = kNoId;  ///< An item of this index, which then counts as absent.
  /// Asked last about each (a, b), or each (subject, neighbour), that would count.
  Callback<bool(Id, Id)> filter{};
};

}  // namespace ninecell
