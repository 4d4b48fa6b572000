#include <algorithm>
#include <random>
#include <sstream>

#include "asking.h"
#include "support/scan.h"

namespace ninecell::test {
namespace {

constexpr const char* kSites = "name,x,y\nA,0,0\nB,3,4\nC,-3,4\nD,20,20\n";
constexpr const char* kWalls = "xmin,ymin,xmax,ymax\n4,-1,5,1\n0,-1,1,1\n1,1,2,2\n";

TEST(PairsCommand, ListsEachOnceWithItsDistance) {
  EXPECT_EQ(answer({"pairs", "-", "--radius", "5", "--sort"}, kSites),
            "a,b,distance\n0,1,5\n0,2,5\n");
  EXPECT_EQ(answer({"pairs", "-", "--radius", "4.9"}, kSites), "a,b,distance\n");
  EXPECT_EQ(answer({"pairs", "-", "--radius", "inf", "--count"}, kSites), "6\n");
  EXPECT_EQ(answer({"pairs", "-"}, kWalls), "a,b,distance\n1,2,0\n");
}

TEST(PairsCommand, WrapsAndCrossesTheAntimeridian) {
  EXPECT_EQ(
      answer({"pairs", "-", "--radius", "1", "--period", "10,0", "--sort"}, "0.25,0\n9.5,0\n"),
      "a,b,distance\n0,1,0.75\n");
  const char* islands = "lon,lat\n179.5,0\n-179.5,0\n0,0\n";
  EXPECT_THAT(answer({"pairs", "-", "--geo", "--radius", "112 KM"}, islands),
              HasSubstr("\n0,1,111195.08"));
  EXPECT_EQ(answer({"within", "-", "--geo", "--box", "175,-1,-175,1", "--sort"}, islands),
            "id\n0\n1\n");
}

TEST(NearCommand, ListsTheNearestFirst) {
  EXPECT_EQ(answer({"near", "-", "--at", "-3,4", "-k", "2", "--id", "name"}, kSites),
            "id,distance\nC,0\nA,5\n");
  EXPECT_EQ(answer({"near", "-", "--at=-3,4", "--radius", "6"}, kSites),
            "id,distance\n2,0\n0,5\n1,6\n");
  EXPECT_EQ(answer({"near", "-", "--at", "0,0", "-k", "1e30", "--radius", "5", "--count"}, kSites),
            "3\n");
  EXPECT_EQ(answer({"near", "-", "--at", "0,0", "-k", "0"}, kSites), "id,distance\n");
}

TEST(NearCommand, TheSecondFileMayHaveOtherColumns) {
  TempFolder folder;
  const Words near = {"near",      folder.write("sites.csv", kSites),
                      "--queries", "-",
                      "-k",        "1",
                      "--id",      "name",
                      "--columns", "x,y"};
  EXPECT_EQ(answer(near, "20 21\n"), "query,id,distance\n0,D,1\n");
  EXPECT_EQ(
      answer(near + Words{"--queries-columns", "q,p", "--queries-id", "who"}, "who,p,q\nme,4,3\n"),
      "query,id,distance\nme,B,0\n");
  EXPECT_THAT(complaint(1, near, "1 2 3\n"), HasSubstr("is 2D but standard input is 3D"));
}

TEST(NearCommand, QueriesSpanChunks) {
  TempFolder folder;
  std::string queries = "x,y\n";
  for (int i = 0; i < 70000; ++i) queries += i == 69999 ? "20,20\n" : "1,1\n";
  const std::string file = folder.write("points.csv", identical_points(17) + "20,20\n");
  const Outcome outcome =
      run_ninecell({"near", file, "--queries", "-", "--radius", "1"}, {.input = queries});
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 1 + 69999 * 17 + 1);
  EXPECT_TRUE(outcome.out.ends_with("\n69998,16,0\n69999,17,0\n"));
}

TEST(WithinCommand, IncludesTheEdges) {
  EXPECT_EQ(answer({"within", "-", "--box", "-3,0,0,4", "--sort"}, kSites), "id\n0\n2\n");
  EXPECT_EQ(answer({"within", "-", "--box", "-inf,1,inf,inf", "--count"}, kSites), "3\n");
}

TEST(RayCommand, FindsTheFirstHitOrAll) {
  const Words ray = {"ray", "-", "--from", "-2,0", "--direction", "2,0"};
  EXPECT_EQ(answer(ray, kWalls), "id,t\n1,1\n");
  EXPECT_EQ(answer(ray + Words{"--all"}, kWalls), "id,t\n1,1\n0,3\n");
  EXPECT_EQ(answer(ray + Words{"--all", "--max-t", "2", "--count"}, kWalls), "1\n");
  EXPECT_EQ(answer({"ray", "-", "--from", "-2,0", "--direction", "-1,0"}, kWalls), "id,t\n");
  EXPECT_EQ(answer({"ray", "-", "--from", "20,0", "--direction", "0,1", "--radius", "2"}, kSites),
            "id,t\n3,18\n");
}

TEST(Queries, AnEmptyTableHasEmptyAnswers) {
  EXPECT_EQ(answer({"pairs", "-", "--radius", "1"}, "x,y\n"), "a,b,distance\n");
  EXPECT_EQ(answer({"near", "-", "--at", "1,2", "-k", "3", "--count"}, "x,y\n"), "0\n");
  EXPECT_THAT(answer({"stats", "-"}, "x,y\n"), HasSubstr("items: 0"));
}

// A table of points or boxes on a coarse lattice, so that many distances tie.
std::string random_table(std::mt19937& random, bool boxes, Scan<2, double>& scan) {
  std::ostringstream table;
  table << (boxes ? "minx,miny,maxx,maxy\n" : "x,y\n");
  const auto tenths = [&](unsigned most) { return static_cast<double>(random() % most) / 10; };
  table.precision(17);
  for (Id id = 0; id < 150; ++id) {
    const Point2d low{tenths(60) - 3, tenths(60)};
    const Point2d high = boxes ? Point2d{low.x + tenths(5), low.y + tenths(5)} : low;
    scan.put({id, {low, high}});
    table << low.x << ',' << low.y;
    if (boxes) table << ',' << high.x << ',' << high.y;
    table << '\n';
  }
  return table.str();
}

void expect_pairs(const Words& command, const std::vector<Pair>& expected,
                  const Scan<2, double>& first, const Scan<2, double>& second) {
  const Words sorted = run_ninecell(command + Words{"--sort"}).lines();
  ASSERT_EQ(sorted.size(), 1 + expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const auto [a, b] = expected[i];
    const std::string ids = std::to_string(a) + ',' + std::to_string(b) + ',';
    ASSERT_THAT(sorted[i + 1], ::testing::StartsWith(ids));
    ASSERT_EQ(std::stod(sorted[i + 1].substr(ids.size())),
              first.distance(first.items()[a].box, second.items()[b].box));
  }
  EXPECT_TRUE(std::ranges::is_permutation(run_ninecell(command).lines(), sorted));
  EXPECT_EQ(answer(command + Words{"--count"}), std::to_string(expected.size()) + '\n');
}

TEST(PairsCommand, MatchTheScanSortedStreamedAndCounted) {
  std::mt19937 random(7);
  TempFolder folder;
  for (const char* index : kIndexNames) {
    for (const bool boxes : {false, true}) {
      SCOPED_TRACE(std::string(index) + (boxes ? ", boxes" : ", points"));
      Scan<2, double> first;
      Scan<2, double> second;
      const Words pairs = {"pairs",    folder.write("a", random_table(random, boxes, first)),
                           "--radius", "0.5",
                           "--index",  index};
      const Words with = {"--with", folder.write("b", random_table(random, !boxes, second))};
      expect_pairs(pairs, first.pairs(0.5), first, first);
      expect_pairs(pairs + with, first.join(second, 0.5), first, second);
    }
  }
}

}  // namespace
}  // namespace ninecell::test
