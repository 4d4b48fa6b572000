#include <string>

#include "cli/clustering.h"
#include "cli/indexing.h"
#include "cli/input.h"
#include "cli/results.h"

namespace ninecell::cli {
namespace {

struct ClusterOptions {
  SharedOptions shared;
  Clustering clustering;
};

void run_cluster(const ClusterOptions& options) {
  const SharedOptions& shared = options.shared;
  options.clustering.check("--radius");
  Results results(shared, "id", "cluster");
  const io::Dataset data = read_input(shared);
  if (options.clustering.radius > 0) warn_of_plane_degrees(shared, data);
  with_dimensions(data, [&]<int D>() {
    const auto executor = make_executor(shared);
    const auto index = build_index<D>(shared, data, *options.clustering.radius, executor.get());
    for (const auto [id, cluster] : options.clustering.find(*index, executor.get())) {
      if (!results.row(data.label(id), std::to_string(cluster))) break;
    }
  });
  results.commit();
}

}  // namespace

void add_cluster_command(Program& program) {
  Command& command = program.add("cluster", "Group the items that chains of near ones connect");
  ClusterOptions& options = command.runs(run_cluster);
  add_clustering_options(command, options.shared, "--radius", "The longest link in a cluster",
                         options.clustering)
      .required = true;
  add_query_options(command, options.shared);
  add_space_options(command, options.shared);
  command.details =
      "Prints id,cluster for every item, in the file's order. Clusters are numbered from 0,\n"
      "and -1 is noise. This is DBSCAN, or without --min-points friends-of-friends.";
  command.examples = {"ninecell cluster stars.csv --radius 3",
                      "ninecell cluster airports.csv --geo --radius 25km --min-points 5 --id icao"};
}

}  // namespace ninecell::cli
