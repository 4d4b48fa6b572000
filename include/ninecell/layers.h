#pragma once

#include <memory>

#include "ninecell/config.h"
#include "ninecell/detail/composite.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

/// Scenery in one structure and movers in another, queried as one index. An id is in one of them.
///
/// `pairs` and `neighbors` skip scenery against scenery. `insert` adds a mover, and `assign`
/// replaces the movers alone. Scenery that is moved becomes a mover. In a `join` with an index that
/// has no layers, call it on the layers.
template <int D, class T>
class NINECELL_API Layers : public detail::Composite<D, T> {
 public:
  virtual Status insert_scenery(Id id, const Box<D, T>& box, Mask mask = kDefaultMask) = 0;
  template <std::same_as<Sphere<D, T>> Round>
  Status insert_scenery(Id id, const Round& sphere, Mask mask = kDefaultMask) {
    return add_scenery(Item<D, T>::round(id, sphere, mask));
  }
  /// Replaces all the scenery, and leaves the movers.
  virtual Status assign_scenery(const Shapes<D, T>& shapes, const BulkOptions& options = {}) = 0;

  [[nodiscard]] virtual const Index<D, T>& scenery() const = 0;
  [[nodiscard]] virtual const Index<D, T>& movers() const = 0;

  /// An exact copy of both layers.
  Result<std::unique_ptr<Layers>> clone() const {
    Result<IndexPtr<D, T>> both = Index<D, T>::clone();
    if (!both.ok()) return both.status();
    return std::unique_ptr<Layers>(static_cast<Layers*>(std::move(both).value().release()));
  }

 private:
  friend struct detail::IndexAccess;
  using detail::Composite<D, T>::composition;

  virtual Status add_scenery(const Item<D, T>& item) = 0;
  /// Has `fill` turn the movers into the items of `past`. Scenery that has moved since goes back.
  virtual Status restore_movers(const Index<D, T>& past, Callback<Status(Index<D, T>&)> fill) = 0;
};

/// Both layers share `config`, but `cell_size` is for the movers alone.
template <int D, class T>
NINECELL_API Result<std::unique_ptr<Layers<D, T>>> make_layers(Structure scenery, Structure movers,
                                                               const Config<D, T>& config = {});

/// Scenery in a tree, and movers in a grid.
template <int D, class T>
Result<std::unique_ptr<Layers<D, T>>> make_layers(const Config<D, T>& config = {}) {
  return make_layers(Structure::kTree, Structure::kGrid, config);
}

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
