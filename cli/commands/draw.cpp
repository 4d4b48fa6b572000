#include "ninecell/draw.h"

#include "cli/clustering.h"
#include "cli/commands/draw/picture_options.h"
#include "cli/indexing.h"
#include "cli/report.h"
#include "io/output.h"
#include "io/path.h"

namespace ninecell::cli {
namespace {

struct DrawCommandOptions {
  SharedOptions shared;
  PictureOptions picture;
  Clustering clustering;
  std::vector<double> from;
  std::vector<double> direction;
  std::vector<double> view;
  std::uint64_t width = 800;
};

template <int D>
DrawnQuery<D, double> query_to_draw(const DrawCommandOptions& options) {
  if (options.from.empty()) return options.picture.query<D>();
  return Ray<D, double>{to_point<D>(options.from, "--from"),
                        to_point<D>(options.direction, "--direction")};
}

void run_draw(const DrawCommandOptions& options) {
  const SharedOptions& shared = options.shared;
  const PictureOptions& picture = options.picture;
  picture.check();
  options.clustering.check("--clusters");
  if (options.from.empty() != options.direction.empty()) {
    throw io::UsageError("--from and --direction go together");
  }
  if (!options.from.empty() && picture.has_query()) {
    throw io::UsageError("a picture shows one query: --at, --box or --from");
  }

  io::Output output(shared.output);
  const io::Dataset data = read_input(shared);
  with_dimensions(data, [&]<int D>() {
    DrawOptions<D, double> drawing{
        .query = query_to_draw<D>(options),
        .along = picture.axis(D),
        .width = static_cast<int>(std::min<std::uint64_t>(options.width, INT32_MAX)),
        .title = io::to_path(data.name).filename().string(),
        .label = [&data](Id id) { return io::to_string(data.label(id)); }};
    if (!options.view.empty()) drawing.view = to_box<D>(options.view, "--view");
    const auto executor = make_executor(shared);
    const double radius = picture.radius.value_or(options.clustering.radius.value_or(0));
    const auto index = build_index<D>(shared, data, radius, executor.get());
    Clusters clusters;
    if (options.clustering.radius) {
      clusters = options.clustering.find(*index, executor.get());
      drawing.cluster = [&](Id id) { return clusters[id].cluster; };
    }
    output.write(require(draw_svg(*index, drawing)));
  });
  output.commit();
}

}  // namespace

void add_draw_command(Program& program) {
  Command& command = program.add("draw", "Draw the cells, the items and a query as SVG");
  DrawCommandOptions& options = command.runs(run_draw);
  add_picture_options(command, options.shared, options.picture);
  command.option("--from", "X,Y[,Z]", "Where a ray starts", options.from);
  command.option("--direction", "DX,DY[,DZ]", "Where the ray points", options.direction);
  add_clustering_options(command, options.shared, "--clusters",
                         "Colour the clusters that links of up to R make", options.clustering);
  command.option("--view", "MINX,MINY[,MINZ],MAXX,MAXY[,MAXZ]", "The part to show (default: all)",
                 options.view);
  command.option("--width", "PIXELS", "From 320 to 8192 (default: 800)", options.width);
  add_output_option(command, options.shared);
  add_input_options(command, options.shared);
  add_index_options(command, options.shared);
  command.details =
      "Cells are shaded by crowding. A query adds its shape, the cells visited, the\n"
      "candidates and the hits. Very many items are shaded by density.";
  command.examples = {
      "ninecell draw airports.csv --index tree -o airports.svg",
      "ninecell draw airports.csv --at 2.35,48.85 --radius 1 --id icao -o paris.svg",
      "ninecell draw airports.csv --clusters 1 --min-points 10 -o regions.svg",
      "ninecell draw scan.ply --along y -o side.svg"};
}

}  // namespace ninecell::cli
