#include "io/number.h"

#include <fast_float/fast_float.h>

namespace ninecell::io {

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  const fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
  double value = 0;
  const auto [stop, error] = fast_float::from_chars_advanced(begin, end, value, options);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

}  // namespace ninecell::io
