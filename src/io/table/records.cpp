#include "io/table/records.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "io/errors.h"
#include "io/limits.h"
#include "io/text.h"

namespace ninecell::io {
namespace {

// Decodes one quoted field, fed to it in pieces that each end where the field might.
class QuotedField {
 public:
  QuotedField() {
    csv_init(&parser_, CSV_STRICT);
    csv_set_blk_size(&parser_, 1024);
  }
  QuotedField(const QuotedField&) = delete;
  QuotedField& operator=(const QuotedField&) = delete;
  ~QuotedField() { csv_free(&parser_); }

  /// False if the quoting is broken.
  bool feed(std::string_view piece, char separator) {
    csv_set_delim(&parser_, separator);
    const auto keep = [](void* bytes, std::size_t size, void* self) {
      static_cast<QuotedField*>(self)->text_.emplace(static_cast<const char*>(bytes), size);
    };
    return csv_parse(&parser_, piece.data(), piece.size(), keep, nullptr, this) == piece.size();
  }

  /// None until the field has ended.
  [[nodiscard]] const std::optional<std::string_view>& text() const { return text_; }

 private:
  csv_parser parser_{};
  std::optional<std::string_view> text_;
};

}  // namespace

bool Records::next() {
  while (source_.next_line(line_)) {
    split();
    filled_ = fields_.size();
    while (filled_ > 0 && fields_[filled_ - 1].empty()) --filled_;
    if (filled_ > 0) return true;
  }
  return false;
}

void Records::split() {
  fields_.clear();
  if (!copies_.empty()) copies_.clear();
  first_line_ = source_.line_number();
  row_bytes_ = line_.text.size();
  const char* at = line_.text.data();
  at = past_padding(at);
  commented_ = at != line_end() && *at == '#';
  while (true) {
    if (fields_.size() == kMaxColumns) fail(fmt::format("is past the limit of {}", kMaxColumns));
    at = read_field(at);
    if (at == line_end()) return;
    at = past_padding(at + 1);
    if (at == line_end() && separator_ == kBlanks) return;
  }
}

// Returns the separator after the field, or the end of the line.
const char* Records::read_field(const char* at) {
  const char* const end = line_end();
  if (at != end && *at == '"') {
    const char* const close = std::find(at + 1, end, '"');
    if (close == end || (close + 1 != end && close[1] == '"')) {
      // A stray quote in a comment must not swallow the lines below.
      if (!commented_ || std::count(at, end, '"') % 2 == 0) return read_escaped_field(at);
    } else if (const char* after = separator_ == kBlanks ? close + 1 : past_padding(close + 1);
               next_separator(after) == after) {
      fields_.emplace_back(at + 1, close);
      return after;
    }
  }
  const char* const stop = next_separator(at);
  fields_.push_back(trimmed({at, stop}));
  return stop;
}

const char* Records::read_escaped_field(const char* at) {
  for (std::size_t i = copies_.size(); i < fields_.size(); ++i) {
    fields_[i] = copies_.emplace_back(fields_[i]);
  }
  QuotedField field;
  while (true) {
    const char* const stop = next_separator(at);
    const bool last = stop == line_end();
    const std::string_view ending = line_.ending.empty() ? "\n" : line_.ending;
    const bool sound = last ? field.feed({at, stop}, separator_) && field.feed(ending, separator_)
                            : field.feed({at, stop + 1}, *stop);
    if (!sound) fail("has a stray quote; inside a quoted field, a quote must be doubled");
    if (const auto& text = field.text()) {
      fields_.emplace_back(copies_.emplace_back(*text));
      return stop;
    }
    if (last && !source_.next_line(line_)) fail("opens a quote that is never closed");
    if (last) row_bytes_ += line_.text.size() + 1;
    if (row_bytes_ > kMaxLineBytes) {
      fail(fmt::format("is still in quotes at the limit of {} MiB", kMaxLineBytes >> 20));
    }
    at = last ? line_.text.data() : stop + 1;
  }
}

const char* Records::next_separator(const char* at) const {
  const char* const end = line_end();
  const char other = separator_ == kBlanks ? '\t' : separator_;
  while (at != end && *at != separator_ && *at != other) ++at;
  return at;
}

const char* Records::past_padding(const char* at) const {
  while (at != line_end() && (*at == ' ' || (*at == '\t' && separator_ != '\t'))) ++at;
  return at;
}

void Records::fail(const std::string& reason) const {
  throw DataError(fmt::format("line {}, column {} {}", first_line_, fields_.size() + 1, reason));
}

}  // namespace ninecell::io
