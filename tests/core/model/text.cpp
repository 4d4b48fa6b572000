#include "core/model/text.h"

#include <charconv>
#include <iterator>

namespace ninecell::test {
namespace {

template <class T>
std::string shortest(T value) {
  char digits[32];
  return {digits, std::to_chars(digits, std::end(digits), value).ptr};
}

}  // namespace

std::string text(float value) { return shortest(value); }
std::string text(double value) { return shortest(value); }

std::string listed(std::string_view name, std::initializer_list<std::string> fields) {
  std::string words = std::string(name) + '{';
  for (const std::string& field : fields) {
    words.append(&field == fields.begin() ? "" : ", ").append(field);
  }
  return words + '}';
}

}  // namespace ninecell::test
