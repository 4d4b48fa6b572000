#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <vector>

#include "frame/report.h"

namespace ninecell::bench {
namespace {

constexpr const char* kMeanFormat = "{:<26} {:>8} {:<14} {:>5} {:>8} {:>8}  {}\n";

/// The cases of one group at one size, on one structure.
struct Series {
  const Target* target = nullptr;
  std::vector<double> ratios;

  [[nodiscard]] double least() const { return std::ranges::min(ratios); }
  [[nodiscard]] double mean() const {
    double sum = 0;
    for (const double ratio : ratios) sum += std::log(ratio);
    return std::exp(sum / static_cast<double>(ratios.size()));
  }
};

const char* verdict(bool met) { return met ? "met" : "MISSED"; }

std::string describe_target(const Series& series, bool is_best) {
  const Target* target = series.target;
  if (target == nullptr || (target->structure.empty() && !is_best)) return "";
  return fmt::format("{:g}x{}: {}", target->mean,
                     target->least > 0 ? fmt::format(", none under {:g}x", target->least) : "",
                     verdict(series.mean() >= target->mean && series.least() >= target->least));
}

void print_means(std::span<const Line> lines) {
  std::map<std::tuple<std::string, std::size_t>, std::map<std::string, Series>> groups;
  for (const Line& line : lines) {
    if (!line.peer) continue;
    Series& series = groups[{line.of.workload + " " + line.of.group, line.of.n}][line.ours.name];
    series.target = line.target();
    series.ratios.push_back(line.ratio());
  }
  if (groups.empty()) return;

  fmt::print("\nGeometric means of the ratios\n");
  fmt::print(kMeanFormat, "workload", "n", "ours", "cases", "mean", "least", "target");
  for (const auto& [group, structures] : groups) {
    double best = 0;
    for (const auto& [name, series] : structures) {
      if (series.target != nullptr) best = std::max(best, series.mean());
    }
    for (const auto& [name, series] : structures) {
      fmt::print(kMeanFormat, std::get<0>(group), std::get<1>(group), name, series.ratios.size(),
                 fmt::format("{:.2f}x", series.mean()), fmt::format("{:.2f}x", series.least()),
                 describe_target(series, series.mean() >= best));
    }
  }
}

void print_figures(std::span<const Figure> figures) {
  if (!figures.empty()) fmt::print("\nOther figures\n");
  for (const auto& [label, value, at_least, at_most] : figures) {
    fmt::print("{:<84} {:>8.2f}", label, value);
    if (at_least) fmt::print("  at least {:g}: {}", *at_least, verdict(value >= *at_least));
    if (at_most) fmt::print("  at most {:g}: {}", *at_most, verdict(value <= *at_most));
    fmt::print("\n");
  }
}

void print_losses(std::span<const Line> lines) {
  const auto is_lost = [](const Line& line) { return line.peer && line.ratio() < 1; };
  const auto lost = std::ranges::count_if(lines, is_lost);
  if (lost == 0) return;
  fmt::print("\nSlower than the fastest peer: {} of {}\n", lost, lines.size());
  for (const Line& line : lines) {
    if (is_lost(line)) print_line(line);
  }
}

}  // namespace

void print_summary(std::span<const Line> lines, std::span<const Figure> figures) {
  print_means(lines);
  print_figures(figures);
  print_losses(lines);
}

}  // namespace ninecell::bench
