#pragma once

#include <gmock/gmock.h>

#include <array>
#include <string>
#include <vector>

#include "program.h"

namespace ninecell::test {

using Words = std::vector<std::string>;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

inline constexpr std::array kIndexNames = {"grid", "hash", "tree", "hybrid", "auto"};

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// The standard output of a run that must succeed.
inline std::string answer(const Words& arguments, const std::string& input = "") {
  const Outcome outcome = run_ninecell(arguments, {.input = input});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

/// The message of a run that must exit with `status` and print no result.
inline std::string complaint(int status, const Words& arguments, const std::string& input = "") {
  const Outcome outcome = run_ninecell(arguments, {.input = input});
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_EQ(outcome.out, "");
  return outcome.err;
}

inline std::string identical_points(std::size_t count) {
  std::string table = "x,y\n";
  while (count-- > 0) table += "1,1\n";
  return table;
}

}  // namespace ninecell::test
