#include "io/table/sample.h"

#include <algorithm>
#include <array>
#include <map>

#include "io/errors.h"
#include "io/limits.h"
#include "io/table/numbers.h"
#include "io/table/records.h"
#include "io/text.h"

namespace ninecell::io {
namespace {

constexpr std::size_t kHeadBytes = std::size_t{1} << 20;
constexpr std::size_t kFewestRows = 8;
constexpr std::size_t kEnoughDataRows = 200;
constexpr std::size_t kEnoughRows = 1000;
constexpr std::size_t kEnoughFields = 20000;

SampleRow copy_row(const Records& records, const Source& source) {
  SampleRow row;
  for (const std::string_view field : records.fields()) {
    row.fields.emplace_back(field);
    row.is_number.push_back(is_any_number(field));
    row.numbers += row.is_number.back() ? 1 : 0;
  }
  row.filled = records.filled();
  row.first_line = records.line();
  row.last_line = source.line_number();
  row.is_comment = records.is_commented() && !is_spreadsheet_error(row.fields.front());
  return row;
}

void read_rows(std::string_view head, Sample& sample) {
  Source source = Source::from_memory(head);
  Records records(source, sample.separator);
  std::size_t rows = 0;
  std::size_t fields = 0;
  while (sample.data_rows < kEnoughDataRows && records.next()) {
    const SampleRow& row = sample.rows.emplace_back(copy_row(records, source));
    sample.data_rows += row.could_be_data() ? 1 : 0;
    if (row.is_comment) continue;
    fields += row.fields.size();
    ++rows;
    if (rows == kEnoughRows || (fields > kEnoughFields && rows >= kFewestRows)) return;
  }
}

// With no other data, rows that begin like "#17,..." hold ids, not comments.
void uncomment_ids(Sample& sample) {
  for (SampleRow& row : sample.rows) {
    const std::string& id = row.fields.front();
    if (!row.is_comment || row.numbers < 2 || id.size() < 2 || is_blank(id[1])) continue;
    row.is_comment = false;
    ++sample.data_rows;
  }
}

std::size_t usual_width(const Sample& sample) {
  std::map<std::size_t, std::size_t> rows_of_width;
  for (const SampleRow& row : sample.rows) {
    if (sample.data_rows > 0 ? row.could_be_data() : !row.is_comment) {
      ++rows_of_width[row.fields.size()];
    }
  }
  std::size_t usual = 0;
  std::size_t most = 0;
  for (const auto& [width, rows] : rows_of_width) {
    if (rows >= most) usual = width;
    most = std::max(most, rows);
  }
  return usual;
}

std::vector<std::size_t> numeric_columns(const Sample& sample) {
  std::vector<std::size_t> numbers(sample.usual_width);
  std::vector<std::size_t> words(sample.usual_width);
  for (const SampleRow& row : sample.rows) {
    if (!row.could_be_data()) continue;
    for (std::size_t column = 0; column < std::min(row.filled, sample.usual_width); ++column) {
      if (row.has_number(column)) {
        ++numbers[column];
      } else if (!row.lacks(column)) {
        ++words[column];
      }
    }
  }
  std::vector<std::size_t> numeric;
  for (std::size_t column = 0; column < sample.usual_width; ++column) {
    if (numbers[column] > 0 && numbers[column] >= words[column]) numeric.push_back(column);
  }
  return numeric;
}

}  // namespace

bool SampleRow::lacks(std::size_t column) const {
  constexpr auto kNothing =
      std::to_array<std::string_view>({"", "-", "?", "na", "n/a", "null", "none", "\\n"});
  return column >= fields.size() || is_spreadsheet_error(fields[column]) ||
         std::ranges::find(kNothing, lower_case(fields[column])) != kNothing.end();
}

bool is_spreadsheet_error(std::string_view text) {
  constexpr auto kErrors = std::to_array<std::string_view>(
      {"#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"});
  return std::ranges::find(kErrors, text) != kErrors.end();
}

std::string_view peek_head(Source& source) {
  for (std::size_t size = kHeadBytes;; size *= 2) {
    const std::string_view head = source.peek(size);
    if (head.size() < size || size > kMaxLineBytes) return head;
    std::size_t line_ends = 0;  // Two may end one line.
    const auto is_enough = [&](char c) { return is_line_end(c) && ++line_ends == 2 * kFewestRows; };
    if (std::ranges::any_of(head, is_enough)) return head.substr(0, head.find_last_of("\r\n") + 1);
  }
}

Sample take_sample(std::string_view head, char separator) {
  Sample sample;
  sample.separator = separator;
  try {
    read_rows(head, sample);
  } catch (const DataError& error) {
    sample.error = error.what();  // It may only show that this is the wrong separator.
  }
  if (sample.data_rows == 0) uncomment_ids(sample);
  sample.usual_width = usual_width(sample);
  sample.numeric = numeric_columns(sample);
  return sample;
}

}  // namespace ninecell::io
