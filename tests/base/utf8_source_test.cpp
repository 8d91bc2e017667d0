#include "base/utf8_source.h"

#include <gtest/gtest.h>

namespace frameowl {
namespace {

template <class Text>
std::string stored(const Text& text, bool big_endian) {
  std::string bytes;
  for (const auto unit : text) {
    for (std::size_t i = 0; i < sizeof unit; ++i)
      bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof unit - 1 - i : i));
  }
  return bytes;
}

std::string decoded(const std::string& bytes) { return as_utf8(open_memory(bytes))->read_all(SIZE_MAX); }

TEST(Utf8Source, EachMarkedEncodingGivesTheSameText) {
  // Five units at a time, so that a pair falls across the end of a block.
  std::string text;
  std::u16string utf16 = u"\uFEFF";
  std::u32string utf32 = U"\uFEFF";
  for (int i = 0; i < 20'000; ++i) {
    text += "a帧🦉\n";
    utf16 += u"a帧🦉\n";
    utf32 += U"a帧🦉\n";
  }
  for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, stored(utf16, false), stored(utf16, true),
                                   stored(utf32, false), stored(utf32, true)}) {
    EXPECT_TRUE(decoded(bytes) == text);
  }
  EXPECT_EQ(decoded(stored(utf16, false).substr(0, 9)), "a帧");
  EXPECT_EQ(decoded("\xFF\xFE"), "");
}

}  // namespace
}  // namespace frameowl
