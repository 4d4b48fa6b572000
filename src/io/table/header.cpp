#include "io/table/header.h"

#include <algorithm>

#include "io/column_names.h"
#include "io/selection.h"
#include "io/table/records.h"
#include "io/text.h"

namespace ninecell::io {
namespace {

// A header in a comment need not use the separator of the data.
std::vector<std::string> words_of(std::string text) {
  std::ranges::replace_if(text, [](char c) { return c == ',' || c == ';' || c == '\t'; }, ' ');
  std::vector<std::string> words = split(text, ' ');
  std::erase(words, "");
  return words;
}

// Between blanks, "x [m] y [m]" is two names, and "columns: x y" is two as well.
std::vector<std::string> names_in_words(const std::vector<std::string>& words) {
  std::vector<std::string> names;
  for (const std::string& word : words) {
    if (&word == words.data() && (word.empty() || word.ends_with(':'))) continue;
    if (!names.empty() && (word.starts_with('(') || word.starts_with('['))) {
      names.back() += ' ' + word;
    } else {
      names.push_back(word);
    }
  }
  return names;
}

std::vector<std::string> names_in(const SampleRow& row, char separator) {
  std::vector<std::string> names = row.fields;
  if (row.is_comment) {
    names[0].erase(0, names[0].find_first_not_of("# \t"));
    // "# x y" splits into a mark and two names, but "#,x,y" names a column of numbers.
    if (row.filled > 1 && names[0].empty() && separator != kBlanks) names[0] += '#';
  }
  if (row.filled == 1) return names_in_words(words_of(names[0]));
  return separator == kBlanks ? names_in_words(names) : names;
}

bool has_users_names(const std::vector<std::string>& names, const ReadOptions& options) {
  bool any = false;
  for (const std::string& reference : options.columns) {
    if (column_number(reference)) continue;
    if (columns_named(names, reference).empty()) return false;
    any = true;
  }
  return any;
}

bool names_coordinates(const SampleRow& row, const Sample& sample, const ReadOptions& options) {
  const std::vector<std::string> names = names_in(row, sample.separator);
  // Prose may mention x and y, so it must fit the data exactly.
  const bool may_be_prose = row.is_comment || row.filled == 1;
  if (may_be_prose && sample.data_rows > 0) {
    const auto first = std::ranges::find_if(sample.rows, &SampleRow::could_be_data);
    if (names.size() != sample.usual_width && names.size() != first->filled) return false;
  }
  return has_users_names(names, options) || !coordinate_sets(names).empty();
}

// The columns that tell data from a header: those the user numbered, or else the numeric ones.
std::vector<std::size_t> telling_columns(const Sample& sample, const ReadOptions& options) {
  std::vector<std::size_t> columns;
  for (const std::string& reference : options.columns) {
    const auto column = column_number(reference);
    if (column && *column < sample.usual_width) columns.push_back(*column);
  }
  return columns.size() >= 2 ? columns : sample.numeric;
}

bool is_plainly_data(const SampleRow& row, const Sample& sample,
                     const std::vector<std::size_t>& telling) {
  if (!row.could_be_data() || row.fields.size() < sample.usual_width || telling.size() < 2)
    return false;
  const auto fits = [&](std::size_t column) { return row.has_number(column) || row.lacks(column); };
  return std::ranges::all_of(telling, fits);
}

bool is_nearly_data(const SampleRow& row, const Sample& sample,
                    const std::vector<std::size_t>& telling) {
  if (row.fields.size() < 2) return false;
  if (sample.separator == kBlanks && row.fields.size() != sample.usual_width &&
      !row.has_number(0)) {
    return false;
  }
  if (sample.data_rows == 0) return row.numbers > 0;
  const auto has_number = [&](std::size_t column) { return row.has_number(column); };
  const auto lacks = [&](std::size_t column) { return row.lacks(column); };
  // A title that a spreadsheet padded with separators lacks its numbers too.
  const bool is_padded_title = row.filled == 1 && !row.lacks(0);
  return std::ranges::any_of(telling, has_number) ||
         (std::ranges::all_of(telling, lacks) && !is_padded_title);
}

bool could_be_header(const SampleRow& row, const Sample& sample, const ReadOptions& options) {
  if (row.filled < 2) return false;
  if (sample.separator != kBlanks) return true;
  // Two words above two columns are as likely a title, and the columns leave nothing to choose.
  const bool wants_names = options.id || !options.columns.empty() || sample.usual_width > 2;
  return wants_names && names_in(row, kBlanks).size() == sample.usual_width;
}

}  // namespace

Header find_header(const Sample& sample, const ReadOptions& options) {
  const std::vector<SampleRow>& rows = sample.rows;
  const std::vector<std::size_t> telling = telling_columns(sample, options);

  Header header;
  bool in_comment = true;
  std::size_t at = 0;
  for (; at < rows.size() && !is_plainly_data(rows[at], sample, telling); ++at) {
    if ((rows[at].is_comment && !in_comment) || !names_coordinates(rows[at], sample, options))
      continue;
    header = {names_in(rows[at], sample.separator), true, at + 1, true};
    in_comment = rows[at].is_comment;
  }
  if (header.names_coordinates && !in_comment) return header;

  // Walk up from the first plain row of data, over bad rows and comments, to what is above them.
  header.found_data = header.found_data || at < rows.size();
  for (; at > header.body; --at) {
    const SampleRow& above = rows[at - 1];
    if (above.is_comment) continue;
    if (is_nearly_data(above, sample, telling)) {
      header.found_data = true;
      continue;
    }
    if (could_be_header(above, sample, options)) {
      header.names = names_in(above, sample.separator);
      header.names_coordinates = false;
    }
    break;
  }
  header.body = at;
  return header;
}

}  // namespace ninecell::io
