#include "io/text.h"
#include "reading.h"

namespace ninecell::io {
namespace {

std::string geometry(const std::string& type, const std::string& coordinates) {
  return R"({"type":")" + type + R"(","coordinates":)" + coordinates + "}";
}

std::string feature(const std::string& shape, const std::string& properties = "null") {
  return R"({"type":"Feature","properties":)" + properties + R"(,"geometry":)" + shape + "}";
}

std::string collection(const std::vector<std::string>& features) {
  return R"({"features":[)" + join(features, ",") + R"(],"type":"FeatureCollection"})";
}

TEST(GeoJson, PointsStayPoints) {
  const std::string point = geometry("Point", "[1,2.5,300]");
  for (const std::string& bytes :
       {point, feature(point), "\xEF\xBB\xBF\r\n " + collection({feature(point)})}) {
    const Dataset data = read_text(bytes);
    EXPECT_THAT(data.coordinates, ElementsAre(1, 2.5));
    EXPECT_FALSE(data.has_boxes);
    EXPECT_TRUE(data.is_lon_lat);
  }
  EXPECT_EQ(read_text(collection({})).size(), 0U);
}

TEST(GeoJson, OtherGeometriesBecomeBoxes) {
  const std::string line = geometry("LineString", "[[4,-2],[-1,3]]");
  for (const std::string& shape :
       {line, geometry("MultiPoint", "[[-1,-2],[4,3]]"),
        geometry("Polygon", "[[[-1,0],[4,-2],[0,3],[-1,0]]]"),
        geometry("MultiPolygon", "[[[[-1,0],[0,3]]],[],[[[4,-2]]]]"),
        R"({"type":"GeometryCollection","geometries":[)" + line + "]}"}) {
    const Dataset data =
        read_text(collection({feature(geometry("Point", "[7,8]")), feature(shape)}));
    EXPECT_TRUE(data.has_boxes);
    EXPECT_THAT(data.coordinates, ElementsAre(7, 8, 7, 8, -1, -2, 4, 3)) << shape;
  }
}

TEST(GeoJson, IdsComeFromAProperty) {
  const std::string point = geometry("Point", "[1,2]");
  const std::string bytes = collection(
      {feature(point, R"({"Name":"007 \u00e9"})"), feature(point, R"({"name":9007199254740993})"),
       feature(point, R"({"name":0.1})"), feature(point, R"({"name":null})"), feature(point)});
  EXPECT_THAT(labels_of(read_text(bytes, {.id = "name"})),
              ElementsAre("007 \xC3\xA9", "9007199254740993", "0.1", "", ""));
  EXPECT_THAT(refusal<UsageError>(bytes, {.id = "code"}), HasSubstr("The first has \"Name\""));
  EXPECT_THAT(labels_of(read_text(R"({"type":"Feature","id":"own","geometry":)" + point + "}",
                                  {.id = "id"})),
              ElementsAre("own"));
}

TEST(GeoJson, FeaturesWithoutAPlaceAreNamedOrSkipped) {
  const std::string good = feature(geometry("Point", "[1,2]"));
  for (const std::string& bad :
       {std::string("null"), geometry("Point", "[]"), geometry("Point", "[1]"),
        geometry("Point", R"(["1","2"])"), geometry("Point", "[1,1e200]")}) {
    const std::string bytes = collection({good, feature(bad), good});
    EXPECT_THAT(refusal(bytes), HasSubstr("feature 1: ")) << bad;
    EXPECT_THAT(labels_of(read_text(bytes, {.skip_invalid = true})), ElementsAre("0", "2"));
  }
}

TEST(GeoJson, OtherJsonIsRefused) {
  EXPECT_THAT(refusal(R"([{"x":1,"y":2}])"), HasSubstr("not GeoJSON"));
  EXPECT_THAT(refusal(R"({"features":[)"), HasSubstr("not one valid JSON document"));
  EXPECT_THAT(refusal(geometry("Polygon", repeated("[", 100000) + repeated("]", 100000))),
              HasSubstr("limit of 256 levels"));
}

}  // namespace
}  // namespace ninecell::io
