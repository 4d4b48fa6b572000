#include "cli/values.h"

#include <cmath>

#include "io/errors.h"
#include "io/number.h"

namespace ninecell::cli {

void parse_value(const std::string& text, std::string& value) { value = text; }

void parse_value(const std::string& text, double& value) {
  const auto number = io::parse_number(io::trimmed(text));
  if (!number || std::isnan(*number))
    throw io::UsageError(io::in_quotes(text) + " is not a number");
  value = *number;
}

void parse_value(const std::string& text, std::uint64_t& value) {
  double number = 0;
  parse_value(text, number);
  if (number < 0 || number != std::floor(number)) {
    throw io::UsageError(io::in_quotes(text) + " is not a whole number of 0 or more");
  }
  value = number >= 0x1p64 ? UINT64_MAX : static_cast<std::uint64_t>(number);
}

}  // namespace ninecell::cli
