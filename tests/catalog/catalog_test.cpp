#include <gtest/gtest.h>

#include <set>
#include <thread>

#include "base/text.h"
#include "catalog/entry.h"
#include "catalog/language.h"

namespace frameowl::catalog {
namespace {

std::set<std::string_view> table_names() {
  std::set<std::string_view> names;
  for (const EmbeddedFile& file : files()) {
    if (contains(file.text, "]\n") && contains(file.text, "_zh =")) names.insert(split(file.path, "/.")[1]);
  }
  return names;
}

// Chinese that stands before the English is that of the entry which this one is like.
bool has_own_chinese(const Entry& entry, const std::string& key) {
  for (auto field = entry.fields.rbegin(); field->first != key; ++field) {
    if (field->first == key + "_zh") return !field->second.empty();
  }
  return false;
}

// Filled with numbers, which suit every field of a pattern.
std::string filled(const Entry& entry, std::string_view key, Language in) {
  return spelled(entry.words(key, 7001.0, 7002.0, 7003.0, 7004.0, 7005.0, 7006.0, 7007.0, 7008.0), in);
}

TEST(Catalog, EachFieldOfWordsHasItsChineseWithTheSameValues) {
  ASSERT_TRUE(table_names().contains("metrics"));
  for (const std::string_view name : table_names()) {
    const Table table(name);
    EXPECT_FALSE(table.all().empty()) << name;
    std::set<std::string> translated;
    for (const Entry& entry : table.all()) {
      for (const auto& [key, value] : entry.fields) {
        if (key.ends_with("_zh")) translated.emplace(key.substr(0, key.size() - 3));
      }
    }
    for (const Entry& entry : table.all()) {
      for (const std::string& key : translated) {
        SCOPED_TRACE(fmt::format("{} [{}] {}", name, entry.id, key));
        // A name alone, such as "FPS", needs none; nor does what the phone calls a source or a unit.
        if (contains(entry.text(key), " ") && key != "source" && key != "unit") {
          EXPECT_TRUE(has_own_chinese(entry, key));
        }
        for (const char* value : {"7001", "7002", "7003", "7004", "7005", "7006"}) {
          EXPECT_EQ(contains(filled(entry, key, Language::kEnglish), value),
                    contains(filled(entry, key, Language::kChinese), value));
        }
      }
    }
  }
}

TEST(Catalog, AnEntryGivesItsFieldsAndTheLastOfTwoWins) {
  const Entry entry{"id", {{"size", "1"}, {"size", "2.5"}, {"shown", "no"}, {"needs", "a  b"}}};
  EXPECT_EQ(entry.number("size"), 2.5);
  EXPECT_EQ(entry.number("other", 4), 4);
  EXPECT_FALSE(entry.flag("shown", true));
  EXPECT_TRUE(entry.flag("other", true));
  EXPECT_EQ(entry.list("needs"), (std::vector<std::string_view>{"a", "b"}));
  EXPECT_TRUE(entry.words("other").empty());
}

TEST(Catalog, AnUnknownIdIsNullOrAMistakeOfTheCode) {
  const Table metrics("metrics");
  EXPECT_EQ(metrics.find(metrics.all().back().id), &metrics.all().back());
  EXPECT_EQ(metrics.find("none"), nullptr);
  EXPECT_THROW(metrics.at("none"), std::logic_error);
}

TEST(Language, IsChosenForOneThreadAndOnlyForAWhile) {
  const Message message = say("standard input");
  {
    const WritingIn chinese(Language::kChinese);
    EXPECT_EQ(spelled(message), "标准输入");
    std::thread([&] { EXPECT_EQ(spelled(message), "standard input"); }).join();
    {
      const WritingIn english(Language::kEnglish);
      EXPECT_EQ(spelled(message), "standard input");
    }
    EXPECT_EQ(language(), Language::kChinese);
  }
  EXPECT_EQ(spelled(message), "standard input");
}

}  // namespace
}  // namespace frameowl::catalog
