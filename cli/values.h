#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/text.h"

namespace ninecell::cli {

// Each turns an option's text into its value, or throws `UsageError`.

void parse_value(const std::string& text, std::string& value);
/// Never NaN, but it may be "inf".
void parse_value(const std::string& text, double& value);
/// Also takes "1e6".
void parse_value(const std::string& text, std::uint64_t& value);

/// A list with commas between.
template <class Value>
void parse_value(const std::string& text, std::vector<Value>& values) {
  values.clear();
  for (const std::string& part : io::split(text, ',')) parse_value(part, values.emplace_back());
}

template <class Value>
void parse_value(const std::string& text, std::optional<Value>& value) {
  parse_value(text, value.emplace());
}

}  // namespace ninecell::cli
