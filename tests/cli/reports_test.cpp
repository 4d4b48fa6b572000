#include "asking.h"

namespace ninecell::test {
namespace {

// One point in the middle of each unit cell of a square.
std::string lattice(int side) {
  std::string table = "x,y\n";
  for (int i = 0; i < side * side; ++i) {
    table += std::to_string(i % side) + ".5," + std::to_string(i / side) + ".5\n";
  }
  return table;
}

std::string stats_of(const std::string& table, const char* index, const char* cell,
                     const Words& more = {}) {
  return answer(Words{"stats", "-", "--index", index, "--cell-size", cell} + more, table);
}

double number_after(const std::string& text, const std::string& label) {
  return std::stod(text.substr(text.find(label) + label.size()));
}

TEST(StatsCommand, CountsCellsByOccupancy) {
  const std::string report = stats_of(lattice(10) + "0.5,0.5\n0.5,0.5\n", "hash", "1");
  EXPECT_THAT(report,
              HasSubstr("items: 102\nshape: 2D points\nbounds: 0.5,0.5,9.5,9.5\nindex: hash\n"
                        "cell size: 1\noccupied cells: 100\nfullest cell: 3\n"));
  EXPECT_THAT(report, ::testing::ContainsRegex(" 1 +99 +99 #{40}\n +2-3 +1 +3 ##\n"));
  EXPECT_THAT(report, HasSubstr("advice: Nothing stands out."));
}

TEST(StatsCommand, AdvisesOnCrowds) {
  std::string hot = lattice(20);
  std::string stacked = hot;
  for (int i = 0; i < 500; ++i) {
    hot += "3.6" + std::to_string(i) + ",7.6\n";
    stacked += "3.5,7.5\n";
  }
  EXPECT_THAT(stats_of(hot, "grid", "1"), AllOf(HasSubstr("hot spot"), HasSubstr("501 items")));
  EXPECT_THAT(stats_of(hot, "hybrid", "1"), Not(HasSubstr("hot spot")));
  EXPECT_THAT(stats_of(stacked, "tree", "1"), HasSubstr("501 items share the position 3.5,7.5"));
  EXPECT_THAT(stats_of(lattice(40), "hash", "20"), HasSubstr("Cells are crowded"));
}

TEST(StatsCommand, AdvisesOnCellSize) {
  EXPECT_THAT(stats_of(lattice(10), "grid", "5", {"--radius", "0.5"}),
              HasSubstr("cell size is 10 times the radius"));
  EXPECT_THAT(stats_of(lattice(10), "grid", "1", {"--radius", "8"}),
              HasSubstr("radius is 8 times the cell size"));
  EXPECT_THAT(stats_of(lattice(10), "grid", "1", {"--radius", "1"}),
              HasSubstr("Nothing stands out"));
  EXPECT_THAT(stats_of("0,0\n100,100\n", "grid", "1"), HasSubstr("--index hash"));
}

TEST(SimulateCommand, ReportsAndChecksEverySceneOnEveryIndex) {
  for (const char* scene : {"uniform", "clustered", "hotspot"}) {
    const Words simulate = {"simulate", "--count", "3000", "--ticks", "3", "--scene", scene};
    const double neighbors =
        number_after(answer(simulate + Words{"--threads", "1"}), "neighbours: ");
    for (const char* index : kIndexNames) {
      const std::string report = answer(simulate + Words{"--index", index});
      EXPECT_THAT(report, AllOf(HasSubstr("\ntick: "), HasSubstr("\ninstruction set: "),
                                HasSubstr("their neighbours match"), HasSubstr("\nspeed-up: ")));
      EXPECT_EQ(number_after(report, "neighbours: "), neighbors) << scene << ' ' << index;
      EXPECT_GE(number_after(report, "candidates: "), number_after(report, "tested for "));
    }
  }
}

TEST(SimulateCommand, NineCellsHoldAboutNineCandidates) {
  const std::string report = answer(
      {"simulate", "--count", "10000", "--ticks", "1", "--index", "grid", "--cell-size", "10"});
  EXPECT_NEAR(number_after(report, "candidates: "), 9, 1);
  EXPECT_NEAR(number_after(report, "tested for "), 3.14, 0.3);
}

}  // namespace
}  // namespace ninecell::test
