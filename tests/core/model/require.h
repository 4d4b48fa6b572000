#pragma once

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "core/model/text.h"

// These throw, where GoogleTest's assertions would not let RapidCheck shrink the case.
namespace ninecell::test {

inline void require(bool holds, const char* rule) {
  if (!holds) throw std::runtime_error(std::string("broken rule: ") + rule);
}

inline void require_ok(const Status& status) {
  if (!status.ok()) throw std::runtime_error("the call failed: " + status.message());
}

template <class Values>
auto to_vector(const Values& values) {
  return std::vector<typename Values::value_type>(values.begin(), values.end());
}

inline std::vector<Id> ascending(std::vector<Id> ids) {
  std::sort(ids.begin(), ids.end());
  return ids;
}

inline std::vector<Pair> ascending(std::vector<Pair> pairs) {
  std::sort(pairs.begin(), pairs.end(),
            [](Pair x, Pair y) { return x.a != y.a ? x.a < y.a : x.b < y.b; });
  return pairs;
}

template <class Value>
void require_same(const std::vector<Value>& found, const std::vector<Value>& expected,
                  const char* what) {
  if (found == expected) return;
  const auto differs = std::mismatch(found.begin(), found.end(), expected.begin(), expected.end());
  const auto first = static_cast<std::size_t>(differs.first - found.begin());
  throw std::runtime_error(std::string(what) + " gave " + text(found, first) + "\nexpected " +
                           text(expected, first));
}

/// For a stored answer, which need only be in order if that was asked for.
template <class Values, class Value>
void require_same_set(const Values& found, const std::vector<Value>& expected, bool sorted,
                      const char* what) {
  require_same(sorted ? to_vector(found) : ascending(to_vector(found)), expected, what);
}

}  // namespace ninecell::test
