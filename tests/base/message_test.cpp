#include "base/message.h"

#include <gtest/gtest.h>

#include <map>

#include "base/naming_errors.h"

namespace frameowl {
namespace {

std::string in_chinese(const Message& message) {
  return message.chinese([](std::string_view english) {
    static const std::map<std::string_view, std::string_view> chinese = {
        {"{} took {:.1f} ms", "{1:.1f} ms 用于 {0}"},
        {"cannot write {} now", "无法写入 {} 了"},
        {"the report", "报告"},
        {"is empty", "是空的"},
        {"{} frames", "{} 帧"}};
    const auto found = chinese.find(english);
    return found == chinese.end() ? std::string_view() : found->second;
  });
}

TEST(Message, KeepsItsValuesUntilALanguageIsChosen) {
  const Message message = say("{} took {:.1f} ms", std::string("layout"), 8.44);
  EXPECT_EQ(message.english(), "layout took 8.4 ms");
  EXPECT_EQ(in_chinese(message), "8.4 ms 用于 layout");
  EXPECT_EQ(fmt::format("[{:>20}]", message), "[  layout took 8.4 ms]");
}

TEST(Message, StaysEnglishWhereTheCatalogLacksIt) {
  EXPECT_EQ(in_chinese(say("no {} here, {}", say("the report"), -3)), "no 报告 here, -3");
}

TEST(Message, NeitherTranslatesNorFormatsANameThatItWasGiven) {
  EXPECT_EQ(in_chinese(say("cannot write {} now", "the report")), "无法写入 the report 了");
  EXPECT_EQ(in_chinese(say("cannot write {} now", "{0} }{")), "无法写入 {0} }{ 了");
  EXPECT_EQ(Message("{").english(), "{");
}

TEST(Message, PutsNoSpaceBetweenChineseWordsButKeepsThoseOfAName) {
  EXPECT_EQ(in_chinese(say("cannot write {} now", say("the report"))), "无法写入报告了");
  EXPECT_EQ(in_chinese(say("cannot write {} now", "我的 文件.csv")), "无法写入我的 文件.csv 了");
}

TEST(Message, CountsInBothLanguages) {
  const auto frames = [](double count) { return say_count(count, "{} frame", "{} frames"); };
  EXPECT_EQ(frames(0).english(), "0 frames");
  EXPECT_EQ(frames(1).english(), "1 frame");
  EXPECT_EQ(in_chinese(frames(1)), "1 帧");
  EXPECT_EQ(in_chinese(frames(12)), "12 帧");
}

TEST(Message, ListsWithEachLanguagesPunctuation) {
  EXPECT_TRUE(say_list({}).empty());
  EXPECT_EQ(say_list({"a"}).english(), "a");
  EXPECT_EQ(say_list({"a", "b", "c"}).english(), "a, b and c");
  EXPECT_EQ(in_chinese(say_list({"a", "b", say("the report")})), "a、b 和报告");
  EXPECT_EQ(say_joined({"a", "", "c"}).english(), "a, c");
  EXPECT_EQ(in_chinese(say_joined({"a", "", "c"})), "a，c");
  EXPECT_EQ(say_sentences({"A.", "", "B."}).english(), "A. B.");
}

TEST(Message, CapitalizesOnlyItsFirstLetter) {
  const Message message = (say("the report") + " " + say("is empty")).capitalized();
  EXPECT_EQ(message.english(), "The report is empty");
  EXPECT_EQ(in_chinese(say("the report").capitalized()), "报告");
  EXPECT_TRUE(Message().capitalized().empty());
}

TEST(Message, SurvivesAsTheCauseOfAnErrorThatIsNamedLater) {
  try {
    naming_errors(say("the report"), [] { throw Error(Error::Kind::kInput, say("is empty"), {}); });
    FAIL();
  } catch (const Error& error) {
    EXPECT_STREQ(error.what(), "the report is empty");
    EXPECT_EQ(in_chinese(error.cause()), "报告是空的");
  }
}

}  // namespace
}  // namespace frameowl
