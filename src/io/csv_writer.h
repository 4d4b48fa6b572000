#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/labels.h"
#include "io/output.h"

namespace ninecell::io {

/// Writes rows of CSV. Numbers read back exactly. Text is quoted where it must be, and text that a
/// spreadsheet would run as a formula gets a leading apostrophe.
class CsvWriter {
 public:
  explicit CsvWriter(Output& output) : output_(output) {}

  /// Takes text, `Label`s, `double`s and `std::uint64_t`s. Returns false once the output has
  /// failed, so a visitor can return what it returns.
  template <class First, class... Rest>
  bool row(const First& first, const Rest&... rest) {
    field(first);
    ((output_.write(","), field(rest)), ...);
    output_.write("\n");
    return output_.ok();
  }

 private:
  void field(double number);
  void field(std::uint64_t number);
  void field(std::string_view text);
  void field(const char* text) { field(std::string_view(text)); }
  void field(const std::string& text) { field(std::string_view(text)); }
  void field(const Label& label);

  Output& output_;
  std::string quoted_;
};

}  // namespace ninecell::io
