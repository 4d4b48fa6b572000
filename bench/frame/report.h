#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "frame/case.h"
#include "frame/race.h"

namespace ninecell::bench {

/// One structure in one case.
struct Line {
  Case of;
  Timing ours;
  std::optional<Timing> peer;  ///< The fastest.
  std::optional<Timing> reference;
  std::string remark;

  /// How many times faster we are; 0 without a peer.
  [[nodiscard]] double ratio() const { return peer ? peer->median_ns / ours.median_ns : 0; }
  /// Null if the case sets none for this structure at this size.
  [[nodiscard]] const Target* target() const;
};

/// A measurement that is not a ratio to the fastest peer, such as bytes a point.
struct Figure {
  std::string label;
  double value = 0;
  std::optional<double> at_least{};
  std::optional<double> at_most{};
};

double geometric_mean(std::span<const double> values);

/// As in "12.3 ms".
std::string format_time(double nanoseconds);

void print_heading();
std::string format_line(const Line& line);
/// A Markdown table of geometric means, with a row for each topic and size.
std::string overview(std::span<const Line> lines);
/// All that docs/performance.md quotes: the overview, the targets, floors, worst ticks, other
/// figures, the cases we lose, and each workload's seconds.
std::string summarize(std::span<const Line> lines, std::span<const Figure> figures,
                      std::span<const Figure> durations);
void write_csv(std::span<const Line> lines, const std::filesystem::path& path);

}  // namespace ninecell::bench
