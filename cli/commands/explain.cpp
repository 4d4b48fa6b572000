#include "draw/explain/explain.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/draw/picture_options.h"
#include "cli/indexing.h"
#include "cli/report.h"
#include "io/output.h"
#include "io/path.h"

namespace ninecell::cli {
namespace {

struct ExplainOptions {
  SharedOptions shared;
  PictureOptions picture;
  std::optional<std::uint64_t> leaf_capacity;
};

/// The library's own leaf capacity would leave a small file in one leaf, with nothing to see.
std::uint32_t leaf_capacity_for(const ExplainOptions& options, std::size_t items) {
  const std::uint64_t by_default =
      std::clamp<std::uint64_t>(items / 16, 2, TreeConfig<double>().leaf_capacity);
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(options.leaf_capacity.value_or(by_default), UINT32_MAX));
}

std::string label_of(const io::Dataset& data, Id id) {
  const std::string label = io::to_string(data.label(id));
  const bool is_blank = label.find_first_not_of(" \t\r\n") == std::string::npos;
  return is_blank ? fmt::format("Row {}", data.row(id)) : label;
}

template <int D>
DrawnQuery<D, double> query_from(const io::Dataset& data, const PictureOptions& picture) {
  if (picture.has_query()) return picture.query<D>();
  return NearestQuery<D, double>{data.shapes<D>()[data.size() / 2].min,
                                 std::min<std::size_t>(5, (data.size() + 1) / 2)};
}

/// The lesson borrows `query`.
template <int D>
draw::Lesson<D> lesson_from(const io::Dataset& data, const DrawnQuery<D, double>& query,
                            const ExplainOptions& options) {
  const PictureOptions& picture = options.picture;
  const std::uint32_t leaf_capacity = leaf_capacity_for(options, data.size());
  const Structure asked = structure_named(options.shared.index);
  draw::Lesson<D> lesson{
      .title = io::to_path(data.name).filename().string(),
      .summary =
          "Each structure narrows the search in its own way. They share one exact test, so "
          "they give one answer.",
      .items = data.shapes<D>(),
      .label = [&data](Id id) { return label_of(data, id); },
      .query = draw::request_of(query),
      .config = make_config<D>(options.shared, picture.radius.value_or(0)),
      .first_tab = asked == Structure::kAuto ? Structure::kGrid : asked,
      .along = picture.axis(D)};
  lesson.config.tree.leaf_capacity = leaf_capacity;
  lesson.config.crowd_threshold = leaf_capacity;
  if (D == 3) {
    lesson.summary +=
        fmt::format(" The data is 3D, seen along {}.", "xyz"[static_cast<int>(lesson.along)]);
  }
  return lesson;
}

void run_explain(const ExplainOptions& options) {
  const SharedOptions& shared = options.shared;
  options.picture.check();
  if (options.leaf_capacity == 0U) throw io::UsageError("--leaf-capacity must be at least 1");
  if (shared.file.empty() &&
      (options.picture.has_query() || shared.cell_size || options.leaf_capacity)) {
    throw io::UsageError("the built-in lessons have their own queries and sizes; give a FILE");
  }

  io::Output output(shared.output);
  if (shared.file.empty()) {
    output.write(require(draw::explain_built_in_lessons()));
  } else {
    const io::Dataset data = read_input(shared);
    if (data.size() == 0) throw io::DataError(data.name + ": there are no items to explain");
    with_dimensions(data, [&]<int D>() {
      const DrawnQuery<D, double> query = query_from<D>(data, options.picture);
      output.write(require(draw::explain(lesson_from<D>(data, query, options))));
    });
  }
  output.commit();
}

}  // namespace

void add_explain_command(Program& program) {
  Command& command = program.add("explain", "Write a page that steps through a query");
  ExplainOptions& options = command.runs(run_explain);
  add_picture_options(command, options.shared, options.picture);
  command.option("--leaf-capacity", "N",
                 "The most items in a leaf, or in a hybrid's plain cell\n"
                 "(default: from the number of items)",
                 options.leaf_capacity);
  add_output_option(command, options.shared);
  add_input_options(command, options.shared).required = false;
  add_index_options(command, options.shared);
  command.details =
      "Writes one self-contained HTML page, with a tab for each structure; --index says\n"
      "which is open at first. Without FILE it has five lessons. Without a query it\n"
      "asks for the items nearest to the middle row.";
  command.examples = {
      "ninecell explain -o lessons.html",
      "ninecell explain airports.csv --at 2.35,48.85 --radius 1 --id icao -o paris.html"};
}

}  // namespace ninecell::cli
