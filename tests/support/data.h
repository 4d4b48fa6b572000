#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

namespace ninecell::test {

/// The path of a real data file, such as "points/airports.csv".
inline std::string data_path(std::string_view name) {
  return std::string(NINECELL_DATA_FOLDER "/").append(name);
}

inline bool in_ci() {
  const char* value = std::getenv("CI");
  return value != nullptr && std::string_view(value) == "true";
}

}  // namespace ninecell::test

/// Starts a test that reads real data. Without the folder it is skipped, or in CI it fails.
#define NINECELL_REQUIRE_DATA()                                                            \
  do {                                                                                     \
    if (std::filesystem::is_directory(NINECELL_DATA_FOLDER)) break;                        \
    if (::ninecell::test::in_ci()) FAIL() << "CI needs the data in " NINECELL_DATA_FOLDER; \
    GTEST_SKIP() << "There is no data in " NINECELL_DATA_FOLDER;                           \
  } while (false)
