#include "frame/report.h"

#include <fmt/core.h>
#include <fmt/os.h>

#include <cmath>

namespace ninecell::bench {
namespace {

constexpr const char* kLineFormat =
    "{:<10} {:<34} {:>8} {:<14} {:>9}  {:<10} {:>9} {:>7} {:>6}  {}\n";

}  // namespace

const Target* Line::target() const {
  const bool is_variant = ours.name.find('/') != std::string::npos;
  for (const Target& target : of.targets) {
    const bool named = target.structure.empty() ? !is_variant : target.structure == ours.name;
    if (named && (target.n == 0 || target.n == of.n)) return &target;
  }
  return nullptr;
}

double geometric_mean(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

std::string format_time(double nanoseconds) {
  double value = nanoseconds;
  for (const char* unit : {"ns", "us", "ms"}) {
    if (value < 999.5) return fmt::format("{:.3g} {}", value, unit);
    value /= 1000;
  }
  return fmt::format("{:.3g} s", value);
}

void print_heading() {
  fmt::print(kLineFormat, "workload", "scene", "n", "ours", "time", "peer", "time", "ratio",
             "target", "");
}

std::string format_line(const Line& line) {
  const Target* target = line.target();
  return fmt::format(kLineFormat, line.of.workload, line.of.scene, line.of.n, line.ours.name,
                     format_time(line.ours.median_ns), line.peer ? line.peer->name : "",
                     line.peer ? format_time(line.peer->median_ns) : "",
                     line.peer ? fmt::format("{:.2f}x", line.ratio()) : "",
                     target != nullptr ? fmt::format("{:g}x", target->mean) : "", line.remark);
}

void write_csv(std::span<const Line> lines, const std::filesystem::path& path) {
  auto file = fmt::output_file(path.string());
  file.print("workload,scene,n,ours,ours_ns,peer,peer_ns,ratio\n");
  for (const Line& line : lines) {
    file.print("{},{},{},{},{:.1f},", line.of.workload, line.of.scene, line.of.n, line.ours.name,
               line.ours.median_ns);
    if (line.peer) {
      file.print("{},{:.1f},{:.4g}\n", line.peer->name, line.peer->median_ns, line.ratio());
    } else {
      file.print(",,\n");
    }
  }
  file.close();
}

}  // namespace ninecell::bench
