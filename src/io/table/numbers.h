#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/number.h"
#include "io/table/plain_rows.h"

namespace ninecell::io {

/// Whether the text is a number with either decimal mark, its thousands grouped or not.
bool is_any_number(std::string_view text);

/// Reads the coordinates of one table, and learns its decimal mark from them.
class Numbers {
 public:
  Numbers(char separator, std::optional<char> given_mark)
      : separator_(separator), mark_(given_mark.value_or(0)), given_(given_mark), sure_(given_) {}

  /// None if the text is no number. Throws `DataError` if it has the other decimal mark.
  std::optional<double> read(std::string_view text, std::uint64_t line) {
    if (sure_) {
      if (const auto value = parse_number(text, mark_)) return value;
    }
    return read_slowly(text, line);
  }

  /// The mark with which a number can be read that teaches nothing new; none while any might.
  [[nodiscard]] std::optional<char> settled_mark() const {
    if (sure_) return mark_;
    return saw_unmarked_ ? std::optional(PlainRows::kNoMark) : std::nullopt;
  }

  /// Throws `DataError` if, to the end, every mark read as decimal could have grouped thousands.
  void require_certainty() const;

 private:
  std::optional<double> read_slowly(std::string_view text, std::uint64_t line);
  void learn(char mark, bool sure, std::string_view text, std::uint64_t line);

  char separator_;
  char mark_;  // 0 until a number has had one.
  bool given_;
  bool sure_;
  bool saw_unmarked_ = false;
  bool saw_groups_ = false;
  std::string example_;  // The first number that had the mark, and its line.
};

}  // namespace ninecell::io
