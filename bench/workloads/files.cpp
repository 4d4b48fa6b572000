// Real data: all neighbour lists from a new index, single queries, and overlapping boxes.

#include <fmt/core.h>

#include <filesystem>

#include "contenders/questions.h"
#include "io/read.h"
#include "scenes/points.h"

namespace ninecell::bench {
namespace {

struct DataFile {
  std::string name;
  std::string path;
  std::vector<std::string> columns{};
  float radius = 0;
};

/// In float, and moved so that the first item is at the origin: far from it, a float is too coarse.
template <int D>
Boxes<D> to_float(const io::Dataset& data) {
  const Shapes<D, double> shapes = data.shapes<D>();
  const Point<D, double> origin = shapes[0].min;
  Boxes<D> boxes(shapes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (int axis = 0; axis < D; ++axis) {
      boxes[i].min[axis] = static_cast<float>(shapes[i].min[axis] - origin[axis]);
      boxes[i].max[axis] = static_cast<float>(shapes[i].max[axis] - origin[axis]);
    }
  }
  return boxes;
}

template <int D>
Case file_case(const DataFile& file, const std::string& question, std::size_t n) {
  return {.workload = "files",
          .scene = fmt::format("{}-{}d-{}", file.name, D, question),
          .n = n,
          .targets = {{"auto", 2, 2, 0}},
          .group = file.name,
          .topic = question.substr(0, question.find('-')),
          .has_own_size = true};
}

template <int D>
void race_point_file(Session& session, const DataFile& file, const io::Dataset& data) {
  Points<D> points;
  for (const BoxF<D>& box : to_float<D>(data)) points.push_back(box.min);
  Random random(10);
  Points<D> queries(session.scaled(20'000));
  for (PointF<D>& query : queries) {
    query = points[random.below(points.size())];
    wander(query, file.radius, random);
  }
  const auto asking = [&](const std::string& question) {
    return file_case<D>(file, question, points.size());
  };

  if (const Case of = asking(fmt::format("lists-r{:g}", file.radius)); session.wants(of)) {
    PointField<D> field(session, of, setup_for(Use::kTick, points, file.radius));
    const Race race{.contenders = tick_contenders(field, points, file.radius, /*fresh=*/true)};
    compare_auto(session, of, session.run(of, race));
  }
  if (const Case of = asking(fmt::format("radius-r{:g}", file.radius)); session.wants(of)) {
    compare_auto(session, of, race_radius(session, of, points, queries, file.radius));
  }
  if (const Case of = asking("nearest-k10"); session.wants(of)) {
    compare_auto(session, of, NearestScene<D>(session, of, points).race_singly(of, queries, 10));
  }
}

void race_box_file(Session& session, const DataFile& file, const io::Dataset& data) {
  const Case of = file_case<2>(file, "pairs", data.size());
  if (!session.wants(of)) return;
  const Boxes<2> boxes = to_float<2>(data);
  BoxField<2> field(session, of, {.use = Use::kPairs});
  const auto run = [&](BoxIndex<2>& index) {
    index.place(boxes);
    index.find_pairs();
  };
  const Race race{.contenders = field.contenders(run, digest_pairs<2>, /*fresh=*/true)};
  compare_auto(session, of, session.run(of, race));
}

}  // namespace

void run_files(Session& session) {
  if (!session.includes("files")) return;
  const std::filesystem::path& folder = session.options().data;
  if (!std::filesystem::is_directory(folder)) {
    fmt::print(stderr, "Skipping the real files: there is no folder {}\n", folder.string());
    return;
  }

  const std::vector<DataFile> files = {
      {"airports", "points/airports.csv", {"lon", "lat"}, 0.5005F},
      {"stars", "points/stars.csv", {"3D_X", "3D_Y", "3D_Z"}, 3},
      {"autzen", "points/autzen.xyz", {}, 5.23F},
      {"lidar", "points/lidar_target.ply", {}, 0.05F},
      {"villin", "points/villin.csv", {}, 0.3507F},
      {"world_boxes", "boxes/world_boxes.csv"},
  };
  for (const DataFile& file : files) {
    const io::Dataset data =
        io::read_file((folder / file.path).string(), {.columns = file.columns});
    if (data.has_boxes) {
      race_box_file(session, file, data);
    } else if (data.dimensions == 2) {
      race_point_file<2>(session, file, data);
    } else {
      race_point_file<3>(session, file, data);
    }
  }
}

}  // namespace ninecell::bench
