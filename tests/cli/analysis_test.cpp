#include <set>

#include "asking.h"
#include "support/data.h"

namespace ninecell::test {
namespace {

constexpr const char* kChain = "name,x,y\nfar,9.5,0\na,0,0\nb,1,0\nc,2,0\n";

TEST(Cluster, PrintsEveryItemInOrder) {
  const Words cluster = {"cluster", "-", "--radius", "1"};
  EXPECT_EQ(answer(cluster + Words{"--id", "name"}, kChain), "id,cluster\nfar,0\na,1\nb,1\nc,1\n");
  EXPECT_EQ(answer(cluster + Words{"--min-points", "3"}, kChain),
            "id,cluster\n0,-1\n1,0\n2,0\n3,0\n");
  EXPECT_EQ(answer(cluster + Words{"--period", "10,0"}, kChain),
            "id,cluster\n0,0\n1,0\n2,0\n3,0\n");
  EXPECT_EQ(answer({"cluster", "-", "--geo", "--radius", "250km"}, "lat,lon\n0,179\n0,0\n0,-179\n"),
            "id,cluster\n0,0\n1,1\n2,0\n");
  EXPECT_EQ(answer(cluster, "x,y\n"), "id,cluster\n");
  EXPECT_THAT(complaint(2, {"cluster", "-"}, kChain), HasSubstr("--radius is required"));
  EXPECT_THAT(complaint(2, cluster + Words{"--min-points", "0"}, kChain), HasSubstr("at least 1"));
}

std::size_t colours_of_items(const std::string& svg) {
  const std::size_t start = svg.find("<g class=\"items\"");
  const std::string layer = svg.substr(start, svg.find('\n', start) - start);
  std::set<std::string> colours;
  for (std::size_t at = 0; (at = layer.find("stroke=\"#", at + 1)) != std::string::npos;) {
    colours.insert(layer.substr(at, 15));
  }
  return colours.size();
}

TEST(Cluster, ColoursAPictureOfAnySize) {
  const std::string few = answer({"draw", "-", "--clusters", "1", "--min-points", "2"}, kChain);
  EXPECT_EQ(colours_of_items(few), 2U);
  EXPECT_THAT(few, ::testing::AllOf(HasSubstr(">1 cluster<"), HasSubstr(">1 item of noise<")));

  std::string stripes = "x,y\n";
  for (int i = 0; i < 60'000; ++i)
    stripes += std::to_string(i / 3) + ',' + std::to_string(i % 3 * 5000) + '\n';
  const std::string many = answer({"draw", "-", "--clusters", "1"}, stripes);
  EXPECT_EQ(colours_of_items(many), 3U);
  EXPECT_LT(many.size(), 400'000U);
  EXPECT_THAT(complaint(2, {"draw", "-", "--min-points", "2"}, kChain),
              HasSubstr("needs --clusters"));
}

class WithinPolygons : public ::testing::Test {
 protected:
  Words within(const std::string& geojson) {
    return {"within", "-", "--sort", "--polygons", folder_.write("shapes.json", geojson)};
  }

  static constexpr const char* kPoints = "x,y\n1,1\n3,3\n4,3\n11,0\n9,9\n";
  static constexpr const char* kTriangle =
      R"({"coordinates":[[[0,0,7],[12,0,7],[0,12,7],[0,0,7]]],"type":"Polygon"})";

 private:
  TempFolder folder_;
};

TEST_F(WithinPolygons, HolesPartsAndBoundaries) {
  const std::string collection = std::string(R"({"features":[
    {"properties":{"NAME":"=frame","coordinates":[[1]],"type":"x"},"type":"Feature","geometry":{"type":"MultiPolygon",
     "bbox":[0,0,11,6],"coordinates":[[[[0,0],[6,0],[6,6],[0,6],[0,0]],[[2,2],[4,2],[4,4],[2,4],[2,2]]],
                    [[[10,0],[11,0],[11,1],[10,0]]]]}},
    {"geometry":)") + kTriangle + R"(,"properties":{"NAME":"wedge"}}],"type":"FeatureCollection"})";
  EXPECT_EQ(answer(within(collection) + Words{"--polygons-id", "NAME"}, kPoints),
            "id,polygon\n0,'=frame\n0,wedge\n1,wedge\n2,'=frame\n2,wedge\n3,'=frame\n3,wedge\n");
  EXPECT_EQ(answer(within(kTriangle) + Words{"--count"}, kPoints), "4\n");
  EXPECT_EQ(answer(within(kTriangle), "x,y,z\n1,1,50\n9,9,0\n"), "id,polygon\n0,0\n");
  EXPECT_EQ(answer(within(kTriangle), "x,y\n"), "id,polygon\n");
  EXPECT_THAT(complaint(2, within(collection) + Words{"--polygons-id", "ISO"}, kPoints),
              HasSubstr("--polygons-id: no feature has"));
}

TEST_F(WithinPolygons, OtherFeaturesAreRefusedOrSkipped) {
  for (const auto& [geometry, cause] :
       {std::pair{R"({"type":"LineString","coordinates":[[0,0],[1,1]]})",
                  "not Polygon or MultiPolygon"},
        {R"({"type":"Polygon","coordinates":[[0,0],[1,1],[1,0]]})", "not nested"},
        {R"({"type":"Polygon","coordinates":[[[0,0],[1,1]]]})", "fewer than three"},
        {"null", "null"}}) {
    const Words words =
        within(std::string(R"({"type":"Feature","geometry":)") + geometry + "}\n" + kTriangle);
    EXPECT_THAT(complaint(1, words, kPoints),
                ::testing::AllOf(HasSubstr("feature 0"), HasSubstr(cause)));
    EXPECT_EQ(answer(words + Words{"--skip-invalid"}, "x,y\n1,1\n"), "id,polygon\n0,1\n");
  }
  EXPECT_THAT(complaint(1, within(kPoints), kPoints), HasSubstr("takes GeoJSON"));
  EXPECT_THAT(complaint(2, within(kTriangle), "minx,miny,maxx,maxy\n0,0,1,1\n"),
              HasSubstr("boxes"));
  EXPECT_THAT(complaint(2, within(kTriangle) + Words{"--box", "0,0,1,1"}), HasSubstr("one of"));
  EXPECT_THAT(complaint(2, within(kTriangle) + Words{"--period", "9,9"}), HasSubstr("exclude"));
  EXPECT_THAT(complaint(2, {"within", "-"}), HasSubstr("one of --box and --polygons"));
}

TEST_F(WithinPolygons, PairsStillMatchesBoxesAndSaysSo) {
  const Outcome outcome = run_ninecell(
      {"pairs", "-", "--count", "--with", within(kTriangle).back()}, {.input = kPoints});
  EXPECT_EQ(outcome.out, "5\n");
  EXPECT_THAT(outcome.err, HasSubstr("within --polygons"));
}

TEST_F(WithinPolygons, AirportsInCountries) {
  NINECELL_REQUIRE_DATA();
  const Words words = {"within",     data_path("points/airports.csv"),     "--id",          "icao",
                       "--polygons", data_path("boxes/countries.geojson"), "--polygons-id", "NAME"};
  // Shapely's count.
  EXPECT_EQ(answer(words + Words{"--count"}), "26824\n");
  EXPECT_EQ(answer(words + Words{"--count", "--geo"}), "26824\n");
  // Lesotho is a hole in South Africa.
  const std::string rows = answer(words);
  EXPECT_THAT(rows, HasSubstr("\nFXMM,Lesotho\n"));
  EXPECT_THAT(rows, ::testing::Not(HasSubstr("FXMM,South Africa")));
}

}  // namespace
}  // namespace ninecell::test
