#include "base/utf8.h"

#include <algorithm>
#include <boost/locale/utf.hpp>

namespace frameowl {

std::string valid_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte != 0 && byte < 0x80; }))
    return std::string(text);
  namespace utf = boost::locale::utf;
  std::string valid;
  while (!text.empty()) {
    const char* end = text.data();
    const utf::code_point one = utf::utf_traits<char>::decode(end, text.data() + text.size());
    // The byte that shows a character to be cut short starts the next one.
    const bool is_whole = one != utf::illegal && one != utf::incomplete;
    const std::size_t size = is_whole ? end - text.data() : 1;
    if (is_whole && one != 0 && one != 0xFFFE && one != 0xFFFF) valid += text.substr(0, size);
    text.remove_prefix(size);
  }
  return valid;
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
