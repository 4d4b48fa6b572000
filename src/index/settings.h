#pragma once

#include <optional>
#include <tuple>

#include "ninecell/config.h"

namespace ninecell::detail {

/// All that it takes to make an index again, empty.
template <int D, class T>
struct Settings {
  Structure structure;  ///< As it was asked for. In layers, that of the movers.
  Config<D, T> config;
  std::optional<Structure> scenery{};  ///< Only layers have one.

  [[nodiscard]] bool has_space_of(const Config<D, T>& other) const {
    return config.period == other.period && config.geographic == other.geographic;
  }

  /// Whether one index can be a copy of the other. The usual radius is copied with the items.
  [[nodiscard]] bool is_like(const Settings& other) const {
    const auto fixed = [](const Settings& settings) {
      const Config<D, T>& given = settings.config;
      const TreeConfig<T>& tree = given.tree;
      return std::tie(settings.structure, settings.scenery, given.bounds, given.cell_size,
                      given.crowd_threshold, given.id_limit, tree.build, tree.leaf_capacity,
                      tree.max_depth, tree.min_node_size, tree.max_node_size, tree.looseness,
                      tree.merge);
    };
    return has_space_of(other.config) && fixed(*this) == fixed(other);
  }
};

/// Plain, periodic, geographic or layered, as the settings say.
template <int D, class T>
Result<IndexPtr<D, T>> make_like(const Settings<D, T>& settings);

}  // namespace ninecell::detail
