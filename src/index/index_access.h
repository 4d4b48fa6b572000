#pragma once

#include <type_traits>

#include "index/journal.h"
#include "index/settings.h"
#include "ninecell/layers.h"

namespace ninecell::detail {

/// The library's way in to the private calls of an index.
struct IndexAccess {
  template <int D, class T>
  static const Engine<D, T>* engine(const Index<D, T>& index) {
    return index.engine();
  }
  template <int D, class T>
  static Settings<D, T> settings(const Index<D, T>& index) {
    return index.settings();
  }
  template <int D, class T>
  static const Kernels<D, T>& kernels(const Index<D, T>& index) {
    return index.kernels();
  }
  template <int D, class T>
  static Journal& journal(Index<D, T>& index) {
    return index.journal();
  }
  template <int D, class T>
  static const Journal& journal(const Index<D, T>& index) {
    return const_cast<Index<D, T>&>(index).journal();
  }
  template <int D, class T>
  static Composition composition(const Index<D, T>& index) {
    if (index.engine() != nullptr) return Composition::kSingle;
    return static_cast<const Composite<D, T>&>(index).composition();
  }

  template <int D, class T>
  static Status update(Index<D, T>& index, const Change<D, T>& change) {
    return index.update(change);
  }
  template <int D, class T>
  static void copy(Index<D, T>& to, const Index<D, T>& from, Copier& copier) {
    to.copy(from, copier);
  }
  template <int D, class T>
  static Status restore_movers(Layers<D, T>& layers, const Index<D, T>& past,
                               std::type_identity_t<Callback<Status(Index<D, T>&)>> fill) {
    return layers.restore_movers(past, fill);
  }

  template <int D, class T>
  static Status for_each_near(const Index<D, T>& index, const Item<D, T>& from, T radius,
                              const QueryOptions<D, T>& options, Visitor<Id> visitor) {
    return index.for_each_near(from, radius, options, visitor);
  }
  template <int D, class T>
  static Status find_neighbors(const Index<D, T>& index, T radius, Rows<Id>& lists,
                               const PairOptions<D, T>& options) {
    return index.find_neighbors(radius, lists, options);
  }
  template <int D, class T>
  static Status find_pairs(const Index<D, T>& index, const std::type_identity_t<Index<D, T>>* other,
                           T radius, PairSink& sink, const PairOptions<D, T>& options) {
    return index.find_pairs(other, radius, sink, options);
  }
};

template <int D, class T>
Composition composition_of(const Index<D, T>& index) {
  return IndexAccess::composition(index);
}

/// Visits the items within a valid `radius` of `from`, in any kind of index. Only the shape of
/// `from` counts, and here a box may have a radius too. In geographic space it must be a point.
template <int D, class T>
Status visit_near(const Index<D, T>& index, const Item<D, T>& from, T radius,
                  const QueryOptions<D, T>& options, Visitor<Id> visitor) {
  return IndexAccess::for_each_near(index, from, radius, options, visitor);
}

inline constexpr Status kDifferentSpaces{
    Code::kUnsupported,
    "a join needs both indexes in one space, and must be called on the one that has layers"};

}  // namespace ninecell::detail
