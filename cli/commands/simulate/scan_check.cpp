#include "cli/commands/simulate/scan_check.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>

#include "cli/report.h"

namespace ninecell::cli {
namespace {

constexpr std::size_t kLargestSample = 1000;
constexpr std::size_t kSmallestSample = 32;
/// The sample shrinks to keep the scan to about this many distances.
constexpr std::size_t kScanBudget = 200'000'000;

struct CandidateCounter final : Observer<2, float> {
  void tested(std::span<const Id> candidates) override { count += candidates.size(); }
  std::size_t count = 0;
};

std::vector<Id> scan_around(const std::vector<Point2f>& positions, Id subject, float radius) {
  const Point2f at = positions[subject];
  const float surely_beyond = radius * radius * 1.001F;  // Spares most points the square root.
  std::vector<Id> found;
  for (Id id = 0; const Point2f& other : positions) {
    const float square = (other.x - at.x) * (other.x - at.x) + (other.y - at.y) * (other.y - at.y);
    if (square <= surely_beyond && std::sqrt(square) <= radius && id != subject)
      found.push_back(id);
    ++id;
  }
  return found;
}

}  // namespace

ScanCheck check_against_scan(const Index2f& index, const std::vector<Point2f>& positions,
                             float radius, const Rows<Id>& lists, Executor& executor) {
  if (lists.size() != positions.size()) throw io::DataError("some objects have no neighbour list");
  ScanCheck check;
  check.objects = std::min(lists.size(),
                           std::clamp(kScanBudget / lists.size(), kSmallestSample, kLargestSample));
  const auto sampled = [&](std::size_t i) { return lists[i * lists.size() / check.objects]; };

  std::vector<std::vector<Id>> expected(check.objects);
  const auto start = std::chrono::steady_clock::now();
  executor.parallel_for(check.objects, [&](std::size_t i) {
    expected[i] = scan_around(positions, sampled(i).subject(), radius);
  });
  check.scan_seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  CandidateCounter counter;
  Buffer<Id> hits;
  std::size_t total_hits = 0;
  for (std::size_t i = 0; i < check.objects; ++i) {
    const Row<Id> row = sampled(i);
    std::vector<Id> listed(row.begin(), row.end());
    std::ranges::sort(listed);
    if (listed != expected[i]) {
      throw io::DataError("the index and the scan differ on object " +
                          std::to_string(row.subject()));
    }
    require(index.query(Sphere2f{positions[row.subject()], radius}, hits, {.observer = &counter}));
    total_hits += hits.size();
  }
  // A query around an object also finds that object.
  check.candidates = static_cast<double>(counter.count) / static_cast<double>(check.objects) - 1;
  check.hits = static_cast<double>(total_hits) / static_cast<double>(check.objects) - 1;
  return check;
}

}  // namespace ninecell::cli
