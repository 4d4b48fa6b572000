#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "io/source.h"

namespace ninecell::io {

/// As a separator, it stands for any run of spaces and tabs.
inline constexpr char kBlanks = ' ';

/// Splits a table into rows of fields, and passes over rows with nothing in them.
///
/// Plain and simply quoted fields are views into the line. A field with a doubled quote or a line
/// break goes to libcsv, which would be too slow for all of them: it copies byte by byte.
class Records {
 public:
  Records(Source& source, char separator) : source_(source), separator_(separator) {}

  /// False at the end. Throws `DataError` on broken quoting or past a limit.
  bool next();

  /// Without quotes or the blanks around them. They last until `next`.
  [[nodiscard]] const std::vector<std::string_view>& fields() const { return fields_; }
  /// The number of fields up to the last that is not empty.
  [[nodiscard]] std::size_t filled() const { return filled_; }
  /// The line on which the row begins.
  [[nodiscard]] std::uint64_t line() const { return first_line_; }
  /// Whether the row begins with an unquoted #.
  [[nodiscard]] bool is_commented() const { return commented_; }

 private:
  void split();
  const char* read_field(const char* at);
  const char* read_escaped_field(const char* at);
  [[nodiscard]] const char* line_end() const { return line_.text.data() + line_.text.size(); }
  [[nodiscard]] const char* next_separator(const char* at) const;
  [[nodiscard]] const char* past_padding(const char* at) const;
  [[noreturn]] void fail(const std::string& reason) const;

  Source& source_;
  char separator_;
  Line line_;
  std::vector<std::string_view> fields_;
  std::deque<std::string> copies_;  // Of the first fields, once their line may be gone.
  std::size_t filled_ = 0;
  std::size_t row_bytes_ = 0;
  std::uint64_t first_line_ = 0;
  bool commented_ = false;
};

}  // namespace ninecell::io
