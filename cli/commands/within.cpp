#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/commands/within/polygon_file.h"
#include "cli/indexing.h"
#include "cli/input.h"
#include "cli/report.h"
#include "cli/results.h"
#include "ninecell/analysis.h"

namespace ninecell::cli {
namespace {

struct WithinOptions {
  SharedOptions shared;
  std::vector<double> box;
  std::optional<std::string> polygons;
  std::optional<std::string> polygons_id;
};

void list_in_box(const WithinOptions& options) {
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

/// Points in 3D are seen from above.
IndexPtr<2, double> index_in_plane(const SharedOptions& shared, const io::Dataset& data,
                                   Executor* executor) {
  if (data.has_boxes) {
    throw io::UsageError(data.name + ": --polygons is for points, but this file holds boxes");
  }
  if (data.dimensions == 3) notify(data.name + ": --polygons uses only the first two axes");
  return build_index<2>(shared, data, 0, executor);
}

void list_in_polygons(const WithinOptions& options) {
  const SharedOptions& shared = options.shared;
  if (!shared.period.empty()) throw io::UsageError("--polygons and --period exclude each other");
  if (options.polygons == "-" && shared.file == "-") {
    throw io::UsageError("only one of the files can be standard input");
  }
  Results results(shared, "id", "polygon");
  const PolygonFile file =
      read_polygons(*options.polygons, options.polygons_id, shared.read.skip_invalid);
  const io::Dataset data = read_input(shared);
  const auto executor = make_executor(shared);
  const auto index = index_in_plane(shared, data, executor.get());
  Rows<Id> hits;
  require(points_in_polygons(*index, file.polygons(), hits, {.executor = executor.get()}));

  std::vector<std::pair<Id, Id>> to_sort;
  for (const Row<Id>& row : hits) {
    for (const Id id : row) {
      if (shared.sort) {
        to_sort.emplace_back(id, row.subject());
      } else {
        results.row(data.label(id), file.label(row.subject()));
      }
    }
  }
  std::ranges::sort(to_sort);
  for (const auto& [id, polygon] : to_sort) results.row(data.label(id), file.label(polygon));
  results.commit();
}

void run_within(const WithinOptions& options) {
  if (options.box.empty() != options.polygons.has_value()) {
    throw io::UsageError("give one of --box and --polygons");
  }
  if (options.polygons_id && !options.polygons)
    throw io::UsageError("--polygons-id needs --polygons");
  options.polygons ? list_in_polygons(options) : list_in_box(options);
}

}  // namespace

void add_within_command(Program& program) {
  Command& command = program.add("within", "List the items that touch a box, or lie in polygons");
  WithinOptions& options = command.runs(run_within);
  command.option("--box", "MINX,MINY[,MINZ],MAXX,MAXY[,MAXZ]", "The box, edges included",
                 options.box);
  command.option("--polygons", "SHAPES", "A GeoJSON file of polygons, edges included",
                 options.polygons);
  command.option("--polygons-id", "NAME", "The property that names each polygon",
                 options.polygons_id);
  add_query_options(command, options.shared);
  add_space_options(command, options.shared);
  command.details =
      "Prints id. With --geo, a west edge beyond the east one crosses the antimeridian.\n"
      "With --polygons it prints id,polygon, for each point and each polygon that holds it.";
  command.examples = {
      "ninecell within airports.csv --box 5,45,15,55 --id icao",
      "ninecell within scan.ply --box -1,-1,0,1,1,inf --count",
      "ninecell within airports.csv --polygons countries.geojson --polygons-id NAME"};
}

}  // namespace ninecell::cli
