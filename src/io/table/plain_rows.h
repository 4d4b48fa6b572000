#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace ninecell::io {

/// The fast way through the rows that make up nearly every large table. It splits a row and
/// converts its numbers in one pass, about twice as fast as `Records` and `Numbers` do in turn. It
/// declines a row with anything unusual in it, and so never decides what a file means.
class PlainRows {
 public:
  /// As a decimal mark, it admits only numbers without one.
  static constexpr char kNoMark = '0';

  struct Field {
    bool is_number = false;
    std::string_view text;
    double value = 0;
  };

  PlainRows(char separator, std::size_t width, const std::vector<std::size_t>& numeric_columns);

  /// Returns the length of the row that `bytes` begins with, line ending included, or 0 to decline
  /// it. A zero byte must follow `bytes`.
  std::size_t read(std::string_view bytes, char decimal_mark);

  const Field& operator[](std::size_t column) const { return fields_[column]; }

 private:
  const char* read_field(const char* at, const char* end, char decimal_mark, Field& field) const;
  [[nodiscard]] const char* past_padding(const char* at) const;

  char separator_;
  char tab_padding_;  // A tab, unless tabs separate.
  std::vector<Field> fields_;
};

}  // namespace ninecell::io
