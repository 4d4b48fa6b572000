#include <utility>

#include "asking.h"

namespace ninecell::test {
namespace {

TEST(Usage, EveryCommandHasHelpWithExamples) {
  const std::string overview = answer({"--help"});
  for (const std::string name : {"pairs", "near", "within", "ray", "stats", "simulate"}) {
    EXPECT_THAT(overview, HasSubstr("\n  " + name + ' '));
    EXPECT_THAT(answer({name, "--help"}), HasSubstr("Examples:\n  ninecell " + name));
  }
  EXPECT_THAT(answer({"pairs", "--help"}), HasSubstr("as boxes, not as polygons"));
  EXPECT_THAT(answer({"--version"}), ::testing::MatchesRegex("ninecell [0-9.]+\n"));
}

TEST(Usage, MistakesExitWith2AndNameTheCause) {
  const std::vector<std::pair<Words, const char*>> mistakes = {
      {{}, "name a command"},
      {{"paris"}, "paris"},
      {{"pairs"}, "FILE is required"},
      {{"pairs", "-"}, "points need --radius"},
      {{"pairs", "-", "--radius", "1", "--fast"}, "--fast"},
      {{"pairs", "-", "--radius", "-1"}, "--radius: a distance cannot be negative"},
      {{"pairs", "-", "--radius", "nan"}, "not a number"},
      {{"pairs", "-", "--radius", "0,5"}, "\"0,5\" is not a number"},
      {{"pairs", "-", "--radius", ""}, "not a number"},
      {{"pairs", "-", "--radius", "5km"}, "needs --geo"},
      {{"pairs", "-", "--radius", "1", "--index", "rtree"}, "auto|grid|hash|tree|hybrid"},
      {{"pairs", "-", "--radius", "1", "--cell-size", "0"}, "cell size"},
      {{"pairs", "-", "--radius", "1", "--threads", "1.5"}, "whole number"},
      {{"pairs", "-", "--radius", "1", "--period", "1,2,3"}, "--period needs 2 numbers"},
      {{"pairs", "-", "--radius", "1", "--period", "1,2", "--geo"}, "exclude"},
      {{"pairs", "-", "--radius", "1", "--columns", "x,q"}, "The columns are 1 \"x\", 2 \"y\""},
      {{"pairs", "-", "--radius", "1", "--with", "-"}, "only one"},
      {{"near", "-", "-k", "1"}, "--at or --queries"},
      {{"near", "-", "--at", "1,2"}, "--radius, -k"},
      {{"near", "-", "--at", "1,2,3", "-k", "1"}, "--at needs 2 numbers"},
      {{"near", "-", "--at", "1,2", "-k", "-1"}, "whole number"},
      {{"within", "-", "--box", "5,5,1,1"}, "min"},
      {{"ray", "-", "--from", "0,0", "--direction", "0,0"}, "direction"},
      {{"ray", "-", "--from", "0,0", "--direction", "1,0", "--geo"}, "needs plain space"},
      {{"simulate", "--count", "0"}, "--count goes from 1"},
      {{"simulate", "--scene", "hotspot", "--radius", "10"}, "lower --radius"},
  };
  for (const auto& [arguments, cause] : mistakes) {
    EXPECT_THAT(complaint(2, arguments, "x,y\n1,2\n"), HasSubstr(cause));
  }
}

TEST(Usage, BadDataExitsWith1) {
  TempFolder folder;
  const std::string bad = folder.write("bad.csv", "x,y\n1,2\n3,four\n");
  EXPECT_THAT(complaint(1, {"stats", bad}), HasSubstr(bad + ": line 3, column 2 (y): \"four\""));
  EXPECT_THAT(complaint(1, {"stats", folder.path("absent")}), HasSubstr("No such file"));
  EXPECT_THAT(complaint(1, {"stats", folder.path()}), HasSubstr("Is a directory"));
}

TEST(Usage, SkippedRowsAreCountedOnStandardError) {
  const Outcome outcome = run_ninecell({"pairs", "-", "--radius", "1", "--skip-invalid"},
                                       {.input = "x,y\n0,0\n,\"\"\nNA,1\n1,0\n"});
  EXPECT_EQ(outcome.out, "a,b,distance\n0,2,1\n");
  EXPECT_THAT(outcome.err, HasSubstr("skipped 1 invalid row"));
}

TEST(Usage, OptionsSettleSeparatorAndDecimalMark) {
  const Words near = {"near", "-", "--at", "0,0", "-k", "1"};
  EXPECT_EQ(answer(near + Words{"--decimal", "comma"}, "1,500|0\n"), "id,distance\n0,1.5\n");
  EXPECT_EQ(answer(near + Words{"--separator", ","}, "3,0;a;0,4\n"), "id,distance\n0,5\n");
}

TEST(Usage, PlaneDegreesAreMentioned) {
  const auto messages = [](const Words& arguments) {
    return run_ninecell(arguments, {.input = "lat,lon\n1,2\n"}).err;
  };
  EXPECT_THAT(messages({"pairs", "-", "--radius", "1"}), HasSubstr("plane degrees"));
  EXPECT_EQ(messages({"pairs", "-", "--radius", "1", "--geo"}), "");
  EXPECT_EQ(messages({"within", "-", "--box", "0,0,5,5"}), "");
}

}  // namespace
}  // namespace ninecell::test
