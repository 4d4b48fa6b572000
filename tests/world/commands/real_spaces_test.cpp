#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "program.h"
#include "support/data.h"

namespace ninecell::test {
namespace {

void expect_pair_count(const char* file, std::vector<std::string> arguments, const char* count) {
  arguments.insert(arguments.begin(), {"pairs", data_path(file), "--count"});
  arguments.insert(arguments.end(), {"--index", ""});
  for (const char* index : {"grid", "hash", "tree", "hybrid", "auto"}) {
    arguments.back() = index;
    EXPECT_EQ(run_ninecell(arguments).lines(), std::vector<std::string>{count}) << index;
  }
}

TEST(RealSpaces, VillinHasItsPeriodicCountOnEveryStructure) {
  NINECELL_REQUIRE_DATA();
  expect_pair_count("points/villin.csv", {"--radius", "0.3507", "--period", "4.9163,4.5981,3.8869"},
                    "76522");
}

TEST(RealSpaces, AirportsHaveTheirGreatCircleCountsOnEveryStructure) {
  NINECELL_REQUIRE_DATA();
  expect_pair_count("points/airports.csv", {"--geo", "--radius", "10km"}, "8383");
  expect_pair_count("points/airports.csv", {"--geo", "--radius", "25km"}, "45889");
}

}  // namespace
}  // namespace ninecell::test
