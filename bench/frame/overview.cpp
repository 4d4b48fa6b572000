#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "contenders/structures.h"
#include "frame/report.h"

namespace ninecell::bench {
namespace {

/// One row of the overview.
struct Topic {
  std::set<std::size_t> sizes;
  std::set<std::string> peers;
  std::map<std::string, std::vector<double>, std::less<>> ratios;  ///< By structure.

  void add(const Line& line, const Timing& peer) {
    sizes.insert(line.of.n);
    peers.insert(peer.name);
    ratios[line.ours.name].push_back(peer.median_ns / line.ours.median_ns);
  }

  [[nodiscard]] std::string cells() const {
    std::string text = std::to_string(*sizes.begin());
    if (sizes.size() > 1) text += fmt::format(" to {}", *sizes.rbegin());
    text += fmt::format(" | {} |", fmt::join(peers, ", "));
    for (const OurStructure<2>& structure : kStructures<2>) {
      const auto found = ratios.find(structure.name);
      text +=
          found == ratios.end() ? " |" : fmt::format(" {:.3g} |", geometric_mean(found->second));
    }
    return text;
  }
};

std::string topic_of(const Case& of) {
  const std::string workload = of.workload == "tree_tick" ? "tick" : of.workload;
  const std::string& part = of.topic.empty() ? of.group : of.topic;
  return part.empty() ? workload : workload + ", " + part;
}

}  // namespace

std::string overview(std::span<const Line> lines) {
  std::map<std::pair<std::string, std::size_t>, Topic> topics;
  for (const Line& line : lines) {
    if (std::ranges::count(kStructures<2>, line.ours.name, &OurStructure<2>::name) == 0) continue;
    const std::string name = topic_of(line.of);
    const std::size_t n = line.of.has_own_size ? 0 : line.of.n;
    if (line.peer) topics[{name, n}].add(line, *line.peer);
    if (line.reference) topics[{name + ", against one peer", n}].add(line, *line.reference);
  }
  if (topics.empty()) return "";

  std::string text = "| Workload | Items | Peer |";
  std::string rule = "|---|---|---|";
  for (const OurStructure<2>& structure : kStructures<2>) {
    text += fmt::format(" {} |", structure.name);
    rule += "---:|";
  }
  text += "\n" + rule + "\n";
  for (const auto& [key, topic] : topics)
    text += fmt::format("| {} | {}\n", key.first, topic.cells());
  return text;
}

}  // namespace ninecell::bench
