#pragma once

#include <memory>

#include "ninecell/config.h"
#include "ninecell/detail/composite.h"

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
  /// Replaces all the scenery, and leaves the movers.
  virtual Status assign_scenery(const Shapes<D, T>& shapes, const BulkOptions& options = {}) = 0;

  [[nodiscard]] virtual const Index<D, T>& scenery() const = 0;
  [[nodiscard]] virtual const Index<D, T>& movers() const = 0;

 private:
  using detail::Composite<D, T>::composition;
  using detail::Composite<D, T>::for_each_near;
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
