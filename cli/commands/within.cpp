#include <vector>

#include "cli/indexing.h"
#include "cli/input.h"
#include "cli/report.h"
#include "cli/results.h"

namespace ninecell::cli {
namespace {

struct WithinOptions {
  SharedOptions shared;
  std::vector<double> box;
};

void run_within(const WithinOptions& options) {
  const SharedOptions& shared = options.shared;
  Results results(shared, "id");
  const io::Dataset data = read_input(shared);
  with_dimensions(data, [&]<int D>() {
    const auto box = to_box<D>(options.box, "--box");
    const auto index = build_index<D>(shared, data, 0, make_executor(shared).get());
    Buffer<Id> hits;
    require(index->query(box, hits, {.sorted = shared.sort}));
    for (const Id id : hits) results.row(data.label(id));
  });
  results.commit();
}

}  // namespace

void add_within_command(Program& program) {
  Command& command = program.add("within", "List the items that touch a box");
  WithinOptions& options = command.runs(run_within);
  command
      .option("--box", "MINX,MINY[,MINZ],MAXX,MAXY[,MAXZ]", "The box, edges included", options.box)
      .required = true;
  add_query_options(command, options.shared);
  add_space_options(command, options.shared);
  command.details =
      "Prints id. With --geo, a west edge beyond the east one crosses the antimeridian.";
  command.examples = {"ninecell within airports.csv --box 5,45,15,55 --id icao",
                      "ninecell within scan.ply --box -1,-1,0,1,1,inf --count"};
}

}  // namespace ninecell::cli
