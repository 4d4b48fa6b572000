#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "cli/options.h"
#include "cli/report.h"
#include "io/progress.h"
#include "ninecell/analysis.h"

namespace ninecell::cli {

/// The options that `cluster` and `draw` share.
struct Clustering {
  std::optional<double> radius;
  std::optional<std::uint64_t> min_points;

  /// Throws `UsageError` unless they agree. `radius_option` is the name of that option.
  void check(const std::string& radius_option) const {
    if (min_points && !radius) throw io::UsageError("--min-points needs " + radius_option);
    if (min_points == 0U) throw io::UsageError("--min-points must be at least 1");
  }

  template <int D>
  Clusters find(const Index<D, double>& index, Executor* executor) const {
    const io::Progress progress("Clustering");
    Clusters clusters;
    require(
        find_clusters(index, *radius, min_points.value_or(1), clusters, {.executor = executor}));
    return clusters;
  }
};

/// Returns the option that gives the radius.
inline Option& add_clustering_options(Command& command, SharedOptions& shared, std::string name,
                                      std::string help, Clustering& clustering) {
  Option& radius =
      add_distance_option(command, shared, std::move(name), std::move(help), clustering.radius);
  command.option("--min-points", "M",
                 "Only an item with M in range, itself included, extends\n"
                 "a cluster (default: 1)",
                 clustering.min_points);
  return radius;
}

}  // namespace ninecell::cli
