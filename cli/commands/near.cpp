#include <algorithm>
#include <optional>
#include <vector>

#include "cli/indexing.h"
#include "cli/input.h"
#include "cli/report.h"
#include "cli/results.h"

namespace ninecell::cli {
namespace {

/// The most queries, and the most answers, held at once. One query may have more answers.
constexpr std::size_t kChunkQueries = std::size_t{1} << 16;
constexpr std::uint64_t kChunkAnswers = std::uint64_t{1} << 20;

struct NearOptions {
  SharedOptions shared;
  std::vector<double> at;
  SecondFile queries;
  std::optional<double> radius;
  std::optional<std::uint64_t> k;
};

template <int D>
class NearSearch {
 public:
  NearSearch(const NearOptions& options, const io::Dataset& data, Results& results)
      : options_(options),
        data_(data),
        results_(results),
        k_(std::min<std::uint64_t>(options.k.value_or(UINT64_MAX), data.size())),
        executor_(make_executor(options.shared)),
        index_(build_index<D>(options.shared, data, options.radius.value_or(0), executor_.get())),
        limits_{.max_distance = options.radius.value_or(kInfinity<double>),
                .executor = executor_.get()} {}

  void around(const Point<D, double>& at) {
    Buffer<Neighbor<double>> neighbors;
    require(index_->nearest(at, k_, neighbors, limits_));
    for (const auto& [id, distance] : neighbors) results_.row(data_.label(id), distance);
  }

  void around_each(const io::Dataset& queries) {
    auto progress = results_.progress("Searching", queries.size());
    for (std::size_t first = 0; first < queries.size() && results_.ok(); first += kChunkQueries) {
      count_answers(queries, first, std::min(kChunkQueries, queries.size() - first));
      for (std::size_t begin = 0, end = 0; begin < counts_.size() && results_.ok(); begin = end) {
        progress.set(first + begin);
        std::uint64_t answers = counts_[end++];
        while (end < counts_.size() && answers + counts_[end] <= kChunkAnswers) {
          answers += counts_[end++];
        }
        if (options_.shared.count) {
          results_.count(answers);
        } else {
          list_answers(queries, first + begin, end - begin);
        }
      }
    }
  }

 private:
  // Counting first is cheap, and tells how many queries fit in a chunk.
  void count_answers(const io::Dataset& queries, std::size_t first, std::size_t count) {
    counts_.assign(count, k_);
    if (!options_.radius || (options_.k && !options_.shared.count)) return;
    std::vector<Sphere<D, double>> spheres(count);
    for (std::size_t i = 0; i < count; ++i) {
      spheres[i] = {queries.shapes<D>().min()[first + i], *options_.radius};
    }
    Buffer<std::uint64_t> in_range;
    require(index_->count(spheres, in_range, {.executor = executor_.get()}));
    for (std::size_t i = 0; i < count; ++i) counts_[i] = std::min(counts_[i], in_range[i]);
  }

  void list_answers(const io::Dataset& queries, std::size_t first, std::size_t count) {
    const Strided<Point<D, double>> points(&queries.coordinates[first * D], count);
    require(index_->nearest(points, k_, rows_, limits_));
    for (std::size_t i = 0; i < count; ++i) {
      const io::Label query = queries.label(first + i);
      for (const auto& [id, distance] : rows_[i]) results_.row(query, data_.label(id), distance);
    }
  }

  const NearOptions& options_;
  const io::Dataset& data_;
  Results& results_;
  std::uint64_t k_;
  std::unique_ptr<Executor> executor_;
  IndexPtr<D, double> index_;
  NearestOptions<D, double> limits_;
  std::vector<std::uint64_t> counts_;
  Rows<Neighbor<double>> rows_;
};

void run_near(const NearOptions& options) {
  const SharedOptions& shared = options.shared;
  const bool many = options.queries.path.has_value();
  if (many != options.at.empty()) throw io::UsageError("near needs either --at or --queries");
  if (!options.radius && !options.k) throw io::UsageError("near needs --radius, -k or both");

  Results results =
      many ? Results(shared, "query", "id", "distance") : Results(shared, "id", "distance");
  const io::Dataset data = read_input(shared);
  const io::Dataset queries =
      many ? read_second_input(shared, options.queries, data) : io::Dataset();
  if (queries.has_boxes) {
    throw io::DataError(queries.name + ": --queries takes points; for boxes, use pairs --with");
  }
  warn_of_plane_degrees(shared, data);

  with_dimensions(data, [&]<int D>() {
    if (many) return NearSearch<D>(options, data, results).around_each(queries);
    const auto at = to_point<D>(options.at, "--at");
    NearSearch<D>(options, data, results).around(at);
  });
  results.commit();
}

}  // namespace

void add_near_command(Program& program) {
  Command& command = program.add("near", "List the items near a point, or near each of many");
  NearOptions& options = command.runs(run_near);
  command.option("--at", "X,Y[,Z]", "Search around this point", options.at);
  add_second_file_options(command, "--queries", "Search around each point of OTHER",
                          options.queries);
  add_distance_option(command, options.shared, "--radius", "The greatest distance", options.radius);
  command.option("-k", "K", "The most items to list for a point", options.k);
  add_query_options(command, options.shared);
  add_space_options(command, options.shared);
  command.details =
      "Prints id,distance or, with --queries, query,id,distance. The nearest comes first, and of\n"
      "two equally near, the earlier row.";
  command.examples = {"ninecell near points.csv --at -3,4 --radius 10",
                      "ninecell near airports.csv --geo --at 2.35,48.85 -k 5 --id icao",
                      "ninecell near target.ply --queries source.ply -k 1 -o matches.csv"};
}

}  // namespace ninecell::cli
