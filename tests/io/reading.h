#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "io/errors.h"
#include "io/read.h"

namespace ninecell::io {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

inline Dataset read_text(std::string_view bytes, const ReadOptions& options = {}) {
  return read_bytes(bytes, "in.txt", options);
}

inline std::vector<double> values_in(std::string_view bytes, const ReadOptions& options = {}) {
  return read_text(bytes, options).coordinates;
}

inline std::vector<std::string> labels_of(const Dataset& data) {
  std::vector<std::string> labels(data.size());
  for (std::size_t item = 0; item < data.size(); ++item) labels[item] = to_string(data.label(item));
  return labels;
}

/// The message of the `Error` that reading must throw.
template <class Error = DataError>
std::string refusal(std::string_view bytes, const ReadOptions& options = {}) {
  try {
    return "read as " + ::testing::PrintToString(values_in(bytes, options));
  } catch (const Error& error) {
    return error.what();
  }
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

}  // namespace ninecell::io
