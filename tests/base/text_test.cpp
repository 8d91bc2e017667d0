#include "base/text.h"

#include <gmock/gmock.h>

#include <cstdint>

#include "base/utf8.h"

namespace frameowl {
namespace {

using testing::ElementsAre;

TEST(Text, SplittingLeavesOutEmptyPieces) {
  EXPECT_THAT(split(",a;;b c,", ",;"), ElementsAre("a", "b c"));
  EXPECT_THAT(lines_of("one\r\n\r\n two"), ElementsAre("one", " two"));
  EXPECT_THAT(words_of(" \t\n"), ElementsAre());
}

TEST(Text, ANumberIsAllOfTheTextOrItsStart) {
  EXPECT_EQ(to_number<int>("ff", 16), 255);
  EXPECT_EQ(to_number<int>("12 kB"), std::nullopt);
  EXPECT_EQ(leading_number<int>("12 kB"), 12);
  EXPECT_EQ(leading_number<std::uint16_t>("65536"), std::nullopt);
  EXPECT_EQ(to_real("-1.5e3"), -1500);
  for (const char* text : {"", "1,5", "nan", "inf", "1e999"}) EXPECT_EQ(to_real(text), std::nullopt) << text;
}

TEST(Utf8, ControlCharactersAreReplacedAndOthersKept) {
  EXPECT_EQ(printable("a\x1b[2J\x7f\u009b31m"), "a?[2J??31m");
  EXPECT_EQ(printable("微信 25°"), "微信 25°");
}

TEST(Utf8, HalfACharacterIsDropped) {
  EXPECT_EQ(valid_utf8(std::string_view("微信").substr(0, 5)), "微");
  EXPECT_EQ(character_count("a微信"), 3);
}

}  // namespace
}  // namespace frameowl
