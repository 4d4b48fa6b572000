#include <gmock/gmock.h>

#include "program.h"
#include "support/data.h"

namespace ninecell {
namespace {

using Arguments = std::vector<std::string>;
using test::run_ninecell;
using testing::HasSubstr;

TEST(DrawCommand, RealFilesShowTheKnownHits) {
  NINECELL_REQUIRE_DATA();
  const std::string airports = test::data_path("points/airports.csv");
  EXPECT_THAT(
      run_ninecell({"draw", airports, "--at", "2.35,48.85", "--radius", "1", "--id", "icao"}).out,
      HasSubstr(">38 hits<"));
  EXPECT_THAT(run_ninecell({"draw", airports, "--at", "2.35,48.85", "-k", "1", "--id", "icao"}).out,
              HasSubstr(">LFPO<"));
  EXPECT_THAT(
      run_ninecell({"draw", test::data_path("boxes/world_boxes.csv"), "--box", "5,45,15,55"}).out,
      HasSubstr(">145 hits<"));
}

TEST(DrawCommand, DrawsARay) {
  const test::Outcome outcome = run_ninecell({"draw", "-", "--from", "0,0", "--direction", "1,1"},
                                             {.input = "minx,miny,maxx,maxy\n1,1,2,2\n4,0,5,1\n"});
  EXPECT_THAT(outcome.out, HasSubstr(">1 hit<"));
}

TEST(PictureCommands, BadUsageNamesTheCauseAndLeavesNoFile) {
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"--at", "1,1"}, "either --radius or -k"},
      {{"--at", "1,1", "--radius", "1", "-k", "1"}, "either --radius or -k"},
      {{"--radius", "1"}, "need --at"},
      {{"--at", "1,1", "-k", "1", "--box", "0,0,1,1"}, "not both"},
      {{"--at", "1,1,1", "-k", "1"}, "needs 2 numbers"},
      {{"--box", "2,2,1,1"}, "min"},
      {{"--geo"}, "--geo: pictures are of plain space"},
      {{"--period", "9,9"}, "--period: pictures are of plain space"},
      {{"--along", "x"}, "3D data"},
      {{"--cell-size", "0"}, "cell"}};
  const test::TempFolder folder;
  for (const char* command : {"draw", "explain"}) {
    for (auto [arguments, cause] : cases) {
      arguments.insert(arguments.begin(), {command, "-", "-o", folder.path("out")});
      const test::Outcome outcome = run_ninecell(arguments, {.input = "x,y\n1,2\n3,4\n"});
      EXPECT_EQ(outcome.status, 2) << cause;
      EXPECT_THAT(outcome.err, HasSubstr(cause));
      EXPECT_THAT(folder.names(), testing::IsEmpty());
    }
  }
  EXPECT_THAT(run_ninecell({"explain", "--box", "0,0,1,1"}).err, HasSubstr("give a FILE"));
  EXPECT_THAT(run_ninecell({"explain", "-", "--leaf-capacity", "0"}).err, HasSubstr("at least 1"));
  EXPECT_EQ(run_ninecell({"explain", "-"}, {.input = "x,y\n"}).status, 1);
}

}  // namespace
}  // namespace ninecell
