// The C++ side of BatchBench.cs: the same calls on the same points, with no binding between.
#include <cstdint>
#include <vector>

#include "ninecell/ninecell.h"

namespace {

using namespace ninecell;

constexpr float kRadius = 10;

enum class Workload : int { kAssign, kNeighbors, kPairs, kAround, kSpheres, kNearest };

struct Reference {
  IndexPtr<2, float> index = make_grid<2, float>({.radius = kRadius}).value();
  std::vector<Point2f> points;
  std::vector<Point2f> centers;
  std::vector<Sphere2f> spheres;
  Rows<Id> ids;
  Rows<Neighbor<float>> nearest;
  Pairs pairs;

  Status run(Workload workload) {
    if (workload == Workload::kAssign) return index->assign(points);
    if (workload == Workload::kNeighbors) return index->neighbors(kRadius, ids);
    if (workload == Workload::kPairs) return index->pairs(kRadius, pairs);
    if (workload == Workload::kNearest) return index->nearest(centers, 4, nearest);
    return index->query(spheres, ids);
  }

  [[nodiscard]] std::int64_t checksum(Workload workload) const {
    std::int64_t sum = 0;
    if (workload == Workload::kAssign) return static_cast<std::int64_t>(index->size());
    if (workload == Workload::kPairs) {
      for (const auto [a, b] : pairs) sum += a ^ b;
    } else if (workload == Workload::kNearest) {
      for (const auto& row : nearest) {
        for (const auto& neighbor : row) sum += row.subject() ^ neighbor.id;
      }
    } else {
      for (const auto& row : ids) {
        for (const Id id : row) sum += row.subject() ^ id;
      }
    }
    return sum;
  }
};

}  // namespace

extern "C" void* reference_create(const Point2f* points, const Point2f* centers, int count) {
  auto* reference = new Reference;
  reference->points.assign(points, points + count);
  reference->centers.assign(centers, centers + count);
  for (const Point2f& center : reference->centers) reference->spheres.push_back({center, kRadius});
  return reference;
}

extern "C" void reference_run(void* reference, int workload) {
  static_cast<Reference*>(reference)->run(static_cast<Workload>(workload)).check();
}

extern "C" std::int64_t reference_checksum(const void* reference, int workload) {
  return static_cast<const Reference*>(reference)->checksum(static_cast<Workload>(workload));
}
