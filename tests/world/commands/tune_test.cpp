#include <gmock/gmock.h>

#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "program.h"

namespace ninecell::test {
namespace {

TEST(Tune, RanksEveryStructureAndNamesTheWinner) {
  std::string lattice;
  for (int site = 0; site < 400; ++site) {
    lattice += std::to_string(site % 20) + "," + std::to_string(site / 20) + "\n";
  }
  const Outcome outcome =
      run_ninecell({"tune", "-", "--radius", "1", "--period", "20,0"}, {.input = lattice});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const std::vector<std::string> lines = outcome.lines();
  ASSERT_EQ(lines.at(0), "index,build_ms,pairs_ms,total_ms,pairs,configuration");

  std::set<std::string> structures;
  std::vector<double> totals;
  for (std::size_t row = 1; row < lines.size(); ++row) {
    std::istringstream line(lines[row]);
    std::vector<std::string> fields(5);
    for (std::string& field : fields) std::getline(line, field, ',');
    structures.insert(fields[0]);
    totals.push_back(std::stod(fields[3]));
    EXPECT_EQ(fields[4], "780");
    EXPECT_THAT(lines[row], testing::HasSubstr("make_" + fields[0] + "<2, double>({"));
    EXPECT_THAT(lines[row], testing::HasSubstr(".radius = 1, .period = {20, 0}"));
  }
  EXPECT_THAT(structures, testing::ElementsAre("auto", "grid", "hash", "hybrid", "tree"));
  EXPECT_TRUE(std::is_sorted(totals.begin(), totals.end()));
  EXPECT_THAT(outcome.err, testing::HasSubstr("--index " + lines[1].substr(0, lines[1].find(','))));
}

TEST(Tune, CopesWithOnePointAndRefusesNone) {
  EXPECT_EQ(run_ninecell({"tune", "-", "--radius", "0"}, {.input = "1,2\n"}).status, 0);
  const Outcome empty = run_ninecell({"tune", "-", "--radius", "1"}, {.input = "x,y\n"});
  EXPECT_EQ(empty.status, 1);
  EXPECT_THAT(empty.err, testing::HasSubstr("no items"));
}

}  // namespace
}  // namespace ninecell::test
