#include "io/table/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "io/column_names.h"
#include "io/errors.h"
#include "io/number.h"
#include "io/table/header.h"
#include "io/table/records.h"
#include "io/text.h"

namespace ninecell::io {
namespace {

// The separator that a first line such as sep=; names, as spreadsheets write it.
std::optional<char> declared_separator(std::string_view head) {
  if (head.starts_with('"')) head.remove_prefix(1);
  if (head.size() < 5 || lower_case(head.substr(0, 4)) != "sep=" || is_line_end(head[4])) return {};
  return head[4] == '"' ? std::nullopt : std::optional(head[4]);
}

bool is_all_numbers(const SampleRow& row) {
  const auto empty = static_cast<std::size_t>(std::ranges::count(row.fields, ""));
  return row.could_be_data() && row.numbers + empty == row.fields.size();
}

// Of the separators that find numbers in most rows, the one that also finds a header; or else the
// one that finds nothing but numbers; or else the one least likely to stand inside a field.
Sample best_sample(std::string_view head, const ReadOptions& options) {
  if (const auto given = options.separator ? options.separator : declared_separator(head)) {
    return take_sample(head, *given);
  }
  std::vector<Sample> samples;
  std::size_t most_rows = 0;
  for (const char separator : {'\t', ';', '|', ',', kBlanks}) {
    if (separator != kBlanks && head.find(separator) == std::string_view::npos) continue;
    most_rows = std::max(most_rows, samples.emplace_back(take_sample(head, separator)).data_rows);
  }
  std::erase_if(samples, [&](const Sample& sample) { return 2 * sample.data_rows < most_rows; });
  const auto merit = [&](const Sample& sample) {
    const auto clean = static_cast<std::size_t>(std::ranges::count_if(sample.rows, is_all_numbers));
    return std::tuple(sample.usual_width > 1, find_header(sample, options).names_coordinates,
                      2 * clean > most_rows);
  };
  return std::move(*std::ranges::max_element(samples, {}, merit));
}

// Names point at the wrong columns if the rows have more fields, as decimal commas or row names
// give them, or if blanks split one name in two.
void require_aligned(const Sample& sample, const Header& header, const ReadOptions& options) {
  const bool by_number =
      !options.columns.empty() && std::ranges::all_of(options.columns, [](const std::string& c) {
        return column_number(c).has_value();
      });
  const std::size_t names = header.names.size();
  if (names == 0 || by_number) return;
  const bool ends_in_number = std::ranges::count(sample.numeric, names - 1) > 0;
  std::size_t misfits = 0;
  for (const SampleRow& row : sample.rows) {
    const bool wider = row.filled > names && (ends_in_number || row.has_number(row.filled - 1));
    const bool narrower = row.filled < names && sample.separator == kBlanks;
    misfits += row.could_be_data() && (wider || narrower) ? 1 : 0;
  }
  if (2 * misfits <= sample.data_rows) return;
  throw DataError(fmt::format(
      "the header on line {} has {} names, but most rows have {} fields{}; give --columns by "
      "number",
      sample.rows[header.body - 1].first_line, names, sample.usual_width,
      sample.separator == ',' ? " (a number with a decimal comma must be quoted)" : ""));
}

bool first_column_counts_rows(const Sample& sample) {
  constexpr std::size_t kFewestToTell = 4;
  std::optional<double> previous;
  bool has_fractions = false;
  for (const SampleRow& row : sample.rows) {
    if (!row.could_be_data()) continue;
    const auto value = parse_number(row.fields[0]);
    const bool whole = std::ranges::all_of(row.fields[0], is_digit);
    if (!value || !whole || (previous && *value != *previous + 1)) return false;
    previous = value;
    has_fractions = has_fractions || row.fields[1].find_first_of(".,") != std::string::npos;
  }
  return has_fractions && sample.data_rows >= kFewestToTell;
}

// A second header row, such as "-,m,[deg]". A name that is only a unit has no meaning left.
bool is_units_row(const SampleRow& row, const Sample& sample) {
  const auto is_unit = [&](std::size_t c) {
    return !row.lacks(c) && meaning_of(row.fields[c]).empty() &&
           std::ranges::any_of(row.fields[c], is_letter);
  };
  return row.numbers == 0 && std::ranges::count_if(sample.numeric, is_unit) >= 2;
}

std::optional<std::uint64_t> count_in(const SampleRow& row) {
  const std::string& text = row.fields[0];
  if (row.filled > 1 || text.size() > 18 || !std::ranges::all_of(text, is_digit)) return {};
  return std::stoull(text);
}

}  // namespace

Layout detect_layout(Source& source, const ReadOptions& options) {
  const Sample sample = best_sample(peek_head(source), options);
  Header header = find_header(sample, options);
  if (!header.found_data) {
    if (!sample.error.empty()) throw DataError(sample.error);
    throw DataError(sample.rows.empty() ? "the file is empty"
                                        : "found neither a header with coordinates nor a row with "
                                          "two numbers; is this a table, and --separator right?");
  }
  require_aligned(sample, header, options);

  const bool has_second_row = !header.names.empty() && header.body < sample.rows.size();
  if (has_second_row && is_units_row(sample.rows[header.body], sample)) ++header.body;

  Layout layout;
  layout.separator = sample.separator;
  if (header.body > 0) {
    const SampleRow& above = sample.rows[header.body - 1];
    layout.lines_above = above.last_line;
    layout.stated_rows = count_in(above);
  }
  layout.columns.count = std::max(header.names.size(), sample.usual_width);
  layout.columns.names = std::move(header.names);
  layout.columns.numeric = sample.numeric;
  layout.columns.first_counts_rows = first_column_counts_rows(sample);
  return layout;
}

}  // namespace ninecell::io
