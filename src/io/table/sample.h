#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/source.h"

namespace ninecell::io {

struct SampleRow {
  std::vector<std::string> fields;
  std::vector<bool> is_number;
  std::size_t numbers = 0;
  std::size_t filled = 0;  ///< Fields up to the last that is not empty.
  std::uint64_t first_line = 0;
  std::uint64_t last_line = 0;
  bool is_comment = false;

  [[nodiscard]] bool has_number(std::size_t column) const {
    return column < fields.size() && is_number[column];
  }
  /// Whether the field is absent, empty, or a word such as NA.
  [[nodiscard]] bool lacks(std::size_t column) const;
  [[nodiscard]] bool could_be_data() const { return !is_comment && numbers >= 2; }
};

/// The top of a table, as one separator splits it.
struct Sample {
  char separator = ',';
  std::vector<SampleRow> rows;
  std::size_t data_rows = 0;         ///< Those that could be data.
  std::size_t usual_width = 0;       ///< The most common number of fields among them.
  std::vector<std::size_t> numeric;  ///< The columns in which they mostly hold numbers.
  std::string error;                 ///< Why the sample ended early, if it did.
};

/// Whole lines from the top of the source, which stays where it is.
std::string_view peek_head(Source& source);

Sample take_sample(std::string_view head, char separator);

/// Whether the text is an error value of a spreadsheet, such as #N/A, rather than a comment.
bool is_spreadsheet_error(std::string_view text);

}  // namespace ninecell::io
