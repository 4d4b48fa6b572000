#include "io/table/numbers.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/errors.h"
#include "io/text.h"

namespace ninecell::io {
namespace {

constexpr char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

// The length of the thousands separator that the text begins with, or 0.
std::size_t grouping_length(std::string_view text, char mark) {
  if (text.starts_with(other_mark(mark))) return 1;
  for (const std::string_view group : {" ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"}) {
    if (text.starts_with(group)) return group.size();
  }
  return 0;
}

std::size_t digit_run(std::string_view text) {
  return std::ranges::find_if_not(text, is_digit) - text.begin();
}

// The length of a sign, one to three digits and the groups of three after them; 0 with no group.
std::size_t grouped_length(std::string_view text, char mark) {
  const std::size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  const std::size_t lead = digit_run(text.substr(sign));
  if (lead == 0 || lead > 3 || text[sign] == '0') return 0;
  std::size_t length = sign + lead;
  const std::string_view gap = text.substr(length, grouping_length(text.substr(length), mark));
  while (!gap.empty() && text.substr(length).starts_with(gap)) {
    if (digit_run(text.substr(length + gap.size())) != 3) return 0;
    length += gap.size() + 3;
  }
  return length == sign + lead ? 0 : length;
}

// A number such as 1,234.5 or 1 234,5.
std::optional<double> parse_grouped(std::string_view text, char mark) {
  const std::size_t length = grouped_length(text, mark);
  if (length == 0) return std::nullopt;
  std::string plain(text.substr(0, length));
  std::erase_if(plain, [](char c) { return !is_digit(c) && c != '-'; });
  return parse_number(plain.append(text.substr(length)), mark);
}

// "1," is a number before a separator, not one with a decimal comma.
std::optional<double> parse_ungrouped(std::string_view text, char mark) {
  return text.ends_with(',') ? std::nullopt : parse_number(text, mark);
}

// The minus sign of typesetting, which some locales also export.
constexpr std::string_view kMinusSign = "\xE2\x88\x92";

}  // namespace

bool is_any_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with(kMinusSign)) text.remove_prefix(kMinusSign.size());
  return parse_ungrouped(text, '.') || parse_ungrouped(text, ',') || parse_grouped(text, '.') ||
         parse_grouped(text, ',');
}

std::optional<double> Numbers::read_slowly(std::string_view text, std::uint64_t line) {
  text = trimmed(text);
  if (text.starts_with(kMinusSign))
    return read('-' + std::string(text.substr(kMinusSign.size())), line);
  if (saw_groups_) {
    if (const auto value = parse_grouped(text, mark_)) return value;
  }
  const bool marked = std::ranges::any_of(text, [](char c) { return c == '.' || c == ','; });
  if (given_ || !marked) {
    saw_unmarked_ = true;
    const char mark = given_ ? mark_ : '.';
    const auto value = parse_number(text, mark);
    return value ? value : parse_grouped(text, mark);
  }
  for (const char mark : {'.', ','}) {
    if (const auto value = parse_ungrouped(text, mark)) {
      learn(mark, grouped_length(text, other_mark(mark)) != text.size(), text, line);
      return value;
    }
  }
  for (const char mark : {'.', ','}) {
    if (const auto value = parse_grouped(text, mark)) {
      learn(mark, true, text, line);
      saw_groups_ = true;
      return value;
    }
  }
  return std::nullopt;
}

void Numbers::learn(char mark, bool sure, std::string_view text, std::uint64_t line) {
  if (mark_ == other_mark(mark)) {
    throw DataError(
        fmt::format("{} and {} on line {} disagree on the decimal mark; choose "
                    "--decimal point or --decimal comma",
                    example_, in_quotes(text), line));
  }
  if (mark_ == 0) example_ = fmt::format("{} on line {}", in_quotes(text), line);
  mark_ = mark;
  // Semicolons go with decimal commas, and the other separators with decimal points.
  sure_ = sure_ || sure || (mark == ',') == (separator_ == ';');
}

void Numbers::require_certainty() const {
  // Where every number has a point and three digits, the points are decimal in any locale.
  if (sure_ || mark_ == 0 || (mark_ == '.' && !saw_unmarked_)) return;
  throw DataError(
      fmt::format("the {} in {} may mark decimals or thousands; say which is the "
                  "decimal mark with --decimal point or --decimal comma",
                  mark_ == '.' ? "point" : "comma", example_));
}

}  // namespace ninecell::io
