#pragma once

// The fast way to distances. The kernels write whatever they find in the column of ids, so they are
// shown a column that holds each item's slot instead. A slot leads straight to the item's id and
// coordinates, which lie beside those of the items found before it. By id they lie anywhere.

#include "ninecell/index.h"

namespace ninecell::detail {

/// Whether the two calls below serve: for one structure in plain space, with options
/// that neither leave an item out nor sort by id.
template <int D, class T>
bool can_search_by_slot(const Index<D, T>& index, const PairOptions<D, T>& options);

/// Within `index` or, given `other`, between the two. The radius must be valid.
template <int D, class T>
Status measure_pairs_by_slot(const Index<D, T>& index, const Index<D, T>* other, T radius,
                             Pairs& found, Buffer<T>& distances, const PairOptions<D, T>& options);

template <int D, class T>
Status measure_neighbors_by_slot(const Index<D, T>& index, T radius, Rows<Id>& lists,
                                 Buffer<T>& distances, const PairOptions<D, T>& options);

}  // namespace ninecell::detail
