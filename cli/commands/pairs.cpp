#include <cmath>
#include <optional>

#include "cli/indexing.h"
#include "cli/input.h"
#include "cli/report.h"
#include "cli/results.h"

namespace ninecell::cli {
namespace {

struct PairsOptions {
  SharedOptions shared;
  std::optional<double> radius;
  SecondFile with;
};

// A box that holds everything within `radius` of `box`, with room to spare for rounding.
template <int D>
Box<D, double> surroundings(Box<D, double> box, double radius, const std::vector<double>& period) {
  for (int axis = 0; axis < D; ++axis) {
    const double wrap = period.empty() ? 0 : period[axis];
    const double scale = radius + wrap + std::abs(box.min[axis]) + std::abs(box.max[axis]);
    const double margin = radius + scale * 1e-14 + 1e-150;
    box.min[axis] -= margin;
    box.max[axis] += margin;
  }
  return box;
}

// The pairs within one file, or between two. No way of listing them holds them all.
template <int D>
class PairSearch {
 public:
  PairSearch(const PairsOptions& options, const io::Dataset& first, const io::Dataset& second)
      : shared_(options.shared),
        radius_(options.radius.value_or(0)),
        first_(first),
        second_(second),
        executor_(make_executor(shared_)),
        index_(build_index<D>(shared_, second, radius_, executor_.get())) {
    const bool by_item = shared_.sort && !shared_.count;
    if (is_join() && !by_item) joined_ = build_index<D>(shared_, first, radius_, executor_.get());
  }

  [[nodiscard]] std::uint64_t count() const {
    const io::Progress progress("Counting");
    const PairOptions<D, double> options{.executor = executor_.get()};
    return require(is_join() ? joined_->count_join(*index_, radius_, options)
                             : index_->count_pairs(radius_, options));
  }

  void list(Results& results) const {
    auto progress = results.progress("Pairing", results.shows_progress() ? count() : 0);
    const auto print = [&](const Pair& pair) {
      progress.set(results.rows());
      return results.row(first_.label(pair.a), second_.label(pair.b), distance(pair.a, pair.b));
    };
    require(is_join() ? joined_->join(*index_, radius_, print) : index_->pairs(radius_, print));
  }

  // One query for each item in turn gives the order without sorting all the pairs.
  void list_in_order(Results& results) const {
    auto progress = results.progress("Pairing", first_.size());
    Buffer<Id> near;
    for (Id a = 0; a < first_.size() && results.ok(); ++a) {
      progress.set(a);
      const Box<D, double> box = first_.shapes<D>()[a];
      require(
          first_.has_boxes
              ? index_->query(surroundings(box, radius_, shared_.period), near, {.sorted = true})
              : index_->query(Sphere<D, double>{box.min, radius_}, near, {.sorted = true}));
      for (const Id b : near) {
        if (!is_join() && b <= a) continue;
        const double apart = distance(a, b);
        if (apart <= radius_) results.row(first_.label(a), second_.label(b), apart);
      }
    }
  }

 private:
  [[nodiscard]] bool is_join() const { return &first_ != &second_; }

  [[nodiscard]] double distance(Id a, Id b) const {
    return index_->distance(first_.shapes<D>()[a], second_.shapes<D>()[b]);
  }

  const SharedOptions& shared_;
  double radius_;
  const io::Dataset& first_;
  const io::Dataset& second_;
  std::unique_ptr<Executor> executor_;
  IndexPtr<D, double> index_;   // Of the second file, which may be the first.
  IndexPtr<D, double> joined_;  // Of the first, for a join.
};

void run_pairs(const PairsOptions& options) {
  const SharedOptions& shared = options.shared;
  Results results(shared, "a", "b", "distance");
  const io::Dataset first = read_input(shared);
  std::optional<io::Dataset> other;
  if (options.with.path) other = read_second_input(shared, options.with, first);
  const io::Dataset& second = other ? *other : first;

  if (!options.radius && !first.has_boxes && !second.has_boxes) {
    throw io::UsageError("points need --radius; --radius 0 finds those that coincide");
  }
  if (other && (first.has_boxes || second.has_boxes)) {
    notify(
        "--with matches boxes, so a polygon counts as the box around it; for the points that are "
        "truly inside, use within --polygons");
  }
  if (options.radius > 0) warn_of_plane_degrees(shared, first);

  with_dimensions(first, [&]<int D>() {
    const PairSearch<D> search(options, first, second);
    if (shared.count) {
      results.count(search.count());
    } else if (shared.sort) {
      search.list_in_order(results);
    } else {
      search.list(results);
    }
  });
  results.commit();
}

}  // namespace

void add_pairs_command(Program& program) {
  Command& command =
      program.add("pairs", "List the pairs of items within a distance of each other");
  PairsOptions& options = command.runs(run_pairs);
  add_distance_option(command, options.shared, "--radius",
                      "The greatest distance. Without it, boxes pair if they touch",
                      options.radius);
  add_second_file_options(command, "--with", "Pair each item of FILE with those of OTHER",
                          options.with);
  add_query_options(command, options.shared);
  add_space_options(command, options.shared);
  command.details =
      "Prints a,b,distance, each pair once. a is the earlier row or, with --with, from FILE.";
  command.examples = {"ninecell pairs scan.ply --radius 0.05 --count",
                      "ninecell pairs airports.csv --geo --radius 10km --id icao -o close.csv",
                      "ninecell pairs homes.csv --with shops.csv --radius 500 --sort",
                      "ninecell pairs countries.geojson --id NAME"};
}

}  // namespace ninecell::cli
