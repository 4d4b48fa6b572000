// The answers come from SciPy's cKDTree and NumPy, in double precision.

#include "asking.h"
#include "support/data.h"

namespace ninecell::test {
namespace {

class RealData : public ::testing::TestWithParam<const char*> {
 protected:
  void SetUp() override { NINECELL_REQUIRE_DATA(); }

  static Outcome ask(const std::string& command, const char* file, const Words& options) {
    Outcome outcome =
        run_ninecell(Words{command, data_path(file), "--index", GetParam()} + options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome;
  }

  static std::string pairs(const char* file, const char* radius, const Words& options = {}) {
    return ask("pairs", file, Words{"--radius", radius, "--count"} + options).out;
  }
};

TEST_P(RealData, Airports) {
  const char* file = "points/airports.csv";
  EXPECT_EQ(pairs(file, "0.1001"), "7943\n");
  EXPECT_EQ(pairs(file, "0.5005"), "154670\n");
  EXPECT_EQ(ask("pairs", file, {"--radius", "0.1001"}).lines().size(), 1U + 7943);
  EXPECT_EQ(ask("near", file, {"--at", "2.35,48.85", "--radius", "1", "--count"}).out, "38\n");
  EXPECT_EQ(ask("within", file, {"--box", "5,45,15,55", "--count"}).out, "815\n");

  Words nearest = ask("near", file, {"--at", "2.35,48.85", "-k", "5", "--id", "icao"}).lines();
  for (std::string& line : nearest) line.erase(line.find(','));
  EXPECT_THAT(nearest, ElementsAre("id", "LFPO", "LFPB", "LFPV", "LFFE", "LFPY"));
}

TEST_P(RealData, AirportsOnTheGlobe) {
  EXPECT_EQ(pairs("points/airports.csv", "10km", {"--geo"}), "8383\n");
  EXPECT_EQ(pairs("points/airports.csv", "25000", {"--geo"}), "45889\n");
}

TEST_P(RealData, Stars) {
  EXPECT_EQ(pairs("points/stars.csv", "1.001", {"--columns", "3D_X,3D_Y,3D_Z"}), "974\n");
  EXPECT_EQ(pairs("points/stars.csv", "3", {"--columns", "3D_X,3D_Y,3D_Z"}), "11486\n");
}

TEST_P(RealData, AirborneScan) {
  EXPECT_EQ(pairs("points/autzen.xyz", "3.006"), "304056\n");
  EXPECT_EQ(pairs("points/autzen.xyz", "5.23"), "1089569\n");
}

TEST_P(RealData, LidarScans) {
  const char* target = "points/lidar_target.ply";
  EXPECT_EQ(pairs(target, "0.02"), "12719268\n");
  EXPECT_EQ(pairs(target, "0.05"), "12859131\n");

  const Words lines =
      ask("near", target, {"--queries", data_path("points/lidar_source.ply"), "-k", "1"}).lines();
  ASSERT_EQ(lines.size(), 1U + 69792);
  double sum = 0;
  for (std::size_t i = 1; i < lines.size(); ++i)
    sum += std::stod(lines[i].substr(lines[i].rfind(',') + 1));
  EXPECT_NEAR(sum, 11017.811163603, 1e-8);
}

TEST_P(RealData, Protein) {
  EXPECT_EQ(pairs("points/villin.csv", "0.3507"), "69750\n");
  EXPECT_EQ(pairs("points/villin.csv", "0.3507", {"--period", "4.9163,4.5981,3.8869"}), "76522\n");
}

TEST_P(RealData, Boxes) {
  EXPECT_EQ(ask("pairs", "boxes/world_boxes.csv", {"--count"}).out, "13474\n");
  EXPECT_EQ(ask("pairs", "boxes/world_boxes.csv", {"--sort"}).lines().size(), 1U + 13474);
  EXPECT_EQ(ask("within", "boxes/world_boxes.csv", {"--box", "5,45,15,55", "--count"}).out,
            "145\n");
  EXPECT_EQ(ask("pairs", "boxes/countries.geojson", {"--count"}).out, "490\n");
}

TEST_P(RealData, FilesFromTheWild) {
  EXPECT_EQ(pairs("wild/stations.csv", "0.02", {"--columns", "LAENGE,BREITE"}), "2457\n");
  const auto points_in = [](const char* file) { return ask("stats", file, {}).lines().at(0); };
  EXPECT_EQ(points_in("wild/campus_sites.csv"), "items: 29");
  EXPECT_EQ(points_in("wild/points_agisoft.xyz"), "items: 100");
  EXPECT_EQ(points_in("wild/counted.pts"), "items: 19");
  EXPECT_EQ(points_in("wild/utm17_3.txt"), "items: 11");
  EXPECT_EQ(points_in("wild/fuze.ply"), "items: 502");
  EXPECT_EQ(points_in("wild/shelf_big_endian.ply"), "items: 50");
  EXPECT_EQ(points_in("wild/shelf_ascii.ply"), "items: 50");
}

INSTANTIATE_TEST_SUITE_P(Each, RealData, ::testing::ValuesIn(kIndexNames),
                         [](const auto& index) { return std::string(index.param); });

}  // namespace
}  // namespace ninecell::test
