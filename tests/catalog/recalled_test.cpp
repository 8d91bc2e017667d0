#include "catalog/recalled.h"

#include <gtest/gtest.h>

#include <random>

#include "catalog/entry.h"
#include "catalog/language.h"

namespace frameowl::catalog {
namespace {

std::string in_chinese(const Message& message) { return spelled(message, Language::kChinese); }

TEST(Recalled, ReadsAsTheMessageThatWasStored) {
  for (const Message& message :
       {say("the server is stopping"), say("{:.0f} ms lost to {}: {}", 12.4, "gc", "a {name}"),
        say("the recording {} has stopped: {}", "run", say("the server is stopping"))}) {
    EXPECT_NE(in_chinese(message), message.english());
    EXPECT_EQ(in_chinese(recalled(message.english())), in_chinese(message));
  }
}

TEST(Recalled, LeavesNamesAndUnknownSentencesAlone) {
  for (const char* text : {"", "partial", "com.example.owl/Main: 1", "Nobody has ever said this."})
    EXPECT_EQ(in_chinese(recalled(text)), text);
}

TEST(Recalled, NeverChangesTheEnglish) {
  std::vector<std::string_view> pieces;
  read_lines("messages", [&](std::string_view line) {
    if (line.starts_with("en = ")) pieces.push_back(line.substr(5));
    return true;
  });
  std::mt19937 random(1);
  for (const std::string_view piece : pieces) {
    const std::string text = std::string(piece) += random() % 2 == 0 ? "" : pieces[random() % pieces.size()];
    ASSERT_EQ(recalled(text).english(), text);
    ASSERT_NO_THROW(in_chinese(recalled(text))) << text;
  }
}

}  // namespace
}  // namespace frameowl::catalog
