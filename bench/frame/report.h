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

/// As in "12.3 ms".
std::string format_time(double nanoseconds);

void print_heading();
void print_line(const Line& line);
/// The geometric means beside their targets, the other figures, and the cases we lose.
void print_summary(std::span<const Line> lines, std::span<const Figure> figures);
void write_csv(std::span<const Line> lines, const std::filesystem::path& path);

}  // namespace ninecell::bench
