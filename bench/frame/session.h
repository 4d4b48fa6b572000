#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "frame/case.h"
#include "frame/options.h"
#include "frame/race.h"
#include "frame/report.h"

namespace ninecell::bench {

/// One run of the benchmark. A workload asks it which cases and contenders are wanted, and hands
/// it a race for each case.
class Session {
 public:
  explicit Session(Options options) : options_(std::move(options)) {}

  [[nodiscard]] const Options& options() const { return options_; }
  /// The sizes given with `--n`; otherwise `full`, or `quick` in a quick run.
  [[nodiscard]] std::vector<std::size_t> sizes(
      const std::vector<std::size_t>& full = {10'000, 100'000, kMillion},
      const std::vector<std::size_t>& quick = {30'000}) const;
  /// A number of queries or ticks, cut down in a quick run.
  [[nodiscard]] std::size_t scaled(std::size_t count) const;

  [[nodiscard]] bool includes(const std::string& workload) const;
  /// Whether the filters admit a case. Ask before making its scene.
  [[nodiscard]] bool wants(const Case& of);
  /// Whether a contender should take part. Ask before building it.
  [[nodiscard]] bool admits(const Case& of, const std::string& name, Side side) const;

  /// Times a race and reports it. Throws if its contenders disagree.
  Outcome run(const Case& of, const Race& race);
  /// The two halves of `run`, for a race that serves more than one case.
  Outcome measure(const Case& of, const Race& race);
  void record(const Case& of, const Race& race, const Outcome& outcome);
  void add(Figure figure) { figures_.push_back(std::move(figure)); }

  /// Prints the summary and writes the CSV file. Throws if a filter matched nothing.
  void finish() const;

 private:
  void compare_ours(const Case& of, const Outcome& outcome);

  Options options_;
  std::vector<Line> lines_;
  std::vector<Figure> figures_;
  std::set<std::string> matched_workloads_;
  /// The (workload, scene, peer) that were far behind at the last size tried.
  std::set<std::tuple<std::string, std::string, std::string>> outpaced_;
};

}  // namespace ninecell::bench
