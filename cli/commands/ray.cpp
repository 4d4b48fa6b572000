#include <optional>
#include <vector>

#include "cli/indexing.h"
#include "cli/input.h"
#include "cli/report.h"
#include "cli/results.h"

namespace ninecell::cli {
namespace {

struct RayOptions {
  SharedOptions shared;
  std::vector<double> from;
  std::vector<double> direction;
  std::optional<double> radius;
  double max_t = kInfinity<double>;
  bool all = false;
};

void run_ray(const RayOptions& options) {
  const SharedOptions& shared = options.shared;
  Results results(shared, "id", "t");
  const io::Dataset data = read_input(shared);
  with_dimensions(data, [&]<int D>() {
    const Sphere<D, double> start{to_point<D>(options.from, "--from"), options.radius.value_or(0)};
    const Sweep<D, double> sweep(start, to_point<D>(options.direction, "--direction"),
                                 options.max_t);
    if (sweep.direction == Point<D, double>{})
      require(Status(Code::kInvalidArgument, "--direction is zero"));
    const auto index = build_index<D>(shared, data, 0, make_executor(shared).get());
    if (options.all) {
      Buffer<Hit<double>> hits;
      require(index->all_hits(sweep, hits));
      for (const auto& [id, t] : hits) results.row(data.label(id), t);
    } else if (const auto hit = require(index->first_hit(sweep))) {
      results.row(data.label(hit->id), hit->t);
    }
  });
  results.commit();
}

}  // namespace

void add_ray_command(Program& program) {
  Command& command = program.add("ray", "Find the first item, or all, that a ray hits");
  RayOptions& options = command.runs(run_ray);
  command.option("--from", "X,Y[,Z]", "Where the ray starts", options.from).required = true;
  command.option("--direction", "DX,DY[,DZ]", "Where it goes as t grows by 1", options.direction)
      .required = true;
  command.flag("--all", "List every hit, nearest first", options.all);
  command.option("--max-t", "T", "Where it ends (default: never)", options.max_t);
  add_distance_option(command, options.shared, "--radius",
                      "Sweep a ball of this radius, as points need to be hit", options.radius);
  add_query_options(command, options.shared);
  refuse_space_options(command, "a ray needs plain space");
  command.details =
      "Prints id,t. The hit is at from + t * direction, so t is a distance if the direction has\n"
      "length 1. A ray that starts inside a box hits it at 0.";
  command.examples = {"ninecell ray walls.csv --from -5,2 --direction 1,0",
                      "ninecell ray scan.ply --from 0,0,2 --direction 1,0,-1 --radius 0.1 --all"};
}

}  // namespace ninecell::cli
