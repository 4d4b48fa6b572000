#include "draw/svg/markup.h"

#include <algorithm>
#include <cmath>
#include <cwchar>
#include <locale>

namespace ninecell::draw {
namespace {

// A scale never tops out below this, which keeps two items from looking like a crowd.
constexpr std::size_t kShades = Ramp().size();

bool is_xml_character(char32_t c) {
  return c == '\t' || c == '\n' || c == '\r' || (c >= 0x20 && c <= 0xd7ff) ||
         (c >= 0xe000 && c <= 0xfffd) || (c >= 0x10000 && c <= 0x10ffff);
}

}  // namespace

std::size_t crowding_shade(std::size_t count, std::size_t most) {
  return (count * kShades - 1) / std::max(most, kShades);
}

std::size_t density_shade(std::size_t count, std::size_t most) {
  const double share = std::log(count) / std::log(std::max(most, kShades));
  return static_cast<std::size_t>(std::lround(share * (kShades - 1)));
}

Text::Text(std::string_view utf8, std::size_t max_characters) {
  using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const auto& decoder = std::use_facet<Decoder>(std::locale::classic());
  for (; !utf8.empty() && characters < max_characters; ++characters) {
    const auto* first = reinterpret_cast<const char8_t*>(utf8.data());
    const char8_t* next = first;
    char32_t character = 0;
    char32_t* written = nullptr;
    std::mbstate_t state{};
    decoder.in(state, first, first + utf8.size(), next, &character, &character + 1, written);
    const auto bytes = std::max<std::size_t>(static_cast<std::size_t>(next - first), 1);
    xml += !is_xml_character(character) ? "\xef\xbf\xbd"
           : character == '<'           ? "&lt;"
           : character == '>'           ? "&gt;"
           : character == '&'           ? "&amp;"
                                        : utf8.substr(0, bytes);
    utf8.remove_prefix(bytes);
  }
  if (!utf8.empty()) xml += "&#8230;";
}

}  // namespace ninecell::draw
