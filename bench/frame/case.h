#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace ninecell::bench {

inline constexpr std::size_t kMillion = 1'000'000;

/// How many times faster than the fastest peer a structure should be, over a group of cases.
struct Target {
  std::string structure;     ///< Empty for whichever does best.
  double mean = 0;           ///< The geometric mean.
  double least = 0;          ///< In the worst case of the group.
  std::size_t n = kMillion;  ///< The size it is stated for; 0 for any.
};

struct Case {
  std::string workload;
  std::string scene;  ///< Names every parameter, as in "uniform-2d-r10".
  std::size_t n = 0;
  std::vector<Target> targets{};
  std::string group{};        ///< Splits a workload's cases for their targets, as in "2D".
  std::string topic{};        ///< Splits them for the overview, if not as `group` does.
  std::string reference{};    ///< A peer to compare with even when it is not the fastest.
  bool has_own_size = false;  ///< The scene sets `n`, so the overview mixes sizes.

  [[nodiscard]] std::string title() const {
    return workload + " " + scene + ", n = " + std::to_string(n);
  }
};

}  // namespace ninecell::bench
