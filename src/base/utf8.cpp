#include "base/utf8.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

namespace frameowl {

std::string valid_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte != 0 && byte < 0x80; }))
    return std::string(text);
  std::u32string characters =
      boost::locale::conv::utf_to_utf<char32_t>(text.data(), text.data() + text.size());
  std::erase_if(characters, [](char32_t one) { return one == 0 || one == 0xFFFE || one == 0xFFFF; });
  return boost::locale::conv::utf_to_utf<char>(characters);
}

std::size_t character_count(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

std::string printable(std::string_view text, char replacement) {
  std::string result;
  for (const unsigned char byte : valid_utf8(text)) {
    // U+0080 to U+009F are control characters too, of two bytes.
    if (byte >= 0x80 && byte <= 0x9F && result.ends_with('\xC2')) {
      result.back() = replacement;
    } else {
      result += byte < ' ' || byte == 0x7F ? replacement : static_cast<char>(byte);
    }
  }
  return result;
}

}  // namespace frameowl
