#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/builder.h"
#include "io/formats.h"
#include "io/table/layout.h"
#include "io/table/numbers.h"
#include "io/table/records.h"
#include "io/table/sample.h"
#include "io/text.h"

namespace ninecell::io {
namespace {

// Rows that were read, but that the user should hear about.
struct Oddity {
  std::uint64_t rows = 0;
  std::uint64_t first_line = 0;

  void add(std::uint64_t line) { first_line = rows++ == 0 ? line : first_line; }

  void report(Dataset& data, const std::string& what) const {
    if (rows == 0) return;
    data.notices.push_back(fmt::format("read {} row{} {}, first at line {}", rows,
                                       rows == 1 ? "" : "s", what, first_line));
  }
};

class TableBody {
 public:
  TableBody(Source& source, const Layout& layout, const ReadOptions& options)
      : layout_(layout),
        selection_(select_columns(layout.columns, options)),
        records_(source, layout.separator),
        numbers_(layout.separator, options.decimal_mark),
        builder_(selection_, options),
        width_(layout.columns.names.empty() ? layout.columns.count : layout.columns.names.size()) {}

  Dataset read() {
    while (records_.next()) {
      if (!records_.is_commented() || is_data_despite_mark()) read_row();
    }
    numbers_.require_certainty();

    const std::uint64_t rows = builder_.rows();
    Dataset data = builder_.finish();
    ragged_.report(data, fmt::format("without the usual {} fields", width_));
    marked_.report(data, "with a leading # as data");
    if (layout_.stated_rows && *layout_.stated_rows != rows) {
      data.notices.push_back(fmt::format("took line {} for a count of {} rows, but {} follow",
                                         layout_.lines_above, *layout_.stated_rows, rows));
    }
    return data;
  }

 private:
  [[nodiscard]] std::string_view field(std::size_t column) const {
    return column < records_.fields().size() ? records_.fields()[column] : std::string_view();
  }

  // An id such as #17 or a colour such as #ff0000 may begin a whole row.
  bool is_data_despite_mark() {
    const std::string_view first = field(0);
    if (is_spreadsheet_error(first)) return true;
    const auto is_number = [&](std::size_t column) { return is_any_number(field(column)); };
    if (first.size() < 2 || is_blank(first[1]) || is_ragged() ||
        !std::ranges::all_of(selection_.coordinates, is_number)) {
      return false;
    }
    marked_.add(records_.line());
    return true;
  }

  // A short row shifts its columns only where blanks are the separator.
  [[nodiscard]] bool is_ragged() const {
    return records_.filled() > width_ ||
           (layout_.separator == kBlanks && records_.filled() < width_);
  }

  double number(std::size_t column) {
    return numbers_.read(field(column), records_.line()).value_or(NAN);
  }

  void read_row() {
    Entry entry;
    for (std::size_t i = 0; i < selection_.coordinates.size(); ++i) {
      entry.coordinates[i] = number(selection_.coordinates[i]);
    }
    if (selection_.id) entry.id = field(*selection_.id);
    if (selection_.frame) entry.frame = number(*selection_.frame);

    if (const auto fault = builder_.add(entry)) {
      builder_.reject([&] { return describe(*fault); });
    } else if (is_ragged()) {
      ragged_.add(records_.line());
    }
  }

  [[nodiscard]] std::string describe(const Fault& fault) const {
    const std::string_view text = field(fault.column);
    return fmt::format(
        "line {}, column {}: {}", records_.line(), layout_.columns.describe(fault.column),
        text.empty() ? "the value is missing" : in_quotes(text) + ' ' + fault.reason);
  }

  const Layout& layout_;
  Selection selection_;
  Records records_;
  Numbers numbers_;
  Builder builder_;
  std::size_t width_;
  Oddity ragged_;
  Oddity marked_;
};

}  // namespace

Dataset read_table(Source& source, std::string_view name, const ReadOptions& options) {
  Layout layout = detect_layout(source, options);
  const std::string lower = lower_case(name);
  layout.columns.begins_with_xyz = lower.ends_with(".xyz") || lower.ends_with(".pts");

  Line above;
  while (source.line_number() < layout.lines_above && source.next_line(above)) {
  }
  return TableBody(source, layout, options).read();
}

}  // namespace ninecell::io
